#pragma once

#include "core/views/plot.h"

namespace bochner {

enum class Tab { Fit, Kernel, Compare, Data };
constexpr std::array<std::string_view, 4> kTabNames{"Fit", "Kernel", "Compare", "Data"};

/// A list of plots with a name, under one of the window's tabs.
struct Page {
  std::string_view id;
  Tab tab = Tab::Fit;
  std::string_view name;
  std::string_view section;  ///< The heading in docs/window.md that describes it.
  PlotList plots;
  /// If set, the page is offered only where this holds, even if some of its plots apply.
  bool (*isUseful)(const Subject&) = nullptr;
};

std::span<const Page> allPages();

/// Null if there is no such page.
const Page* findPage(std::string_view id);

/// For an id that the program itself knows. Throws std::logic_error if there is no such page.
const Page& pageOf(std::string_view id);

/// The first page that has the plot, or else the first page of all.
const Page& homeOf(const Plot& plot);

/// The page's plots as the view has them, whether or not they apply.
const PlotList& listOf(const Page& page, const View& view);

/// Those of the page's plots that apply.
PlotList plotsOn(const Page& page, const View& view, const Subject& subject);

bool isOffered(const Page& page, const View& view, const Subject& subject);

/// The view's page or, if none of its plots applies, the nearest page that is offered.
const Page& pageInSight(const View& view, const Subject& subject);

/// The plots of pageInSight(), or only the one that is enlarged.
PlotList plotsInSight(const View& view, const Subject& subject);

/// A request for each analysis that the plots need, in the order in which to run them. The first
/// is always that of analyses::kPreparation.
std::vector<AnalysisRequest> requestsOf(const PlotList& plots, const Document& document,
                                        const View& view);

}  // namespace bochner
