#pragma once

#include <QJsonObject>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/cells/import_report.h"
#include "core/io/files/json_field.h"

namespace bochner {

/// One import option, described once for flags, the import dialog, saved files and copied commands.
struct ImportField {
  /// A layout option says how a table is written, and so applies to a file to predict too. The
  /// others say what its columns are for.
  enum class Part { Layout, Columns };

  using Texts = std::vector<std::string>;

  std::string_view key;  ///< The flag's name.
  std::string_view valueName;
  std::string_view help;
  Part part = Part::Layout;
  std::optional<ColumnRole> role{};  ///< It is set if the option lists the columns of one role.

  /// The values of the flag that would give these options; none if the file is left to decide.
  Texts (*get)(const ImportOptions& options, const ImportReport& report) = nullptr;

  /// No text leaves it to the file. Throws SettingsError, naming what is allowed, for a bad value.
  void (*set)(ImportOptions& options, const Texts& texts) = nullptr;

  /// How the import dialog offers a layout option.
  struct Control {
    std::string_view label{};
    std::string_view tip{};
    Texts choices{};
    bool changesColumns = false;  ///< Whether choices that were made by column name lapse with it.

    /// Whether it applies to a file that was read so. If this is null, it always does.
    bool (*applies)(const ImportReport& report) = nullptr;

    /// What was found in the file, if that can be said.
    std::optional<std::string> (*found)(const ImportReport& report) = nullptr;

    /// Choices that depend on the file, in place of those above.
    Texts (*choicesIn)(const ImportReport& report) = nullptr;

    bool typed = false;  ///< Any text may be typed.
  } control{};

  /// A layout option is saved as text under its key, unless it has these.
  QJsonValue (*toJson)(const ImportOptions& options) = nullptr;
  void (*fromJson)(const JsonField& json, ImportOptions& options) = nullptr;
};

/// Where two fields give one column a role, the earlier wins.
std::span<const ImportField> importFields();

/// Null unless an import option has that key.
const ImportField* findImportField(std::string_view key);

/// The remedy's key must be an import option's. For a role, its value is one column's name.
void applyRemedy(const Remedy& remedy, ImportOptions& options);

QJsonObject toJson(const ImportOptions& options);
ImportOptions importOptionsFromJson(const JsonField& json);

}  // namespace bochner
