# The libraries and their licences, the installer, the portable zip, and the source of both.
set(doc_folder .)
set(prefix ${CMAKE_FIND_ROOT_PATH})
install(DIRECTORY ${prefix}/bin/ DESTINATION . FILES_MATCHING PATTERN *.dll PATTERN Qt6Test.dll EXCLUDE)
foreach(plugin imageformats/qgif imageformats/qico imageformats/qjpeg platforms/qwindows)
  cmake_path(GET plugin PARENT_PATH folder)
  install(FILES ${prefix}/plugins/${plugin}.dll DESTINATION ${folder})
endforeach()
install(DIRECTORY ${prefix}/licences DESTINATION .)
configure_file(${CMAKE_CURRENT_LIST_DIR}/SOURCE.txt.in SOURCE.txt NEWLINE_STYLE CRLF)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/SOURCE.txt DESTINATION .)

set(CPACK_GENERATOR NSIS ZIP)
set(CPACK_PACKAGE_FILE_NAME bochner-${PROJECT_VERSION}-windows)
set(CPACK_NSIS_MUI_ICON ${resources}/desktop/bochner.ico)
# CPack's own script asks for an administrator, so NSIS.template.in here takes its place.
set(CPACK_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/check_libraries.cmake
  ${CMAKE_CURRENT_LIST_DIR}/list_files.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/pack_source.cmake)
set(CPACK_BOCHNER_OBJDUMP ${CMAKE_OBJDUMP})
set(CPACK_BOCHNER_LIBRARY_SOURCES ${prefix}/sources)
