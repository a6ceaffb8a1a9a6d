#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace bochner::platform {

enum class Shell { Posix, PowerShell };

/// The shell into which this system's users paste commands.
Shell nativeShell();

/// The word as it must be typed for a program to receive it unchanged, with nothing expanded.
std::string quotedForShell(const std::string& word, Shell shell = nativeShell());

/// The words of a command joined into one line, each quoted as the shell needs.
std::string commandLine(const std::vector<std::string>& words, Shell shell = nativeShell());

/// The command in lines of at most `columns` characters, which the shell joins again. Characters
/// that may not survive being copied out of a PDF are written as escapes.
std::vector<std::string> printedCommand(const std::vector<std::string>& words, std::size_t columns,
                                        Shell shell = nativeShell());

}  // namespace bochner::platform
