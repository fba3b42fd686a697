include(GNUInstallDirs)

set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/cutpoint)
if(WIN32)
    include(cmake/PackageWindows.cmake)
elseif(APPLE)
    set(doc_folder Documentation)
    include(cmake/PackageMacOS.cmake)
else()
    include(cmake/PackageLinux.cmake)
endif()

install(FILES README.md CHANGELOG.md DESTINATION ${doc_folder})
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)
install(DIRECTORY docs DESTINATION ${doc_folder})
install(DIRECTORY resources/examples DESTINATION ${doc_folder}/resources)
install(FILES resources/data/README.md DESTINATION ${doc_folder}/resources/data)

# The Linux archive takes its libraries' licences from Debian, in resources/linux/make-archive.
if(WIN32 OR APPLE)
    install(CODE "set(destination \"\${CMAKE_INSTALL_PREFIX}/${doc_folder}/licences\")" SCRIPT cmake/Licences.cmake)
    install(FILES ${readstat_SOURCE_DIR}/LICENSE DESTINATION ${doc_folder}/licences/readstat)
endif()

set(CPACK_PACKAGE_NAME cutpoint)
set(CPACK_PACKAGE_CONTACT "The Cutpoint maintainers")
include(CPack)
