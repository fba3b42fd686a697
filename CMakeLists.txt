cmake_minimum_required(VERSION 3.25)
project(Cutpoint VERSION 0.1.0 DESCRIPTION "Explore binary classifiers by dragging one threshold" LANGUAGES C CXX)

include(cmake/Settings.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Svg Network)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(FastFloat REQUIRED)
find_package(ZLIB REQUIRED)
find_package(LibArchive REQUIRED)
find_package(EXPAT REQUIRED)
find_package(GIF 5 REQUIRED)
find_library(READSTAT_LIBRARY readstat REQUIRED)
find_library(MUPARSER_LIBRARY muparser REQUIRED)
set(CUTPOINT_FORMAT_LIBRARIES FastFloat::fast_float ZLIB::ZLIB LibArchive::LibArchive EXPAT::EXPAT ${READSTAT_LIBRARY})

# app -> ui -> core. Core links no widgets, so it cannot reach back.
add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()

include(cmake/Install.cmake)
