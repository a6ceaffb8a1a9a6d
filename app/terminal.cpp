#include "app/terminal.h"

#include <iostream>
#include <mutex>
#include <utility>

#include "core/base/stopwatch.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/flag_wording.h"
#include "core/platform/session.h"

namespace bochner {
namespace {

/// It is tied to the standard streams, which flush it before they write, and so clear it.
class ProgressLine : public std::streambuf {
 public:
  static ProgressLine& shared() {
    static ProgressLine line;
    return line;
  }

  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (sinceShown_.seconds() < 0.2) return;
    sinceShown_ = {};
    shown_ = true;
    std::fprintf(stderr, "%s%.70s: %.0f%%", kClear, progress.activity.c_str(),
                 100 * progress.fraction);
  }

 private:
  static constexpr const char* kClear = "\r\x1b[K";

  ProgressLine() { std::cout.tie(&stream_); }  // std::cerr is tied to std::cout.
  ~ProgressLine() override { std::cout.tie(nullptr); }

  int sync() override {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(shown_, false)) std::fputs(kClear, stderr);
    return 0;
  }

  std::ostream stream_{this};
  std::mutex mutex_;
  Stopwatch sinceShown_;
  bool shown_ = false;
};

}  // namespace

Execution terminalExecution() {
  if (!platform::standardErrorIsTerminal()) return Execution();
  return Execution({}, [](const Progress& progress) { ProgressLine::shared().show(progress); });
}

void printWarning(const Message& message) {
  std::cerr << "bochner: warning: " << withFlags(message) << '\n';
}

void printTable(const std::vector<std::vector<std::string>>& rows) {
  std::vector<qsizetype> widths(rows.at(0).size());
  for (const auto& row : rows) {
    for (std::size_t j = 0; j < row.size(); ++j)
      widths[j] = std::max(widths[j], toQt(row[j]).size());
  }
  for (const auto& row : rows) {
    QString line = toQt(row[0]).leftJustified(widths[0]);
    for (std::size_t j = 1; j < row.size(); ++j) line += toQt(row[j]).rightJustified(widths[j] + 2);
    std::cout << line.toStdString() << '\n';
  }
}

}  // namespace bochner
