#include "core/views/figure_catalogue.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/experiments/value_comparison.h"
#include "core/figures/captions.h"
#include "core/figures/layout.h"
#include "core/views/pages.h"
#include "core/views/plot_table.h"

namespace bochner {

FigureCatalogue::FigureCatalogue(WorkspaceContents contents, Options options, Stages& stages,
                                 const Execution& execution)
    : contents_(std::move(contents)),
      options_(std::move(options)),
      stages_(stages),
      execution_(execution.withThreads(contents_.document.settings.threadCount())) {
  resultOf(analyses::kPreparation);
}

bool FigureCatalogue::hasFigures(const Plot& plot) const {
  if (!plot.draw || !plot.applies({contents_.document, setup().data.get()})) return false;
  if (plot.follows == Plot::Follows::Pins) return !contents_.pins.empty();
  if (plot.follows == Plot::Follows::Sweep) return options_.sweeps || contents_.sweep;
  return options_.sweeps || plot.needs[0] == nullptr || !plot.needs[0]->sweeps;
}

std::vector<std::string> FigureCatalogue::names() const {
  std::vector<std::string> all;
  for (const Page& page : allPages()) {
    if (findPlot(page.id) == nullptr && hasFigures(*page.plots[0]) &&
        isOffered(page, {}, {contents_.document, setup().data.get()}))
      all.emplace_back(page.id);
  }
  for (const Plot& plot : allPlots()) {
    if (hasFigures(plot)) all.push_back(plot.id);
  }
  return all;
}

NamedSheet FigureCatalogue::namedSheet(const std::string& names) {
  PlotList plots;
  for (const std::string_view name : split(names, ',')) {
    PlotList named = plotsNamed(trimmed(name));
    std::erase_if(named, [this](const Plot* plot) { return !hasFigures(*plot); });
    if (named.empty())
      throw SettingsError(
          "There is no figure " + inQuotes(name) +
          " for this data and these methods. There are: " + join(this->names(), ", ") + ".");
    std::ranges::copy_if(named, std::back_inserter(plots),
                         [&](const Plot* plot) { return std::ranges::count(plots, plot) == 0; });
  }
  NamedSheet made = sheetOf(plots);
  made.name = names;
  return made;
}

NamedSheet FigureCatalogue::sheetOf(const PlotList& plots) {
  constexpr double kSlideShape = 1.6;
  std::vector<std::vector<Figure>> figures;
  std::vector<SharedResult> shown;
  const SweepTable* sweep = nullptr;
  for (const Plot* plot : plots) {
    if (!hasFigures(*plot)) continue;
    figures.push_back(figuresOf(*plot));
    if (plot->follows == Plot::Follows::Sweep) sweep = sweepTable();
    if (results_.contains(plot->needs[0])) shown.push_back(results_.at(plot->needs[0]));
  }
  const bool pinned = std::ranges::count(plots, Plot::Follows::Pins, &Plot::follows) > 0;
  return {{}, arranged(figures, kSlideShape), pinned ? "" : captionOf(setup(), shown, sweep)};
}

const SharedResult& FigureCatalogue::resultOf(const Analysis& analysis) {
  if (const auto known = results_.find(&analysis); known != results_.end()) return known->second;
  const TimeLimit limit = options_.timeLimits ? TimeLimit(analysis.timeLimit) : std::nullopt;
  const SharedResult result = analysis.run(analysis.requestFor(contents_.document, contents_.view),
                                           {stages_, execution_, limit});
  if (!options_.timeLimits && !result->refusals.empty())
    throw SettingsError(result->refusals[0].message);
  if (options_.onResult) options_.onResult(*result);
  return results_[&analysis] = result;
}

const SweepTable* FigureCatalogue::sweepTable() {
  if (contents_.sweep && contents_.view.givenAxes.empty()) return &contents_.sweep->table;
  const auto& table = dynamic_cast<const FinishedSweep&>(*resultOf(analyses::kPlannedSweep)).table;
  return table ? &*table : nullptr;
}

std::vector<Figure> FigureCatalogue::figuresOf(const Plot& plot) {
  PlotInput input{contents_.document, contents_.view, {}, contents_.pins, contents_.chosenPins};
  // Pinned runs keep their own maps, and the present run is set beside them only in the window.
  for (std::size_t k = 0; k < plot.needs.size() && plot.follows != Plot::Follows::Pins; ++k) {
    if (plot.needs.at(k) != nullptr) input.results.at(k) = resultOf(*plot.needs.at(k));
  }
  if (plot.follows == Plot::Follows::Sweep) input.sweep = sweepTable();
  std::vector<Figure> figures;
  for (Pane& pane : plot.draw(input)) {
    if (pane.figure) figures.push_back(std::move(*pane.figure));
  }
  return figures;
}

std::string captionOf(const Setup& setup, std::span<const SharedResult> results,
                      const SweepTable* sweep) {
  const SweepRequest* varied = sweep != nullptr ? &sweep->request() : nullptr;
  const Setup* shown = &setup;
  for (const SharedResult& result : results) {
    if (const auto* values = dynamic_cast<const ValueComparison*>(result.get()))
      varied = &values->sweep;
    if (const auto* own = dynamic_cast<const FinishedSweep*>(result.get());
        own != nullptr && own->table)
      varied = &own->table->request();
    if (result->rowUse != RowUse::Labelled) shown = result.get();
  }
  return varied != nullptr ? describeSettings(varied->source, varied->settings, varied->axes)
                           : describeSettings(*shown);
}

}  // namespace bochner
