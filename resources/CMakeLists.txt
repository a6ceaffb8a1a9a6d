# What is installed beside the program and the library, and the Debian package of it all.
install(FILES desktop/bochner.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/bochner.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES desktop/bochner.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/bochner)
install(FILES ../README.md ../LICENSE DESTINATION ${doc_folder})
install(FILES data/NOTICE DESTINATION ${doc_folder}/resources/data)
install(FILES desktop/copyright DESTINATION ${doc_folder})
install(DIRECTORY ../docs DESTINATION ${doc_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME bochner)
set(CPACK_PACKAGE_CONTACT "The Bochner project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "explore random features for kernel machines")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Trains random Fourier features and random binning beside exact kernel
machines, and plots their errors, decision boundaries and times.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
# The serial build of OpenBLAS would run on one core.
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libopenblas0-pthread | libopenblas0-openmp")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
