# An object library, so that the linker keeps the resources although no code names them.
add_library(cutpoint_resources OBJECT)
target_link_libraries(cutpoint_resources PRIVATE Qt6::Core)

file(GLOB bundled CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} data/*.csv data/*.gz)
qt_add_resources(cutpoint_resources data PREFIX / FILES ${bundled})
