add_library(cutpoint_ui STATIC)
cutpoint_sources(cutpoint_ui ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(cutpoint_ui PROPERTIES AUTOMOC ON)
target_precompile_headers(cutpoint_ui PRIVATE ${CUTPOINT_COMMON_HEADERS} <QtWidgets>)
target_link_libraries(cutpoint_ui
    PUBLIC cutpoint_core Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg Qt6::Network GIF::GIF)
