# The libraries and their licences, the installer, and the portable zip.
set(doc_folder .)
set(prefix ${CMAKE_FIND_ROOT_PATH})
install(DIRECTORY ${prefix}/bin/ DESTINATION . FILES_MATCHING PATTERN *.dll PATTERN Qt6Test.dll EXCLUDE)
foreach(plugin imageformats/qgif imageformats/qico imageformats/qjpeg platforms/qwindows)
  cmake_path(GET plugin PARENT_PATH folder)
  install(FILES ${prefix}/plugins/${plugin}.dll DESTINATION ${folder})
endforeach()
install(DIRECTORY ${prefix}/licences DESTINATION .)

set(CPACK_GENERATOR NSIS ZIP)
set(CPACK_PACKAGE_FILE_NAME bochner-${PROJECT_VERSION}-windows)
set(CPACK_NSIS_MUI_ICON ${resources}/desktop/bochner.ico)
# CPack's own script asks for an administrator, so NSIS.template.in here takes its place.
set(CPACK_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
