include(GNUInstallDirs)

set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/cutpoint)
install(TARGETS cutpoint)
install(FILES README.md CHANGELOG.md DESTINATION ${doc_folder})
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)
install(DIRECTORY docs DESTINATION ${doc_folder})
install(DIRECTORY resources/examples DESTINATION ${doc_folder}/resources)
install(FILES resources/data/README.md DESTINATION ${doc_folder}/resources/data)

if(UNIX AND NOT APPLE)
    install(FILES resources/linux/cutpoint.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES resources/linux/cutpoint.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES resources/icons/cutpoint.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
    install(FILES resources/linux/cutpoint.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME cutpoint)
set(CPACK_PACKAGE_CONTACT "The Cutpoint maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Train a classifier on a table, then drag its threshold while the confusion\nmatrix, ROC, precision-recall curve and decision boundary follow.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The plug-in that writes TIFF is loaded, not linked.
set(CPACK_DEBIAN_PACKAGE_DEPENDS qt6-image-formats-plugins)
include(CPack)
