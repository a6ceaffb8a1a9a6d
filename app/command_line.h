#pragma once

#include <QCommandLineParser>
#include <optional>
#include <string>

#include "core/base/execution.h"
#include "core/run/settings.h"

namespace bochner {

/// The flags that subcommands share, and the values that they describe.
class CommandLine {
 public:
  /// For a subcommand that takes DATA, the flags that say how to read it, and --json.
  CommandLine(const QString& subcommand, const QString& description);

  /// Adds a flag for every setting.
  void addSettings();

  /// Throws SettingsError for bad usage. For --help, prints it and exits.
  void parse(const QStringList& arguments);

  bool json() const { return parser_.isSet("json"); }

  /// Throws one SettingsError that lists every bad flag.
  Settings settings() const;

  DataSource readData(const Execution& execution) const;

 private:
  std::optional<std::string> value(std::string_view key) const;

  QString subcommand_;
  QCommandLineParser parser_;
};

}  // namespace bochner
