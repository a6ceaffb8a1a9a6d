#include "app/command_line.h"

#include <QCommandLineOption>
#include <cmath>
#include <iostream>

#include "app/save_model.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/data/dataset.h"
#include "core/data/generators.h"
#include "core/io/cells/table.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/models/final_model.h"
#include "core/io/models/model_export.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/data_file.h"
#include "core/io/workspaces/workspace_file.h"
#include "core/platform/memory.h"
#include "core/platform/paths.h"
#include "core/settings/fields.h"
#include "core/settings/validation.h"

namespace bochner {
namespace {

constexpr std::string_view kBuiltinPrefix = "builtin:";

std::string builtinNames() {
  std::vector<std::string> names;
  for (const Generator& generator : generators()) names.emplace_back(generator.id);
  for (const BundledData& bundled : bundledData()) names.emplace_back(bundled.id);
  return join(names, ", ");
}

Index inputNamed(const std::string& name, const Dataset& data) {
  const std::vector<const Column*> all = data.allColumns();
  const auto found = findByNameOrNumber(
      name, std::ssize(all), [&](Index j) -> const std::string& { return all[j]->name; });
  std::vector<std::string> names;
  for (const Column& input : data.inputs) {
    if (found && all[*found] == &input) return std::ssize(names);
    names.push_back(input.name);
  }
  throw SettingsError("along is " + inQuotes(name) + ", but the input columns are " +
                      quotedList(names) + ".");
}

QCommandLineOption optionFor(const Field& field, const std::string& details,
                             const char* valueName) {
  QStringList names{toQt(field.key)};
  if (&field == &fields::kDraws) names.prepend("D");
  return {names, toQt(std::string(field.help) + details), valueName};
}

}  // namespace

const Generator* generatorNamed(const std::string& data) {
  return data.starts_with(kBuiltinPrefix) ? findGenerator(data.substr(kBuiltinPrefix.size()))
                                          : nullptr;
}

DataOrigin originNamed(const std::string& data) {
  if (data == "-") return {"standard input", platform::standardInput()};
  if (!data.starts_with(kBuiltinPrefix)) return DataOrigin::file(platform::pathOf(data));
  for (const BundledData& bundled : bundledData()) {
    if (bundled.id == data.substr(kBuiltinPrefix.size())) return bundled.import().data;
  }
  throw SettingsError("There is no " + data + ". The names are " + builtinNames() + ".");
}

CommandLine::CommandLine(const QString& subcommand, const QString& description,
                         const QStringList& earlierArguments)
    : Flags(subcommand, description), dataPosition_(static_cast<int>(earlierArguments.size())) {
  for (const QString& name : earlierArguments) addArgument(name, "See --list.");
  addArgument(
      "DATA",
      toQt(
          "A data file, - for standard input, a workspace, or builtin:NAME, where NAME is one of " +
          builtinNames() + "."));
  add({"test", "Test on this file, and train on every row of DATA.", "FILE"});
  addImportFlags();
}

void CommandLine::addOption(const ChoiceField& field) {
  const std::vector<std::string> choices = field.choices();
  std::string details = choices.empty() ? "" : " Choices: " + join(choices, ", ") + ".";
  if (const auto standard = field.get(Settings())) details += " Default: " + *standard + ".";
  add(optionFor(field, details,
                &field == &fields::kOrderBy || &field == &fields::kGroupBy ? "COLUMN"
                : choices.empty()                                          ? "LABEL"
                                                                           : "ID"));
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
  for (const SwitchField* field : fields::kSwitches) add({toQt(field->key), toQt(field->help)});
  for (const NumberField* field : {&fields::kSignal, &fields::kNoiseDeviation})
    add(optionFor(*field, "", "X"));
}

void CommandLine::addSaveModel() {
  add({"save-model",
       "Train the first method again on every row of DATA, and save it; as ONNX or Python if FILE "
       "ends in .onnx or .py.",
       "FILE"});
  add({"as-tested", "Save the model that was tested, which has not seen the held-out rows."});
  add({"uncertainty",
       "The saved model of a ridge regression also gives each prediction's standard deviation."});
  addDoubleFlag(*this);
}

void CommandLine::saveFirstModel(const Fits& fits, const Execution& execution) const {
  const auto file = path("save-model");
  if (!file) return;
  saveModel(finalModelOf(fits, *fits.trained[0].method, {has("as-tested"), has("uncertainty")},
                         execution),
            *file, *this);
  if (has("json")) return;
  const bool refitted = !has("as-tested") && fits.data->test.rows() > 0 && !fits.source.testDataset;
  std::cout << "Saved the model of " << fits.trained[0].method->id
            << (fits.trained.size() > 1 ? ", which is the first method" : "")
            << (refitted ? ", trained again on every row" : "") << ".\n";
}

const WorkspaceContents* CommandLine::workspace() const {
  const std::string name = argument(dataPosition_);
  if (!workspace_ && name.ends_with(kWorkspaceBundle.ending))
    workspace_ = readWorkspace(platform::pathOf(name)).contents;
  return workspace_ ? &*workspace_ : nullptr;
}

WorkspaceContents CommandLine::contents(const Execution& execution) const {
  WorkspaceContents whole = workspace() != nullptr ? *workspace() : WorkspaceContents();
  whole.document.settings = settings();
  whole.document.source = readData(execution);
  if (workspace() == nullptr) addUnlabelledRows(whole.document.source, execution);
  if (const std::vector<std::string> names = values("along"); !names.empty()) {
    if (names.size() > 2) throw SettingsError("along can be given once or twice, but no more.");
    const auto data =
        datasetOf(whole.document.source, whole.document.settings.generated, execution);
    whole.view.explain.column = inputNamed(names[0], *data);
    whole.view.explain.secondColumn =
        names.size() > 1 ? std::optional(inputNamed(names[1], *data)) : std::nullopt;
  }
  return whole;
}

void CommandLine::addAlong() {
  add({"along",
       "The input column that effects and residuals are shown along. Give it twice for a heat map "
       "of effects.",
       "COLUMN"});
}

void CommandLine::addVary() {
  add({"vary",
       "A setting to vary, by its flag's name: KEY=a,b,c, or KEY=low:high:count, which is "
       "log-spaced. Repeatable.",
       "KEY=VALUES"});
}

std::vector<SweepAxis> CommandLine::axes() const {
  std::vector<SweepAxis> axes;
  for (const std::string& text : values("vary")) axes.push_back(SweepAxis::parse(text));
  return axes;
}

void CommandLine::suitMethods(Settings& settings) const {
  const bool named = value(fields::kMethods.key).has_value();
  const double cost = settings.cost;
  if (!named && value(fields::kLoss.key))
    settings.chooseLoss(std::exchange(settings.fitting.loss, Loss::Squared));
  const bool followsLambda = value(fields::kLoss.key) == "hinge" && !value(fields::kCost.key);
  settings.cost = followsLambda ? settings.costOfLambda() : cost;
  if (!named && value(fields::kKernel.key)) settings.suitMethodsToKernel();
}

Settings CommandLine::settings() const {
  if (const auto file = path("save-model")) requireWritable(*file);
  Settings settings = workspace() != nullptr ? workspace()->document.settings : Settings();
  std::vector<std::string> problems;
  const auto apply = [&](const Field& field, const auto& set) {
    try {
      if (const auto text = value(field.key)) set(*text);
    } catch (const SettingsError& error) {
      problems.emplace_back(error.what());
    }
  };
  for (const ChoiceField* field : fields::kChoices) {
    apply(*field, [&](const std::string& text) { field->set(settings, text); });
  }
  for (const NumberField* field : fields::allNumbers()) {
    apply(*field, [&](const std::string& text) { field->set(settings, field->parse(text)); });
  }
  if (const auto signal = value(fields::kSignal.key), noise = value(fields::kNoiseDeviation.key);
      signal || noise) {
    if (!signal || !noise || value(fields::kLambda.key))
      throw SettingsError("signal-sd and noise-sd set λ together. Give both, in place of lambda.");
    settings.lambda = std::pow(
        fields::kNoiseDeviation.parse(*noise).value() / fields::kSignal.parse(*signal).value(), 2);
  }
  if (value("group-by") &&
      (value("order-by") || value("split") == "last" || value("split") == "random"))
    problems.emplace_back("group-by holds out whole groups, so it cannot go with another split.");
  throwIfAny(problems);
  for (const SwitchField* field : fields::kSwitches) {
    if (value(field->key)) field->set(settings, true);
  }
  if (value("uncertainty")) settings.limitRowsForPosterior();
  suitMethods(settings);
  platform::expectThreads(settings.threadCount());

  Settings widest = settings;
  for (const SweepAxis& axis : axes()) {
    if (axis.varies(fields::kMethods))
      fields::kMethods.set(widest, join({axis.choices().begin(), axis.choices().end()}, ","));
  }
  const KernelShape* suitable = firstKernelFor(widest.methods);
  if (!value(fields::kKernel.key) && suitable != nullptr && workspace() == nullptr)
    settings.kernel = *suitable;
  return settings;
}

DataSource CommandLine::readData(const Execution& execution) const {
  ImportReport report;
  return readData(report, execution);
}

DataSource CommandLine::readData(ImportReport& report, const Execution& execution) const {
  DataSource source = read(report, false, execution);
  const Settings given = settings();
  if (value("uncertainty") &&
      (!has("save-model") || path("save-model").value().extension() == ".py"))
    throw SettingsError("uncertainty is kept in a Bochner model file. Add --save-model with one.");
  if (value("as-tested") && !has("save-model"))
    throw SettingsError("as-tested says which model to save. Add --save-model.");
  if (given.judging != Judging() &&
      (workspace() == nullptr || given.judging != workspace()->document.settings.judging)) {
    DataSettings data = given.data;
    if (source.sketch()) data.task = source.sketch()->task();
    given.judging.requireSuits(findOutcome(*datasetOf(source, given.generated, execution), data));
  }
  return source;
}

DataSource CommandLine::readInputs(const Execution& execution) const {
  if (value("test"))
    throw SettingsError("--test does not apply: every row of DATA is used, and no other.");
  ImportReport report;
  DataSource source = read(report, true, execution);
  if (!source.dataset()) return source;
  const Dataset& all = source.everyRow() ? *source.everyRow() : *source.dataset();
  const auto inputs = std::make_shared<Dataset>(Dataset{all.name, all.inputs, {}, {}, all.notes});
  inputs->traits.columnsWithGaps = all.traits.columnsWithGaps;
  if (all.hasTarget() && !value("target") && workspace() == nullptr)
    inputs->notes.emplace_back(all.name + ": left out the target, " + inQuotes(all.target.name) +
                               ". To use it as an input, give --target none.");
  return {LoadedRows{inputs}};
}

DataSource CommandLine::read(ImportReport& report, bool keepsBlankTargets,
                             const Execution& execution) const {
  const std::string name = argument(dataPosition_);
  const auto testFile = path("test");
  const Generator* generator = generatorNamed(name);
  if ((generator != nullptr || workspace() != nullptr) && (testFile || hasImportFlags())) {
    throw SettingsError(name + (generator != nullptr ? " is generated" : " is a workspace") +
                        ", so --test and the flags for files do not apply.");
  }
  if (generator != nullptr) return {generator};
  if (const WorkspaceContents* saved = workspace()) {
    if (saved->document.source.report()) report = *saved->document.source.report();
    return saved->document.source;
  }
  Import import{originNamed(name)};
  if (testFile) import.test = DataOrigin::file(*testFile);
  import.options = importOptions();
  import.options.targetIsClass = settings().data.wantsClasses();
  if (const auto groups = settings().data.groupBy)
    import.options.roles[*groups] = ColumnRole::Ignored;
  import.options.keepsBlankTargets = keepsBlankTargets;
  return bochner::readData(import, report, execution);
}

}  // namespace bochner
