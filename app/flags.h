#pragma once

#include <QCommandLineParser>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/files/qt_text.h"
#include "core/io/tables/import_fields.h"
#include "core/platform/paths.h"
#include "core/settings/fields.h"

namespace bochner {

/// One subcommand's arguments.
class Flags {
 public:
  Flags(const QString& subcommand, const QString& description);

  void addArgument(const QString& name, const QString& help);
  /// Lets the last argument be left out.
  void setDefaultArgument(const QString& value) { defaultArgument_ = value; }
  void add(const QCommandLineOption& option);
  void addJson() { add({"json", "Print JSON."}); }

  /// Adds the flags that say how a file is read: all of them, or those of one part.
  void addImportFlags(std::optional<ImportField::Part> part = {});

  /// Throws SettingsError for bad usage. For --help, prints it and exits.
  void parse(const QStringList& arguments);

  std::string argument(int position) const {
    return losslessBytes(parser_.positionalArguments().value(position, defaultArgument_));
  }
  std::filesystem::path pathArgument(int position) const {
    return platform::pathOf(argument(position));
  }
  bool has(const QString& name) const { return parser_.isSet(name); }
  bool json() const { return has("json"); }

  /// Absent if the flag was not given, or is not one of this subcommand's.
  std::optional<std::string> value(std::string_view name) const;

  std::optional<std::filesystem::path> path(std::string_view name) const;

  /// Throws SettingsError if it is out of the field's range.
  std::optional<double> number(const NumberField& field) const;

  /// Its position among `ids`. Throws SettingsError if it is none of them.
  std::optional<std::size_t> choice(std::string_view name,
                                    const std::vector<std::string_view>& ids) const;

  /// The value of -o. Throws SettingsError if there is none, and Error if it cannot be written.
  std::filesystem::path output() const;

  /// Every value of a flag that may be repeated; none if it is not one of this subcommand's.
  std::vector<std::string> values(std::string_view name) const;

  bool hasImportFlags() const;

  /// Throws SettingsError for a bad value.
  ImportOptions importOptions() const;

 private:
  QString subcommand_;
  QStringList argumentNames_;
  QString defaultArgument_;
  QStringList flagNames_;
  QCommandLineParser parser_;
};

constexpr NumberField kRepeatedDraws{{"draws", "", ""}, NumberField::Kind::Whole, {1, 1000}, {}};

}  // namespace bochner
