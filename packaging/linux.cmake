# The desktop entry, its description for software centres, the file types, and the Debian package.
install(FILES ${resources}/desktop/bochner.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${resources}/desktop/local.bochner.bochner.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ${resources}/desktop/bochner.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES ${resources}/desktop/bochner.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/bochner)
install(FILES ${resources}/desktop/copyright DESTINATION ${doc_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Trains random Fourier features and random binning beside exact kernel
machines, and plots their errors, decision boundaries and times.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core")
# The serial build of OpenBLAS would run on one core.
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libopenblas0-pthread | libopenblas0-openmp")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_notices.cmake)
