add_library(cutpoint_core STATIC)
cutpoint_sources(cutpoint_core ${CMAKE_CURRENT_SOURCE_DIR})
target_precompile_headers(cutpoint_core PRIVATE ${CUTPOINT_COMMON_HEADERS})
target_compile_definitions(cutpoint_core PUBLIC CUTPOINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(cutpoint_core
    PUBLIC Qt6::Core
    PRIVATE Eigen3::Eigen hwy::hwy hwy::hwy_contrib TBB::tbb ${MUPARSER_LIBRARY} ${CUTPOINT_FORMAT_LIBRARIES})
