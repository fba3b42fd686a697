# conda-forge has no ReadStat for Windows or for Apple's processors, and ReadStat has no CMake files of its own.
include(FetchContent)
FetchContent_Declare(readstat
    URL https://github.com/WizardMac/ReadStat/archive/refs/tags/v1.1.9.tar.gz
    URL_HASH SHA256=89af7c785a7ae3d9a7af6e64a69028829a429f66a14b1b913be22816dc07ddca)
FetchContent_MakeAvailable(readstat)
find_package(Iconv REQUIRED)

set(folder ${readstat_SOURCE_DIR}/src)
file(GLOB sources ${folder}/*.c ${folder}/sas/*.c ${folder}/spss/*.c ${folder}/stata/*.c)
add_library(readstat STATIC ${sources})
set_target_properties(readstat PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS -w)
target_compile_definitions(readstat PRIVATE HAVE_ZLIB=1)
target_include_directories(readstat SYSTEM INTERFACE ${folder})
target_link_libraries(readstat PRIVATE Iconv::Iconv ZLIB::ZLIB)
set(READSTAT_LIBRARY readstat)
