# An object library, so that the linker keeps the resources although no code names them.
add_library(cutpoint_resources OBJECT)
target_link_libraries(cutpoint_resources PRIVATE Qt6::Core)

file(GLOB data CONFIGURE_DEPENDS data/*.csv data/*.gz)
file(GLOB window CONFIGURE_DEPENDS icons/*.svg lessons/*.cutlesson)
# The animation in docs/images is for the README alone.
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(cutpoint_resources data PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${data})
qt_add_resources(cutpoint_resources window PREFIX / BASE ${CMAKE_CURRENT_SOURCE_DIR} FILES ${window})
qt_add_resources(cutpoint_resources manual PREFIX / BASE ${PROJECT_SOURCE_DIR}
    FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
