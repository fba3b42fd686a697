# Outside a fuzzing build, the targets are only there to be linted.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL)
cutpoint_sources(fuzz_targets ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_targets PUBLIC cutpoint_core)

option(CUTPOINT_FUZZ "Build the libFuzzer program, which needs Clang" OFF)
if(CUTPOINT_FUZZ)
    add_executable(fuzz ../core/io/samples.cpp)
    target_link_libraries(fuzz PRIVATE fuzz_targets cutpoint_resources ${CUTPOINT_FORMAT_LIBRARIES})
    target_compile_options(cutpoint_core PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
