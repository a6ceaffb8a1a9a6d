#include "core/io/reports/shell_command.h"

#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/import_fields.h"
#include "core/platform/paths.h"
#include "core/settings/fields.h"

namespace bochner {
namespace {

using Words = std::vector<std::string>;

void addFlag(Words& words, std::string_view name, const std::string& value) {
  words.insert(words.end(), {"--" + std::string(name), value});
}

void addImportFlags(Words& words, const ImportOptions& options, const ImportReport& report) {
  for (const ImportField& field : importFields()) {
    for (const std::string& value : field.get(options, report)) addFlag(words, field.key, value);
  }
}

/// The kernel is always given, as its default depends on the methods.
void addSettings(Words& words, const Settings& settings, bool generated, bool all) {
  const Settings standard;
  for (const ChoiceField* field : fields::kChoices) {
    const std::optional<std::string> value = field->get(settings);
    if (value && (all || field == &fields::kKernel || value != field->get(standard)))
      addFlag(words, field->key, *value);
  }
  for (const SwitchField* field : fields::kSwitches) {
    if (field->get(settings)) words.push_back("--" + std::string(field->key));
  }
  for (const NumberField* field : fields::kNumbers) {
    const std::optional<double> value = field->get(settings);
    const bool applies = generated || (field != &fields::kPoints && field != &fields::kNoise);
    if (applies && (all || value != field->get(standard)))
      addFlag(words, field->key, value ? formatExact(*value) : "auto");
  }
}

}  // namespace

std::optional<Words> commandFor(const Document& document, LearningMode mode,
                                const std::filesystem::path& workspace) {
  const DataSource& source = document.source;
  const Import* import = source.import().get();
  const BundledData* bundled = import != nullptr ? findBundled(*import) : nullptr;
  // Only the workspace has the reading that it saved, which flags may not give.
  const bool inFiles = import != nullptr && (bundled != nullptr || !import->data.bytes) &&
                       !(import->test && import->test->bytes) &&
                       !(source.report()->wasSaved && bundled == nullptr && !workspace.empty());
  const bool findsStructure = mode == LearningMode::Components || mode == LearningMode::Clusters;
  Words words{"bochner", !findsStructure                  ? "train"
                         : mode == LearningMode::Clusters ? "cluster"
                                                          : "embed"};
  if (source.generator() != nullptr) {
    words.push_back("builtin:" + std::string(source.generator()->id));
  } else if (inFiles) {
    words.push_back(bundled != nullptr ? "builtin:" + std::string(bundled->id)
                                       : platform::textOf(import->data.path));
    if (import->test && !findsStructure)
      addFlag(words, "test", platform::textOf(import->test->path));
    addImportFlags(words, import->options, *source.report());
  } else if (workspace.empty()) {
    return std::nullopt;
  } else {
    words.push_back(platform::textOf(workspace));
  }
  addSettings(words, document.settings, source.generator() != nullptr,
              source.generator() == nullptr && !inFiles);
  for (const NumberField* field : fields::numbersOfMode(mode))
    addFlag(words, field->key, formatExact(field->get(document.settings).value()));
  return words;
}

}  // namespace bochner
