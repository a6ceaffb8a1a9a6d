# Run by CPack. Stops the packaging if a file from Microsoft's compiler is shipped, or if one needs a
# library that is neither shipped nor part of Windows 10. Code under the GPL may not be shipped with
# Microsoft's runtime.
cmake_policy(VERSION 3.25)
set(system_libraries
  advapi32 authz bcrypt comctl32 comdlg32 crypt32 d2d1 d3d9 d3d11 dwmapi dwrite dxgi gdi32 imm32
  kernel32 mpr msvcrt netapi32 ole32 oleaut32 shcore shell32 shlwapi user32 userenv uxtheme version
  winmm ws2_32 wtsapi32)
list(TRANSFORM system_libraries APPEND .dll)
list(APPEND system_libraries winspool.drv)

set(folder ${CPACK_TEMPORARY_DIRECTORY})
file(GLOB_RECURSE files RELATIVE ${folder} ${folder}/*)
string(TOLOWER "${files}" shipped)
set(faults "")
foreach(file IN LISTS files)
  file(READ ${folder}/${file} signature LIMIT 2 HEX)
  if(NOT signature STREQUAL 4d5a) # Every program and library starts with "MZ".
    continue()
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${CPACK_BOCHNER_OBJDUMP} -p ${folder}/${file}
    OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  # GNU's linker signs its work with the version 2, and Microsoft's with 6 or more.
  if(NOT headers MATCHES "MajorLinkerVersion\t2\n")
    string(APPEND faults "\n  ${file} was not built with mingw-w64.")
  endif()
  string(TOLOWER "${headers}" headers)
  string(REGEX MATCHALL "dll name: [^\n]+" imports "${headers}")
  list(TRANSFORM imports REPLACE "dll name: " "")
  list(FILTER imports EXCLUDE REGEX "^api-ms-win-") # Windows maps these to libraries of its own.
  list(REMOVE_ITEM imports ${system_libraries} ${shipped})
  foreach(import IN LISTS imports)
    string(APPEND faults "\n  ${file} needs ${import}, which is neither shipped nor part of Windows.")
  endforeach()
endforeach()
if(faults)
  message(FATAL_ERROR "These files cannot be shipped:${faults}")
endif()
