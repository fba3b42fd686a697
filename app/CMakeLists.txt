function(cutpoint_program target)
    add_executable(${target} ${ARGN})
    cutpoint_sources(${target} ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE cutpoint_ui cutpoint_resources)
endfunction()

# `cutpoint` is for the command line. Windows and macOS have the same program a second time, for a double click.
if(WIN32)
    # A console waits only for a console program, and Explorer opens a console for each. A shell that is given
    # "cutpoint" tries cutpoint.com before cutpoint.exe.
    set(folder ${PROJECT_SOURCE_DIR}/resources/windows)
    cutpoint_program(cutpoint ${folder}/cutpoint.manifest)
    set_target_properties(cutpoint PROPERTIES SUFFIX .com PDB_NAME cutpoint_console)
    cutpoint_program(cutpoint_window WIN32 ${folder}/cutpoint.manifest ${folder}/cutpoint.rc)
    set_target_properties(cutpoint_window PROPERTIES OUTPUT_NAME cutpoint)
    add_dependencies(cutpoint cutpoint_window)
else()
    cutpoint_program(cutpoint)
endif()

if(APPLE)
    set(folder ${PROJECT_SOURCE_DIR}/resources/macos)
    cutpoint_program(cutpoint_window MACOSX_BUNDLE ${folder}/cutpoint.icns)
    set_target_properties(cutpoint_window PROPERTIES
        OUTPUT_NAME Cutpoint
        RESOURCE ${folder}/cutpoint.icns
        MACOSX_BUNDLE_ICON_FILE cutpoint.icns
        MACOSX_BUNDLE_BUNDLE_NAME Cutpoint
        MACOSX_BUNDLE_GUI_IDENTIFIER org.cutpoint.Cutpoint
        MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
        MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
    # conda-forge's Qt does not read the qt.conf that macdeployqt writes.
    qt_add_resources(cutpoint_window paths PREFIX /qt/etc BASE ${folder} FILES ${folder}/qt.conf)
endif()
