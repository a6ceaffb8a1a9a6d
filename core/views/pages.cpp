#include "core/views/pages.h"

#include <stdexcept>

#include "core/views/plot_table.h"

namespace bochner {
namespace {

PlotList plotsWithIds(std::initializer_list<std::string_view> ids) {
  PlotList plots;
  for (const std::string_view id : ids) {
    if (plots.emplace_back(findPlot(id)) == nullptr)
      throw std::logic_error("No plot is " + std::string(id));
  }
  return plots;
}

}  // namespace

std::span<const Page> allPages() {
  static const std::vector<Page> pages{
      {"overview", Tab::Fit, "Fit", "See a fit",
       plotsWithIds({"maps", "test-predictions", "picture", "kernel-error", "test-error", "time"})},
      {"forecast", Tab::Fit, "Forecast", "Model your own table", plotsWithIds({"forecast"})},
      {"margins", Tab::Fit, "Margins", "Change the loss", plotsWithIds({"maps", "losses"}),
       [](const Subject& subject) {
         return findPlot("losses")->applies(subject) &&
                (subject.settings.fitting.loss != Loss::Squared ||
                 subject.settings.uses(methodOf(kSvm)));
       }},
      {"descent", Tab::Fit, "Descent", "Watch it train",
       plotsWithIds({"maps", "frozen-maps", "training-curves", "frequency-paths", "neuron-lines"}),
       [](const Subject& subject) { return findPlot("training-curves")->applies(subject); }},
      {"kernel", Tab::Kernel, "Shape", "Look inside the kernel",
       plotsWithIds({"kernel-profile", "kernel-spectrum", "kernel-pitches", "kernel-around"})},
      {"kernel-lift", Tab::Kernel, "Lift", "Look inside the kernel",
       plotsWithIds({"lift", "map-exact"}),
       [](const Subject& subject) { return findPlot("lift")->applies(subject); }},
      {"kernel-network", Tab::Kernel, "Network", "Look inside the kernel",
       plotsWithIds({"network", "neuron-lines"})},
      {"kernel-draws", Tab::Kernel, "Single draws", "Look inside the kernel",
       plotsWithIds({"single-draws", "profile-so-far", "sum-of-draws"})},
      {"kernel-matrices", Tab::Kernel, "Matrices", "Look inside the kernel",
       plotsWithIds({"gram-matrices", "gram-errors", "kernel-eigenvalues"})},
      {"kernel-bounds", Tab::Kernel, "Bounds", "Look inside the kernel",
       plotsWithIds({"kernel-largest-error", "error-tails"})},
      {"kernel-design", Tab::Kernel, "Design", "Design a kernel",
       plotsWithIds({"spectrum-editor", "designed-kernel", "designed-fit", "designed-prior"})},
      {"terms", Tab::Kernel, "Terms", "Design a kernel", plotsWithIds({"terms"}),
       [](const Subject& subject) { return subject.settings.kernel.isSum(); }},
      {"evidence", Tab::Kernel, "Evidence", "Design a kernel", plotsWithIds({"evidence"})},
      {"values", Tab::Compare, "Side by side", "Choose a setting by eye",
       plotsWithIds({"value-fits", "value-errors"})},
      {"sweep", Tab::Compare, "Sweep", "Sweep and tune", plotsWithIds({"compare", "maps"})},
      {"pins", Tab::Compare, "Pinned runs", "Keep runs to compare",
       plotsWithIds({"pinned-maps", "pin-table", "pins-trade-off"})},
      {"leaderboard", Tab::Compare, "Best model", "Model your own table",
       plotsWithIds({"leaderboard"})},
      {"scale", Tab::Compare, "More rows", "See how it scales",
       plotsWithIds({"scale-time", "scale-memory", "scale-error", "scale-trade-off"})},
      {"double-descent", Tab::Compare, "More columns", "See how it scales",
       plotsWithIds({"descent-errors", "descent-weights", "maps"}),
       [](const Subject& subject) { return findPlot("descent-errors")->applies(subject); }},
      {"data", Tab::Data, "Columns", "Model your own table", plotsWithIds({"data"})},
      {"rows", Tab::Data, "Rows", "Explain a model", plotsWithIds({"rows"})},
      {"inputs", Tab::Data, "Inputs", "Explain a model", plotsWithIds({"importance", "effect"})},
      {"learned", Tab::Data, "Learned", "Explain a model", plotsWithIds({"learned-scaling"})},
      {"errors", Tab::Data, "Errors", "Explain a model", plotsWithIds({"residuals", "measures"})},
      {"threshold", Tab::Data, "Threshold", "Explain a model",
       plotsWithIds({"roc", "precision-recall", "calibration", "threshold-map", "confusion"})},
      {"components", Tab::Data, "Components", "Learn without labels",
       plotsWithIds({"embedding", "component-maps"})},
      {"clusters", Tab::Data, "Clusters", "Learn without labels", plotsWithIds({"clusters"})},
      {"semi-supervised", Tab::Data, "Few labels", "Learn without labels",
       plotsWithIds({"labels-alone", "with-graph"})}};
  return pages;
}

const Page& firstPage() {
  return allPages()[0];
}

const Page* findPage(std::string_view id) {
  const auto found = std::ranges::find(allPages(), id, &Page::id);
  return found != allPages().end() ? &*found : nullptr;
}

const Page& pageOf(std::string_view id) {
  if (const Page* page = findPage(id)) return *page;
  throw std::logic_error("No page is " + std::string(id));
}

const Page& homeOf(const Plot& plot) {
  const auto found = std::ranges::find_if(allPages(), [&](const Page& page) {
    // A page that is not always offered is the home only of the plot that it is about.
    return page.isUseful != nullptr ? page.plots[0] == &plot
                                    : std::ranges::count(page.plots, &plot) > 0;
  });
  return found != allPages().end() ? *found : firstPage();
}

const PlotList& listOf(const Page& page, const View& view) {
  const auto changed = view.changedPages.find(&page);
  return changed != view.changedPages.end() ? changed->second : page.plots;
}

PlotList plotsOn(const Page& page, const View& view, const Subject& subject) {
  PlotList plots = listOf(page, view);
  std::erase_if(plots, [&](const Plot* plot) { return !plot->applies(subject); });
  return plots;
}

bool isOffered(const Page& page, const View& view, const Subject& subject) {
  return !plotsOn(page, view, subject).empty() &&
         (page.isUseful == nullptr || page.isUseful(subject) || &page == view.page);
}

const Page& pageInSight(const View& view, const Subject& subject) {
  if (isOffered(*view.page, view, subject)) return *view.page;
  // Data without a target is best seen by its components, and the columns can always be shown.
  std::vector<const Page*> nearest;
  for (const Page& page : allPages()) {
    if (page.tab == view.page->tab) nearest.push_back(&page);
  }
  nearest.insert(nearest.end(), {&firstPage(), &pageOf("components")});
  const auto found = std::ranges::find_if(
      nearest, [&](const Page* page) { return isOffered(*page, view, subject); });
  return found != nearest.end() ? **found : pageOf("data");
}

PlotList plotsInSight(const View& view, const Subject& subject) {
  const PlotList plots = plotsOn(pageInSight(view, subject), view, subject);
  return view.enlarged && std::ranges::count(plots, view.enlarged->plot) > 0
             ? PlotList{view.enlarged->plot}
             : plots;
}

std::vector<AnalysisRequest> requestsOf(const PlotList& plots, const Document& document,
                                        const View& view) {
  std::vector<const Analysis*> needed{&analyses::kPreparation};
  for (const Plot* plot : plots) {
    for (const Analysis* analysis : plot->needs) {
      if (analysis != nullptr && std::ranges::count(needed, analysis) == 0)
        needed.push_back(analysis);
    }
  }
  std::ranges::stable_sort(needed, {}, &Analysis::pace);
  std::vector<AnalysisRequest> requests;
  requests.reserve(needed.size());
  for (const Analysis* analysis : needed) requests.push_back(analysis->requestFor(document, view));
  return requests;
}

}  // namespace bochner
