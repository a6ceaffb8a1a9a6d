#include "app/command_line.h"

#include <iostream>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/data/generators.h"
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
    : subcommand_(subcommand) {
  parser_.setApplicationDescription(description);
  parser_.addOption({{"h", "help"}, "Print this help."});
  parser_.addPositionalArgument(
      "DATA", toQt("A data file, or builtin:NAME, where NAME is one of " + builtinNames() + "."));
  parser_.addOption({"json", "Print JSON."});
  parser_.addOption({"test", "Test on this file, and train on every row of DATA.", "FILE"});
}

void CommandLine::addSettings() {
  const Settings defaults;
  for (const ChoiceField* field : fields::kChoices) {
    const std::vector<std::string> choices = field->choices();
    std::string details = choices.empty() ? "" : " Choices: " + join(choices, ", ") + ".";
    if (const auto standard = field->get(defaults)) details += " Default: " + *standard + ".";
    parser_.addOption(optionFor(*field, details, choices.empty() ? "LABEL" : "ID"));
  }
  for (const NumberField* field : fields::kNumbers) {
    const std::optional<double> standard = field->get(defaults);
    parser_.addOption(optionFor(*field,
                                " Default: " + (standard ? formatExact(*standard) : "auto") + ".",
                                field->kind == NumberField::Kind::Whole ? "N" : "X"));
  }
}

void CommandLine::parse(const QStringList& arguments) {
  const std::string hint = " See bochner " + subcommand_.toStdString() + " --help.";
  if (!parser_.parse(arguments)) throw SettingsError(parser_.errorText().toStdString() + hint);
  if (parser_.isSet("help")) {
    const QString help = parser_.helpText().section('\n', 1);
    std::cout
        << QString("Usage: bochner %1 DATA [options]\n%2").arg(subcommand_, help).toStdString()
        << std::flush;
    std::exit(0);
  }
  const Index given = parser_.positionalArguments().size();
  if (given != 1) {
    throw SettingsError("One DATA is needed, but " + formatCount(given) + " were given." + hint);
  }
}

std::optional<std::string> CommandLine::value(std::string_view key) const {
  if (!parser_.optionNames().contains(toQt(key)) &&
      !(key == fields::kDraws.key && parser_.optionNames().contains("D"))) {
    return std::nullopt;
  }
  return parser_.value(toQt(key)).toStdString();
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

  const Kernel* suitable = firstKernelFor(settings.methods);
  if (!value(fields::kKernel.key) && suitable != nullptr) settings.kernel = suitable;
  throwIfAny(validate(settings));
  return settings;
}

DataSource CommandLine::readData(const Execution& execution) const {
  const std::string name = parser_.positionalArguments().at(0).toStdString();
  const std::optional<std::string> testFile = value("test");
  if (name.starts_with(kBuiltinPrefix)) {
    const Generator* generator = findGenerator(name.substr(kBuiltinPrefix.size()));
    if (generator == nullptr) {
      throw SettingsError("There is no " + name + ". The names are " + builtinNames() + ".");
    }
    if (testFile) throw SettingsError("--test needs DATA to be a file.");
    return {generator};
  }
  DataSource source{.dataset = std::make_shared<Dataset>(readDataFile(name, execution))};
  if (testFile) {
    source.testDataset = std::make_shared<Dataset>(readDataFile(*testFile, execution));
    requireSameInputs(*source.dataset, *source.testDataset);
  }
  return source;
}

}  // namespace bochner
