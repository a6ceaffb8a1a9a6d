#include "app/terminal.h"

#include <cmath>
#include <iostream>

#include <unistd.h>

#include "core/io/qt_text.h"

namespace bochner {
namespace {

constexpr const char* kClearLine = "\r\x1b[K";

}  // namespace

TerminalProgress::~TerminalProgress() {
  if (shown_) std::cerr << kClearLine;
}

Execution TerminalProgress::execution() {
  if (isatty(STDERR_FILENO) == 0) return Execution();
  return Execution({}, [this](const Progress& progress) { show(progress); });
}

void TerminalProgress::show(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  if (sinceShown_.seconds() < 0.2) return;
  sinceShown_ = {};
  shown_ = true;
  std::cerr << kClearLine << progress.activity << ": " << std::lround(100 * progress.fraction)
            << '%';
}

void printWarning(const std::string& message) {
  std::cerr << "bochner: warning: " << message << '\n';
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
