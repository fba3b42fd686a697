# Outside a fuzzing build, the targets are only there to be linted.
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL parsers.cpp)
target_link_libraries(fuzz_targets PUBLIC Qt6::Core)

option(CUTPOINT_FUZZ "Build the libFuzzer program, which needs Clang" OFF)
if(CUTPOINT_FUZZ)
    # Only the readers and what they rest on, so that the sanitizers have little to compile.
    set(core ${PROJECT_SOURCE_DIR}/core)
    set(beneath base/buffer base/text data/column_names data/column_summary data/identifiers data/missing data/table
        experiment/embedded_file numeric/parallel numeric/sort)
    list(TRANSFORM beneath REPLACE ".+" "${core}/\\0.cpp")
    add_executable(fuzz ${beneath} ../core/io/samples.cpp)
    cutpoint_sources(fuzz ${core}/io)
    set_target_properties(fuzz PROPERTIES UNITY_BUILD ON)
    target_link_libraries(fuzz PRIVATE fuzz_targets hwy::hwy hwy::hwy_contrib TBB::tbb ${CUTPOINT_FORMAT_LIBRARIES})

    set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    target_compile_options(fuzz_targets PUBLIC ${sanitizers} -O1 -g1 -UNDEBUG)
    target_compile_definitions(fuzz_targets PUBLIC _GLIBCXX_ASSERTIONS)
    target_link_options(fuzz PRIVATE ${sanitizers})
endif()
