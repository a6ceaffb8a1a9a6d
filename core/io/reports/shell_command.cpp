#include "core/io/reports/shell_command.h"

#include <QRegularExpression>

#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/files/qt_text.h"
#include "core/settings/fields.h"

namespace bochner {
namespace {

using Words = std::vector<std::string>;

std::string quotedForShell(const std::string& word) {
  static const QRegularExpression plain(R"(\A[\w./:,+=@-]+\z)");
  if (plain.match(toQt(word)).hasMatch()) return word;
  return "'" + toQt(word).replace("'", R"('\'')").toStdString() + "'";
}

void addFlag(Words& words, std::string_view name, const std::string& value) {
  words.insert(words.end(), {"--" + std::string(name), value});
}

/// By its number, if the flag would misread its name.
std::string columnWord(const std::string& name, const ImportReport& report) {
  if (name != "none" && name.find(',') == std::string::npos) return name;
  const auto column = std::find_if(report.columns.begin(), report.columns.end(),
                                   [&](const ColumnReport& one) { return one.name == name; });
  return std::to_string(column - report.columns.begin() + 1);
}

void addImportFlags(Words& words, const Import& import, const ImportReport& report) {
  const ImportOptions& options = import.options;

  if (options.target || options.noTarget)
    addFlag(words, "target", options.noTarget ? "none" : columnWord(*options.target, report));
  if (options.encoding) addFlag(words, "encoding", *options.encoding);
  if (options.separator) addFlag(words, "separator", nameOfSeparator(*options.separator));
  if (options.header) addFlag(words, "header", *options.header ? "yes" : "no");
  if (options.decimalMark)
    addFlag(words, "decimal", *options.decimalMark == DecimalMark::Point ? "point" : "comma");
  for (const auto& [column, role] : options.roles)
    addFlag(words,
            role == ColumnRole::Number     ? "numeric"
            : role == ColumnRole::Category ? "categorical"
                                           : "ignore",
            columnWord(column, report));
}

/// The kernel is always given, as its default depends on the methods.
void addSettings(Words& words, const Settings& settings, bool generated, bool all) {
  const Settings standard;
  for (const ChoiceField* field : fields::kChoices) {
    const std::optional<std::string> value = field->get(settings);
    if (value && (all || field == &fields::kKernel || value != field->get(standard)))
      addFlag(words, field->key, *value);
  }
  for (const NumberField* field : fields::kNumbers) {
    const std::optional<double> value = field->get(settings);
    const bool applies = generated || (field != &fields::kPoints && field != &fields::kNoise);
    if (applies && (all || value != field->get(standard)))
      addFlag(words, field->key, value ? formatExact(*value) : "auto");
  }
}

}  // namespace

std::optional<std::string> commandFor(const Document& document, Aim::Kind aim,
                                      const std::filesystem::path& workspace) {
  const DataSource& source = document.source;
  const Import* import = source.import.get();
  const BundledData* bundled = import != nullptr ? findBundled(*import) : nullptr;
  const bool inFiles = import != nullptr && (bundled != nullptr || !import->data.bytes) &&
                       !(import->test && import->test->bytes);
  const bool findsStructure = aim == Aim::Kind::Components || aim == Aim::Kind::Clusters;
  Words words{"bochner", !findsStructure              ? "train"
                         : aim == Aim::Kind::Clusters ? "cluster"
                                                      : "embed"};
  if (source.generator != nullptr) {
    words.push_back("builtin:" + std::string(source.generator->id));
  } else if (inFiles) {
    words.push_back(bundled != nullptr ? "builtin:" + std::string(bundled->id)
                                       : import->data.path.string());
    if (import->test && !findsStructure) addFlag(words, "test", import->test->path);
    addImportFlags(words, *import, *source.report);
  } else if (workspace.empty()) {
    return std::nullopt;
  } else {
    words.push_back(workspace);
  }
  addSettings(words, document.settings, source.generator != nullptr,
              source.generator == nullptr && !inFiles);
  for (const NumberField* field : fields::readOnlyFor(aim))
    addFlag(words, field->key, formatExact(field->get(document.settings).value()));
  std::transform(words.begin(), words.end(), words.begin(), quotedForShell);
  return join(words, " ");
}

}  // namespace bochner
