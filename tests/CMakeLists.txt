find_package(Qt6 REQUIRED COMPONENTS Test)
# Qt would add the build folder to every command line, and so defeat the compiler cache.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

# Tests spend their time in the libraries, so optimising the tests themselves would only slow the build.
add_compile_options($<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
# Clang takes a library's precompiled header for a program only if both are compiled as a library's code would be.
add_compile_options($<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-fPIC>)

add_library(test_support OBJECT)
cutpoint_sources(test_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
set_source_files_properties(support/suite.cpp PROPERTIES COMPILE_DEFINITIONS CUTPOINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(test_support PRIVATE ${CUTPOINT_COMMON_HEADERS} <QtTest> <QtWidgets>)
target_link_libraries(test_support PUBLIC cutpoint_core Qt6::Test Qt6::Widgets)

# One program for each folder: tests/core/io becomes test_core_io.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES ON RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} core/* ui/* app)
foreach(folder IN LISTS folders)
    string(REPLACE "/" "_" name "test_${folder}")
    add_executable(${name})
    cutpoint_sources(${name} ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_precompile_headers(${name} REUSE_FROM test_support)
    target_link_libraries(${name} PRIVATE test_support cutpoint_resources)
    if(NOT folder MATCHES "^core")
        target_link_libraries(${name} PRIVATE cutpoint_ui)
    endif()
    if(folder MATCHES "^(app|ui/window)$")
        add_dependencies(${name} cutpoint)
    endif()
    add_test(NAME ${name} COMMAND ${name})
    if(NOT CMAKE_CROSSCOMPILING) # an emulator can be fifty times as slow
        set_tests_properties(${name} PROPERTIES TIMEOUT 900)
    endif()
    if(WIN32) # where the offscreen platform does not look for the system's fonts
        file(TO_CMAKE_PATH "$ENV{SystemRoot}/Fonts" fonts)
        set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_FONTDIR=${fonts})
    endif()
endforeach()

add_test(NAME licences
    COMMAND ${CMAKE_COMMAND} -Dscratch=${CMAKE_CURRENT_BINARY_DIR}/licences -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/licences_test.cmake)

# Not tests: they drive the real window to time it, and to picture it for the manual.
foreach(tool bench screenshots)
    add_executable(cutpoint_${tool} support/program.cpp)
    cutpoint_sources(cutpoint_${tool} ${CMAKE_CURRENT_SOURCE_DIR}/${tool})
    target_link_libraries(cutpoint_${tool} PRIVATE cutpoint_ui cutpoint_resources Qt6::Test)
endforeach()
target_precompile_headers(cutpoint_screenshots REUSE_FROM test_support)
# The linker would put the bench's unoptimised copies of templates in place of the program's own, and slow it down.
target_compile_options(cutpoint_bench PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2>)
set_target_properties(cutpoint_bench PROPERTIES UNITY_BUILD ON)
add_dependencies(cutpoint_bench cutpoint)

target_link_libraries(test_core_families PRIVATE Eigen3::Eigen)
target_link_libraries(test_core_numeric PRIVATE Eigen3::Eigen)
target_link_libraries(test_core_optimise PRIVATE Eigen3::Eigen)
target_link_libraries(test_core_solvers PRIVATE Eigen3::Eigen)

target_link_libraries(test_core_io PRIVATE hwy::hwy ${CUTPOINT_FORMAT_LIBRARIES})
target_link_libraries(test_core_trees PRIVATE hwy::hwy)

# One test has libcsv as a second oracle, where there is one. conda-forge has none.
find_library(CSV_LIBRARY csv)
if(CSV_LIBRARY)
    target_link_libraries(test_core_io PRIVATE ${CSV_LIBRARY})
    set_source_files_properties(core/io/random_tables_test.cpp PROPERTIES COMPILE_DEFINITIONS CUTPOINT_HAS_LIBCSV)
endif()

add_subdirectory(fuzz)
