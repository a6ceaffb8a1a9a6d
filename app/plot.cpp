#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/run_summary.h"
#include "app/terminal.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/figures/labelling.h"
#include "core/io/files/atomic_file.h"
#include "core/views/figure_catalogue.h"
#include "core/views/plot_table.h"
#include "ui/plot/page.h"

namespace bochner {
namespace {

constexpr NumberField kWidth{{"width", "", ""}, NumberField::Kind::Real, kPageInches, {}};
constexpr NumberField kHeight{{"height", "", ""}, NumberField::Kind::Real, kPageInches, {}};
constexpr NumberField kResolution{{"dpi", "", ""}, NumberField::Kind::Real, kPageResolutions, {}};

PageStyle styleOf(const Flags& flags) {
  PageStyle style =
      kPageSizes
          .at(flags.choice("size", {kPageSizes[0].id, kPageSizes[1].id, kPageSizes[2].id})
                  .value_or(0))
          .style;
  style.width = flags.number(kWidth).value_or(style.width);
  if (const std::optional<double> height = flags.number(kHeight)) style.height = height;
  style.dotsPerInch = flags.number(kResolution).value_or(style.dotsPerInch);
  style.dark = flags.has("dark");
  style.captioned = flags.has("caption");
  return style;
}

/// CSV has no place for them.
void printCaveats(const Sheet& sheet) {
  for (const std::vector<Figure>& row : sheet) {
    for (const Figure& figure : row) {
      if (!figure.caveats.empty())
        std::cerr << "bochner: note: " << figure.title << ": " << join(figure.caveats, "; ")
                  << '\n';
    }
  }
}

void describePlots(const std::string& names) {
  for (const std::string_view name : split(names, ',')) {
    for (const Plot* plot : plotsNamed(trimmed(name)))
      std::cout << plot->title << " (" << plot->id << ")\n\n"
                << plot->help.shows << "\n\nHow to read it: " << plot->help.reading
                << "\n\nFormula: " << plot->help.formula << "\n\nTry this: " << plot->help.tryThis
                << "\n\n";
  }
}

}  // namespace

void runPlot(const QStringList& arguments) {
  const bool describes = std::ranges::any_of(
      arguments, [](const QString& word) { return word.startsWith("--describe"); });
  const bool lists = describes || arguments.contains("--list");
  CommandLine commandLine("plot",
                          "Writes plots of the window as one figure. FIGURE is the name of a plot "
                          "or a page, or several with commas between them.",
                          lists ? QStringList() : QStringList{"FIGURE"});
  if (lists) commandLine.setDefaultArgument("builtin:moons");
  commandLine.addSettings();
  for (const NumberField* field : fields::kUnlabelled) commandLine.addOption(*field);
  commandLine.addVary();
  commandLine.addAlong();
  commandLine.add({"list", "Print the names that apply, to DATA if it is given."});
  commandLine.add({"describe", "Print what a plot shows, and how to read it.", "NAME"});
  commandLine.add({{"o", "output"}, "The file to write: .png, .pdf, .svg or .csv.", "FILE"});
  commandLine.add({"show", "What a sweep's cells hold. Default: validation-error.", "MEASURE"});
  commandLine.add(
      {"size", "page (7 inches wide), column (3.4) or slide (16 : 9). Default: page.", "ID"});
  commandLine.add({"width", "In inches.", "X"});
  commandLine.add({"height", "In inches. Default: as the plots need.", "X"});
  commandLine.add({"dpi", "A PNG's pixels per inch. Default: 300; for a slide, 144.", "X"});
  commandLine.add({"dark", "Light on dark."});
  commandLine.add({"caption", "Print the settings under the plots."});
  commandLine.add({"title", "The title of the one plot, or a heading over several.", "TEXT"});
  commandLine.add({"x-label", "The label of the horizontal axes.", "TEXT"});
  commandLine.add({"y-label", "The label of the vertical axes.", "TEXT"});
  commandLine.add({"plain", "Leave out the program's titles, hints and cursors."});
  commandLine.parse(arguments);
  if (const std::optional<std::string> names = commandLine.value("describe"))
    return describePlots(*names);
  // A misspelt name is refused before any data is read.
  for (const std::string names = lists ? "maps" : commandLine.argument(0);
       const std::string_view name : split(names, ','))
    plotsNamed(trimmed(name));

  const PageStyle style = styleOf(commandLine);
  const std::filesystem::path output = lists ? std::filesystem::path() : commandLine.output();
  const FigureFormat format = lists ? FigureFormat::Png : figureFormatOf(output);
  const std::optional<std::size_t> shown =
      commandLine.choice("show", {kMeasureIds.begin(), kMeasureIds.end()});
  const Execution execution = terminalExecution();
  WorkspaceContents contents = commandLine.contents(execution);
  if (shown) contents.view.appearance.compare.measure = static_cast<Measure>(*shown);
  const auto warnOfDoubts = [warned = false](const AnalysisResult& result) mutable {
    const auto* fits = dynamic_cast<const Fits*>(&result);
    if (fits != nullptr && fits->doubtsRaised && !std::exchange(warned, true)) printDoubts(*fits);
  };
  contents.view.givenAxes = commandLine.axes();
  Stages stages;
  FigureCatalogue catalogue(std::move(contents), {.onResult = warnOfDoubts}, stages, execution);
  printNotes(catalogue.setup());
  if (lists) {
    std::cout << join(catalogue.names(), "\n") << '\n';
    return;
  }
  const NamedSheet named = catalogue.namedSheet(commandLine.argument(0));
  if (named.sheet.empty())
    throw Error("There is nothing to plot: even the smallest fits would take too long.");
  const Labelling labelling{commandLine.value("title").value_or(""),
                            commandLine.value("x-label").value_or(""),
                            commandLine.value("y-label").value_or(""), commandLine.has("plain")};
  saveAtomically(output, pageFile(relabelled(named, labelling), style, format));
  if (format == FigureFormat::Csv) printCaveats(named.sheet);
}

}  // namespace bochner
