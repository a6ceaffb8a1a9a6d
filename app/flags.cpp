#include "app/flags.h"

#include <iostream>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/platform/paths.h"

namespace bochner {

Flags::Flags(const QString& subcommand, const QString& description) : subcommand_(subcommand) {
  parser_.setApplicationDescription(description);
  add({{"h", "help"}, "Print this help."});
}

void Flags::addArgument(const QString& name, const QString& help) {
  argumentNames_ << name;
  parser_.addPositionalArgument(name, help);
}

void Flags::add(const QCommandLineOption& option) {
  flagNames_ << option.names();
  parser_.addOption(option);
}

void Flags::addImportFlags(std::optional<ImportField::Part> part) {
  for (const ImportField& field : importFields()) {
    if (field.part == part.value_or(field.part))
      add({toQt(field.key), toQt(field.help), toQt(field.valueName)});
  }
}

void Flags::parse(const QStringList& arguments) {
  const std::string hint = " See bochner " + subcommand_.toStdString() + " --help.";
  if (!parser_.parse(arguments)) throw SettingsError(parser_.errorText().toStdString() + hint);
  if (has("help")) {
    const QString help = parser_.helpText().section('\n', 1);
    std::cout << QString("Usage: bochner %1 %2 [options]\n%3")
                     .arg(subcommand_, argumentNames_.join(' '), help)
                     .toStdString()
              << std::flush;
    std::exit(0);
  }
  const Index given = parser_.positionalArguments().size();
  if (given != argumentNames_.size() &&
      (given + 1 != argumentNames_.size() || defaultArgument_.isEmpty())) {
    throw SettingsError("One " + argumentNames_.join(" and one ").toStdString() +
                        " is needed, but " + counted(given, "argument was", "arguments were") +
                        " given." + hint);
  }
}

std::optional<std::string> Flags::value(std::string_view name) const {
  if (!flagNames_.contains(toQt(name)) || !has(toQt(name))) return std::nullopt;
  return losslessBytes(parser_.value(toQt(name)));
}

std::vector<std::string> Flags::values(std::string_view name) const {
  std::vector<std::string> texts;
  for (const QString& text : value(name) ? parser_.values(toQt(name)) : QStringList())
    texts.push_back(text.toStdString());
  return texts;
}

bool Flags::hasImportFlags() const {
  return std::any_of(importFields().begin(), importFields().end(),
                     [this](const ImportField& field) { return value(field.key); });
}

ImportOptions Flags::importOptions() const {
  ImportOptions options;
  for (const ImportField& field : importFields()) field.set(options, values(field.key));
  return options;
}

std::optional<std::size_t> Flags::choice(std::string_view name,
                                         const std::vector<std::string_view>& ids) const {
  const std::optional<std::string> text = value(name);
  if (!text) return std::nullopt;
  const auto found = std::find(ids.begin(), ids.end(), *text);
  if (found != ids.end()) return found - ids.begin();
  throw SettingsError(std::string(name) + " is " + inQuotes(*text) + ", but must be one of " +
                      join({ids.begin(), ids.end()}, ", ") + ".");
}

std::optional<std::filesystem::path> Flags::path(std::string_view name) const {
  const std::optional<std::string> text = value(name);
  return text ? std::optional(platform::pathOf(*text)) : std::nullopt;
}

std::filesystem::path Flags::output() const {
  const std::optional<std::filesystem::path> file = path("output");
  if (!file)
    throw SettingsError("Name the file to write with -o. See bochner " + subcommand_.toStdString() +
                        " --help.");
  requireWritable(*file);
  return *file;
}

std::optional<double> Flags::number(const NumberField& field) const {
  const std::optional<std::string> text = value(field.key);
  return text ? field.parse(*text) : std::nullopt;
}

}  // namespace bochner
