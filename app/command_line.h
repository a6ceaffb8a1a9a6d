#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/flags.h"
#include "core/analyses/fits.h"
#include "core/base/execution.h"
#include "core/data/generators.h"
#include "core/experiments/sweep_axis.h"
#include "core/io/cells/import_options.h"
#include "core/views/workspace_contents.h"

namespace bochner {

/// Null unless DATA is `builtin:` and a generator's id.
const Generator* generatorNamed(const std::string& data);

/// A file, standard input for `-`, or a bundled set. Throws SettingsError for any other `builtin:`
/// name.
DataOrigin originNamed(const std::string& data);

/// For a subcommand that takes DATA: the flags that say how to read it, and those of the settings.
class CommandLine : public Flags {
 public:
  /// DATA follows the `earlierArguments`.
  CommandLine(const QString& subcommand, const QString& description,
              const QStringList& earlierArguments = {});

  /// Adds flags for the settings that say what the data is and what is predicted.
  void addDataSettings();

  /// Adds a flag for every setting.
  void addSettings();

  void addOption(const NumberField& field);
  void addSaveModel();

  /// Saves the first method's model, if that was asked for.
  void saveFirstModel(const Fits& fits, const Execution& execution) const;

  /// Adds the flag that chooses the columns of the Explain tab's figures.
  void addAlong();
  void addVary();
  std::vector<SweepAxis> axes() const;

  /// Throws one SettingsError that lists every bad flag. Unless a kernel is given, it is the first
  /// that suits the methods, varied ones included.
  Settings settings() const;

  /// `report` stays empty for generated data.
  DataSource readData(ImportReport& report, const Execution& execution) const;
  DataSource readData(const Execution& execution) const;

  /// Every row, and no target.
  DataSource readInputs(const Execution& execution) const;
  /// The data and settings; if DATA is a workspace, with all else that it holds.
  WorkspaceContents contents(const Execution& execution) const;

 private:
  /// Chooses the methods and the SVM's C for the given loss and kernel, unless they are given too.
  void suitMethods(Settings& settings) const;

  /// Null unless DATA is a workspace, whose settings are then the defaults.
  const WorkspaceContents* workspace() const;
  void addOption(const ChoiceField& field);
  DataSource read(ImportReport& report, bool keepsBlankTargets, const Execution& execution) const;

  int dataPosition_;
  mutable std::optional<WorkspaceContents> workspace_;
};

}  // namespace bochner
