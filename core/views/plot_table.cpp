#include "core/views/plot_table.h"

#include <numeric>
#include <set>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/views/pages.h"

namespace bochner {
namespace {

/// The fewest insertions, deletions and replacements that turn `typed` into some part of `name`.
std::size_t editsToMatch(std::string_view typed, std::string_view name) {
  std::vector<std::size_t> edits(typed.size() + 1);
  std::iota(edits.begin(), edits.end(), 0);
  std::size_t fewest = typed.size();
  for (const char letter : name) {
    for (std::size_t i = 1, diagonal = 0; i < edits.size(); ++i) {
      const std::size_t replaced = diagonal + (typed[i - 1] == letter ? 0 : 1);
      diagonal = std::exchange(edits[i], std::min({replaced, edits[i] + 1, edits[i - 1] + 1}));
    }
    fewest = std::min(fewest, edits.back());
  }
  return fewest;
}

std::vector<std::string> nearestNames(std::string_view typed) {
  std::set<std::tuple<std::size_t, std::size_t, std::string>> ranked;
  const auto consider = [&](std::string_view name) {
    ranked.emplace(editsToMatch(typed.substr(0, 100), name), name.size(), name);
  };
  for (const Plot& plot : allPlots()) consider(plot.id);
  for (const Page& page : allPages()) consider(page.id);
  std::vector<std::string> names;
  for (auto next = ranked.begin(); names.size() < 3; ++next) names.push_back(std::get<2>(*next));
  return names;
}

}  // namespace

std::span<const Plot> allPlots() {
  static const std::vector<Plot> all = [] {
    std::vector<Plot> plots;
    for (const auto add :
         {addFitPlots, addTrainingPlots, addKernelPlots, addComparePlots, addDataPlots})
      add(plots);
    return plots;
  }();
  return all;
}

const Plot* findPlot(std::string_view id) {
  const auto found = std::ranges::find(allPlots(), id, &Plot::id);
  return found != allPlots().end() ? &*found : nullptr;
}

PlotList plotsNamed(std::string_view name) {
  if (const Plot* plot = findPlot(name)) return {plot};
  if (const Page* page = findPage(name)) return page->plots;
  throw SettingsError("There is no plot " + inQuotes(name) + ". The nearest names are " +
                      join(nearestNames(name), ", ") + ".");
}

}  // namespace bochner
