# Run by CPack. Writes the body of the macro ForEachFile in NSIS.template.in.
file(GLOB_RECURSE files RELATIVE ${CPACK_TEMPORARY_DIRECTORY} ${CPACK_TEMPORARY_DIRECTORY}/*)
set(CPACK_BOCHNER_FOR_EACH_FILE "")
foreach(file IN LISTS files)
  string(REPLACE / \\ file "${file}")
  string(APPEND CPACK_BOCHNER_FOR_EACH_FILE "  StrCpy $R1 \"$R0\\${file}\"\n  Call \${FUNCTION}\n")
endforeach()
