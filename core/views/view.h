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

  bool inHand = false;  ///< Otherwise the pointer pans.
  Tool tool = Tool::Spray;
  int label = 0;  ///< The position of the class that it draws.

  bool operator==(const Pen&) const = default;
};

struct CompareView {
  enum class Page { Sweep, Pins, Leaderboard };

  Page page = Page::Sweep;
  std::optional<Measure> measure = Measure::Validation;  ///< Absent: decision maps.
  const Method* mapped = nullptr;  ///< If it is set, only this method's maps are shown.

  bool operator==(const CompareView&) const = default;
};

/// How results are shown. Changing it trains nothing anew.
struct Appearance {
  MapStyle maps;
  const Method* inspected = nullptr;  ///< Whose predictions are plotted; null for the first.
  bool dark = false;
  Pen pen;
  CompareView compare;
  bool rows = false;  ///< Whether the Data tab shows its rows, in place of its columns.

  bool operator==(const Appearance&) const = default;
};

/// What is looked at, as against what is learned. It is saved, but not undone.
struct View {
  const Tab* tab = &kOverviewTab;
  MapSettings maps{};
  std::vector<AxisChoice> sweepPlan{{&fields::kLengthScale}, {&fields::kLambda}};
  Appearance appearance{};
  KernelView kernel{};
  LearningMode unlabelled = LearningMode::Components;  ///< The page of the tab without labels.

  ExplainView explain{};
  bool descent = false;  ///< Whether the Scale tab adds columns, in place of rows.

  /// What the tab in sight asks for.
  TabRequest requestFor(const Document& document) const {
    return {tab,        document,
            maps,       kernel,
            unlabelled, tab == &kDataTab || tab == &kExplainTab ? appearance.inspected : nullptr,
            explain,    descent};
  }

  bool operator==(const View&) const = default;
};

}  // namespace bochner
