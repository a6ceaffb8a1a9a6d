#pragma once

#include <optional>
#include <vector>

#include "core/analyses/map_settings.h"
#include "core/experiments/sweep_axis.h"
#include "core/figures/map_style.h"
#include "core/figures/measure.h"
#include "core/views/kernel_view.h"
#include "core/views/tab.h"

namespace bochner {

/// What the pointer does on a decision map.
struct Pen {
  enum class Tool { Point, Spray, Move, Erase };

  bool inHand = false;  ///< Whether the pointer draws. If not, it pans the map.
  Tool tool = Tool::Spray;
  int label = 0;  ///< The position of the class that it draws.

  bool operator==(const Pen&) const = default;
};

struct CompareView {
  enum class Page { Sweep, Pins, Leaderboard };

  Page page = Page::Sweep;
  /// What a sweep's plots show. If absent, they show decision maps.
  std::optional<Measure> measure = Measure::Validation;
  const Method* mapped = nullptr;  ///< If it is set, only this method's maps are shown.

  bool operator==(const CompareView&) const = default;
};

/// How results are shown. Changing it trains nothing anew.
struct Appearance {
  MapStyle maps;
  /// The method whose predictions are plotted; null for the first.
  const Method* inspected = nullptr;
  bool dark = false;
  Pen pen;
  CompareView compare;
  bool rows = false;  ///< Whether the Data tab shows its rows, in place of its columns.

  bool operator==(const Appearance&) const = default;
};

/// What the user is looking at, as opposed to the Document, which says what is learned. A view is
/// saved with the workspace, but undo does not restore it.
struct View {
  const Tab* tab = &kOverviewTab;
  MapSettings maps{};
  std::vector<AxisChoice> sweepPlan{{&fields::kLengthScale}, {&fields::kLambda}};
  Appearance appearance{};
  KernelView kernel{};
  /// Which page of the tab "Without labels" is shown.
  LearningMode unlabelled = LearningMode::Components;

  ExplainView explain{};
  /// Whether the Scale tab shows double descent, as features are added, instead of the costs as
  /// rows are added.
  bool descent = false;

  /// The request for the result that the visible tab needs.
  TabRequest requestFor(const Document& document) const {
    return {tab,        document,
            maps,       kernel,
            unlabelled, tab == &kDataTab || tab == &kExplainTab ? appearance.inspected : nullptr,
            explain,    descent};
  }

  bool operator==(const View&) const = default;
};

}  // namespace bochner
