// Saves in the current folder while ReplaceFileW fails in each way that Microsoft documents.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <system_error>

#include <windows.h>

namespace {

struct Faults {
  DWORD error = ERROR_SUCCESS;  ///< What ReplaceFileW fails with.
  int times = 0;
  int refusedMoves = 0;
};

Faults faults;
int replacements = 0;

BOOL faultyReplace(LPCWSTR target, LPCWSTR draft, LPCWSTR backup, DWORD flags, LPVOID, LPVOID) {
  if (faults.times-- <= 0) {
    const BOOL done = ReplaceFileW(target, draft, backup, flags, nullptr, nullptr);
    replacements += done != 0 ? 1 : 0;
    return done;
  }
  if (faults.error == ERROR_UNABLE_TO_MOVE_REPLACEMENT && backup == nullptr) DeleteFileW(target);
  if (faults.error == ERROR_UNABLE_TO_MOVE_REPLACEMENT_2)
    MoveFileW(target, backup != nullptr ? backup : L"lost");
  SetLastError(faults.error);
  return FALSE;
}

BOOL faultyMove(LPCWSTR from, LPCWSTR to, DWORD flags) {
  if (faults.refusedMoves-- <= 0) return MoveFileExW(from, to, flags);
  SetLastError(ERROR_SHARING_VIOLATION);
  return FALSE;
}

}  // namespace

#define ReplaceFileW faultyReplace
#define MoveFileExW faultyMove
#include "core/platform/windows/output_file.cpp"

namespace {

int failures = 0;

/// Saves "new", and compares the outcome and then every file in the folder with what is expected.
void expect(const std::string& name, const Faults& given, const std::string& expected,
            bool exists = true) {
  std::filesystem::create_directory("saves");
  if (exists) std::ofstream("saves/file") << "old";
  faults = given;
  replacements = 0;
  std::string found;
  try {
    bochner::platform::writeWhole("saves/file", "new");
    found = replacements == 1 ? "replaced" : "moved";
  } catch (const std::system_error&) {
    found = "refused";
  }
  for (const auto& entry : std::filesystem::directory_iterator("saves")) {
    std::ifstream file(entry.path());
    found += entry.path().filename() == "file" ? " file=" : " other=";
    found.append(std::istreambuf_iterator<char>(file), {});
  }
  std::filesystem::remove_all("saves");
  if (found == expected) return;
  std::cerr << name << ": " << found << ", not " << expected << '\n';
  ++failures;
}

}  // namespace

int main() try {
  constexpr int kAlways = 1000;
  expect("A new file", {}, "moved file=new", false);
  // Wine's ReplaceFileW keeps no permissions, so the most to be seen is that it did the work.
  expect("An old file", {}, "replaced file=new");
  for (const DWORD error : {ERROR_SHARING_VIOLATION, ERROR_UNABLE_TO_REMOVE_REPLACED,
                            ERROR_UNABLE_TO_MOVE_REPLACEMENT}) {
    expect("Passing error " + std::to_string(error), {error, 2}, "replaced file=new");
    expect("Lasting error " + std::to_string(error), {error, kAlways}, "refused file=old");
  }
  expect("Another file system", {ERROR_NOT_SUPPORTED, kAlways}, "moved file=new");
  constexpr DWORD kHalfway = ERROR_UNABLE_TO_MOVE_REPLACEMENT_2;
  expect("Halfway, then finished", {kHalfway, 1, 2}, "moved file=new");
  expect("Halfway, then undone", {kHalfway, 1, 12}, "refused file=old");
  expect("Halfway, and stuck", {kHalfway, 1, kAlways}, "refused other=old");
  if (failures == 0) std::cout << "Every save was whole or left the old file.\n";
  return failures;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
