# A .dmg with Cutpoint.app. macdeployqt copies every library into it, and finds them by the program's run path.
set_target_properties(cutpoint_window PROPERTIES INSTALL_RPATH ${QT6_INSTALL_PREFIX}/lib)
install(TARGETS cutpoint_window BUNDLE DESTINATION .)

# Apple's processors run only signed code. "-" signs without a certificate.
qt_generate_deploy_app_script(TARGET cutpoint_window OUTPUT_SCRIPT deploy DEPLOY_TOOL_OPTIONS -codesign=-)
install(SCRIPT ${deploy})

set(CPACK_GENERATOR DragNDrop)
