# Run by CPack. Leaves the source of everything in the packages beside them, as the GPL asks.
if(NOT CPACK_GENERATOR STREQUAL ZIP) # CPack runs this once for each kind of package.
  return()
endif()
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../pack_source.sh ${CPACK_BOCHNER_LIBRARY_SOURCES}
  ${CPACK_PACKAGE_DIRECTORY}/${CPACK_PACKAGE_FILE_NAME}-source.tar COMMAND_ERROR_IS_FATAL ANY)
