#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/base/stopwatch.h"

namespace bochner {

/// Shows progress on one line of standard error, if that is a terminal, and clears it at the end.
class TerminalProgress {
 public:
  TerminalProgress() = default;
  ~TerminalProgress();
  TerminalProgress(const TerminalProgress&) = delete;
  TerminalProgress& operator=(const TerminalProgress&) = delete;

  Execution execution();

 private:
  void show(const Progress& progress);

  std::mutex mutex_;
  Stopwatch sinceShown_;
  bool shown_ = false;
};

void printWarning(const std::string& message);

/// Prints rows in columns, the first aligned left and the others right.
void printTable(const std::vector<std::vector<std::string>>& rows);

}  // namespace bochner
