#include "app/command_line.h"

#include "app/import_flags.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/io/bundled_data.h"
#include "core/io/data_file.h"
#include "core/io/qt_text.h"
#include "core/run/fields.h"
#include "core/run/validation.h"

namespace bochner {
namespace {

constexpr std::string_view kBuiltinPrefix = "builtin:";

std::string builtinNames() {
  std::vector<std::string> names;
  for (const Generator& generator : generators()) names.emplace_back(generator.id);
  for (const BundledData& bundled : bundledData()) names.emplace_back(bundled.id);
  return join(names, ", ");
}

QCommandLineOption optionFor(const Field& field, const std::string& details,
                             const char* valueName) {
  QStringList names{toQt(field.key)};
  if (&field == &fields::kDraws) names.prepend("D");
  return {names, toQt(std::string(field.help) + details), valueName};
}

}  // namespace

CommandLine::CommandLine(const QString& subcommand, const QString& description)
    : Flags(subcommand, description) {
  addArgument("DATA",
              toQt("A data file, or builtin:NAME, where NAME is one of " + builtinNames() + "."));
  addJson();
  add({"test", "Test on this file, and train on every row of DATA.", "FILE"});
  addImportFlags(*this);
}

void CommandLine::addOption(const ChoiceField& field) {
  const std::vector<std::string> choices = field.choices();
  std::string details = choices.empty() ? "" : " Choices: " + join(choices, ", ") + ".";
  if (const auto standard = field.get(Settings())) details += " Default: " + *standard + ".";
  add(optionFor(field, details, choices.empty() ? "LABEL" : "ID"));
}

void CommandLine::addOption(const NumberField& field) {
  const std::optional<double> standard = field.get(Settings());
  add(optionFor(field, " Default: " + (standard ? formatExact(*standard) : "auto") + ".",
                field.kind == NumberField::Kind::Whole ? "N" : "X"));
}

void CommandLine::addDataSettings() {
  for (const ChoiceField* field : {&fields::kTask, &fields::kPositive}) addOption(*field);
  for (const NumberField* field : {&fields::kPoints, &fields::kNoise}) addOption(*field);
}

void CommandLine::addSettings() {
  for (const ChoiceField* field : fields::kChoices) addOption(*field);
  for (const NumberField* field : fields::kNumbers) addOption(*field);
}

void CommandLine::addVary() {
  add({"vary",
       "A setting to vary, by its flag's name: KEY=a,b,c, or KEY=low:high:count, which is "
       "log-spaced. Repeatable.",
       "KEY=VALUES"});
}

std::vector<SweepAxis> CommandLine::axes() const {
  std::vector<SweepAxis> axes;
  for (const QString& text : value("vary") ? parser().values("vary") : QStringList())
    axes.push_back(SweepAxis::parse(text.toStdString()));
  return axes;
}

Settings CommandLine::settings() const {
  Settings settings;
  std::vector<Problem> problems;
  const auto apply = [&](const Field& field, const auto& set) {
    try {
      if (const auto text = value(field.key)) set(*text);
    } catch (const SettingsError& error) {
      problems.push_back({error.what()});
    }
  };
  for (const ChoiceField* field : fields::kChoices) {
    apply(*field, [&](const std::string& text) { field->set(settings, text); });
  }
  for (const NumberField* field : fields::kNumbers) {
    apply(*field, [&](const std::string& text) { field->set(settings, field->parse(text)); });
  }
  throwIfAny(problems);

  Settings widest = settings;
  for (const SweepAxis& axis : axes()) {
    if (axis.choiceField == &fields::kMethods)
      fields::kMethods.set(widest, join(axis.choices, ","));
  }
  const Kernel* suitable = firstKernelFor(widest.methods);
  if (!value(fields::kKernel.key) && suitable != nullptr) settings.kernel = suitable;
  return settings;
}

DataSource CommandLine::readData(const Execution& execution) const {
  ImportReport report;
  return readData(report, execution);
}

DataSource CommandLine::readData(ImportReport& report, const Execution& execution) const {
  const std::string name = argument(0);
  const std::optional<std::string> testFile = value("test");
  Import import{DataOrigin::file(name)};
  if (name.starts_with(kBuiltinPrefix)) {
    const std::string id = name.substr(kBuiltinPrefix.size());
    if (const Generator* generator = findGenerator(id)) {
      if (testFile || hasImportFlags(parser())) {
        throw SettingsError(name +
                            " is generated, so --test and the flags for files do not apply.");
      }
      return {generator};
    }
    const auto sets = bundledData();
    const auto bundled =
        std::find_if(sets.begin(), sets.end(), [&](const auto& set) { return set.id == id; });
    if (bundled == sets.end()) {
      throw SettingsError("There is no " + name + ". The names are " + builtinNames() + ".");
    }
    import = bundled->import();
  }
  if (testFile) import.test = DataOrigin::file(*testFile);
  import.options = importOptions(parser());
  import.options.targetIsClass = settings().data.wantsClasses();
  return bochner::readData(import, report, execution);
}

}  // namespace bochner
