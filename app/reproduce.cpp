#include <QJsonDocument>
#include <iostream>

#include "app/commands.h"
#include "app/flags.h"
#include "app/terminal.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/figures/paper_results.h"
#include "core/io/files/atomic_file.h"
#include "core/io/reports/paper_folder.h"
#include "ui/plot/page.h"

namespace bochner {
namespace {

constexpr NumberField kRivalSeconds{{"budget", "", ""}, NumberField::Kind::Real, {0.01, 1e9}, {}};

std::vector<const paper::DataSet*> setsNamed(const std::string& ids) {
  std::vector<const paper::DataSet*> sets;
  const std::span<const paper::DataSet> all = paper::table1();
  for (const std::string_view id : split(ids, ',')) {
    const auto set = std::find_if(all.begin(), all.end(),
                                  [&](const paper::DataSet& one) { return one.id == trimmed(id); });
    if (set == all.end())
      throw SettingsError("sets has " + inQuotes(id) +
                          ", but the sets are cpu, census, adult, forest and kdd.");
    sets.push_back(&*set);
  }
  return sets;
}

/// Finding a file claims it as an input, so an output that is one of the data files is refused now
/// and not after hours of work on the other sets.
void claimData(const ReproductionRequest& request, const Execution& execution) {
  for (const paper::DataSet& set : paper::table1()) {
    for (const paper::Files& files : set.files) request.find(files, execution);
  }
}

void print(const Reproduction& reproduction) {
  printTable(reproducedTable(reproduction));
  std::cout
      << "\nErrors are the mean ± standard deviation over draws; for regression, of ‖ŷ − y‖/‖y‖.\n"
         "Settings are chosen on validation rows. The paper's times are from 2007.\n";
  for (const ReproducedSet& row : reproduction.table) {
    const Remarks remarks = remarksOn(row);
    std::cout << '\n' << remarks.onData << '\n';
    for (const std::string& remark : remarks.onEntries) std::cout << "  " << remark << '\n';
  }
  if (reproduction.figureByDraws.empty()) return;
  std::vector<std::vector<std::string>> lines{
      {"Figure 3: binning", "rows", "D", "test error", "train"}};
  for (const auto* curve : {&reproduction.figureByRows, &reproduction.figureByDraws}) {
    for (const Attempt& point : *curve) {
      lines.push_back({curve == &reproduction.figureByRows ? "against rows" : "against D",
                       formatCount(point.rows), formatCount(point.draws),
                       formatPercent(point.meanError()), formatSeconds(point.seconds)});
    }
  }
  std::cout << '\n';
  printTable(lines);
}

}  // namespace

void runReproduce(const QStringList& arguments) {
  Flags flags(
      "reproduce",
      "Reproduces Table 1 and Figure 3 of Rahimi and Recht (2007) from the data sets in a folder.");
  flags.addArgument("DIR", "The folder. Files are also looked for two levels below it.");
  flags.add({"sets", "Some of cpu, census, adult, forest and kdd. Default: all.", "A,B"});
  flags.add({"draws", "Draws of each feature map. Default: 3.", "N"});
  flags.add({"budget",
             "A rival that is predicted to take more seconds trains on a sample. Default: 20.",
             "X"});
  flags.add({{"o", "output"}, "Write Figure 3 to this .png, .pdf, .svg or .csv file.", "FILE"});
  flags.addJson();
  flags.parse(arguments);

  const std::optional<std::string> sets = flags.value("sets");
  const std::optional<std::string> output = flags.value("output");
  const FigureFormat format = output ? figureFormatOf(flags.output()) : FigureFormat::Png;
  ReproductionRequest request = reproductionIn(flags.pathArgument(0));
  if (sets) request.sets = setsNamed(*sets);
  request.draws = static_cast<int>(flags.number(kRepeatedDraws).value_or(request.draws));
  request.rivalSeconds = flags.number(kRivalSeconds).value_or(request.rivalSeconds);
  const Execution execution = terminalExecution();
  if (output) claimData(request, execution);
  const Reproduction reproduction = reproduce(request, execution);

  if (flags.json()) {
    std::cout << QJsonDocument(toJson(reproduction)).toJson().toStdString();
  } else {
    print(reproduction);
  }
  if (std::all_of(reproduction.table.begin(), reproduction.table.end(),
                  [](const ReproducedSet& row) { return row.entries.empty(); })) {
    throw DataError("None of the data sets could be read from " + flags.argument(0) + ".");
  }
  if (!output) return;
  const std::vector<Figure> figures = reproducedFigure(reproduction);
  if (figures.empty())
    throw DataError("Figure 3 needs Forest Cover, so " + *output + " was not written.");
  saveAtomically(flags.output(), pageFile({"figure-3", {figures}}, {10.2, 3.4, 200, 9}, format));
}

}  // namespace bochner
