#pragma once

#include "app/flags.h"
#include "core/base/execution.h"
#include "core/io/import_options.h"
#include "core/run/sweep_axis.h"

namespace bochner {

/// For a subcommand that takes DATA: the flags that say how to read it, and those of the settings.
class CommandLine : public Flags {
 public:
  CommandLine(const QString& subcommand, const QString& description);

  /// Adds flags for the settings that say what the data is and what is predicted.
  void addDataSettings();

  /// Adds a flag for every setting.
  void addSettings();

  void addVary();
  std::vector<SweepAxis> axes() const;

  /// Throws one SettingsError that lists every bad flag. Unless a kernel is given, it is the first
  /// that suits the methods, varied ones included.
  Settings settings() const;

  /// `report` stays empty for generated data.
  DataSource readData(ImportReport& report, const Execution& execution) const;
  DataSource readData(const Execution& execution) const;

 private:
  void addOption(const ChoiceField& field);
  void addOption(const NumberField& field);
};

}  // namespace bochner
