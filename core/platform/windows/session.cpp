#include "core/platform/session.h"

#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "core/platform/shell.h"

namespace bochner::platform {

void prepareStandardStreams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
  }
  // The console outlives the program.
  static const UINT earlier = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(earlier); });
}

// Only a console that takes escape codes counts.
bool standardErrorIsTerminal() {
  HANDLE stream = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(stream, &mode) != 0 &&
         SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool hasDisplay() {
  return true;
}

bool filesOutlastProgram() {
  return true;
}

const char* qtPlatformForFiles() {
  return "windows";
}

Shell nativeShell() {
  return Shell::PowerShell;
}

}  // namespace bochner::platform
