# A .zip that runs wherever it is unpacked.
install(TARGETS cutpoint cutpoint_window RUNTIME_DEPENDENCY_SET libraries)

# windeployqt brings Qt and its plug-ins, but not the libraries that they load. CMake finds those.
qt_generate_deploy_app_script(TARGET cutpoint_window OUTPUT_SCRIPT deploy NO_TRANSLATIONS NO_COMPILER_RUNTIME)
install(SCRIPT ${deploy})
install(IMPORTED_RUNTIME_ARTIFACTS Qt6::QTiffPlugin RUNTIME_DEPENDENCY_SET libraries DESTINATION plugins/imageformats)
install(RUNTIME_DEPENDENCY_SET libraries
    DIRECTORIES ${QT6_INSTALL_PREFIX}/bin
    PRE_EXCLUDE_REGEXES "^api-ms-" "^ext-ms-"
    POST_EXCLUDE_REGEXES "[Ss]ystem32")

# The compiler's own, which a new Windows lacks.
include(InstallRequiredSystemLibraries)

set(CPACK_GENERATOR ZIP)
