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
  std::optional<ColumnRole> role{};  ///< Set if the option lists the columns that take one role.

  /// The values of the flag that would give these options; none if the file is left to decide.
  Texts (*get)(const ImportOptions& options, const ImportReport& report) = nullptr;

  /// Sets the option from a flag's values. With no values, the option is left to be found from the
  /// file. Throws SettingsError, naming what is allowed, for a bad value.
  void (*set)(ImportOptions& options, const Texts& texts) = nullptr;

  /// How the import dialog offers a layout option.
  struct Control {
    std::string_view label{};
    std::string_view tip{};
    Texts choices{};
    /// Whether changing it discards the choices that were made by column name.
    bool changesColumns = false;

    /// Whether the option applies to the file that `report` describes. If this is null, it always
    /// does.
    bool (*applies)(const ImportReport& report) = nullptr;

    /// The value that was found in the file, if that can be said.
    std::optional<std::string> (*found)(const ImportReport& report) = nullptr;

    /// Choices that depend on the file, in place of `choices`.
    Texts (*choicesIn)(const ImportReport& report) = nullptr;

    bool typed = false;  ///< Whether the user may type any text.
  } control{};

  /// How a layout option is saved and read back. If these are null, it is saved as text under its
  /// key.
  QJsonValue (*toJson)(const ImportOptions& options) = nullptr;
  void (*fromJson)(const JsonField& json, ImportOptions& options) = nullptr;
};

/// Every import option. If two of them give one column a role, the earlier in this list wins.
std::span<const ImportField> importFields();

/// The import option with this key, or null if there is none.
const ImportField* findImportField(std::string_view key);

/// Changes the import option that the remedy's key names, which must exist. For an option that
/// gives a role, the remedy's value is one column's name.
void applyRemedy(const Remedy& remedy, ImportOptions& options);

QJsonObject toJson(const ImportOptions& options);
ImportOptions importOptionsFromJson(const JsonField& json);

}  // namespace bochner
