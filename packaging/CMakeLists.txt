# What is installed beside the program and the library, and the packages of it all.
set(resources ${PROJECT_SOURCE_DIR}/resources)
set(CPACK_PACKAGE_NAME bochner)
set(CPACK_PACKAGE_CONTACT "The Bochner project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "explore random features for kernel machines")
set(CPACK_STRIP_FILES ON)

# Each of these also sets doc_folder.
if(WIN32)
  include(windows/windows.cmake)
else()
  include(linux.cmake)
endif()

install(FILES ../README.md ../LICENSE DESTINATION ${doc_folder})
install(FILES ${resources}/data/NOTICE DESTINATION ${doc_folder}/resources/data)
install(DIRECTORY ../docs DESTINATION ${doc_folder})
include(CPack)
