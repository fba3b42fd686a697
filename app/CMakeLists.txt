add_executable(cutpoint)
cutpoint_sources(cutpoint ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cutpoint PRIVATE cutpoint_ui cutpoint_resources)
