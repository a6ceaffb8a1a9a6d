#pragma once

#include <QCommandLineParser>
#include <optional>
#include <string>

#include "core/base/execution.h"
#include "core/io/import_options.h"
#include "core/run/fields.h"

namespace bochner {

/// The flags that subcommands share, and the values that they describe.
class CommandLine {
 public:
  /// For a subcommand that takes DATA, the flags that say how to read it, and --json.
  CommandLine(const QString& subcommand, const QString& description);

  /// Adds flags for the settings that say what the data is and what is predicted.
  void addDataSettings();

  /// Adds a flag for every setting.
  void addSettings();

  /// Throws SettingsError for bad usage. For --help, prints it and exits.
  void parse(const QStringList& arguments);

  bool json() const { return parser_.isSet("json"); }

  /// Throws one SettingsError that lists every bad flag.
  Settings settings() const;

  /// `report` stays empty for generated data.
  DataSource readData(ImportReport& report, const Execution& execution) const;

 private:
  std::optional<std::string> value(std::string_view key) const;

  void addOption(const ChoiceField& field);
  void addOption(const NumberField& field);

  QString subcommand_;
  QCommandLineParser parser_;
};

}  // namespace bochner
