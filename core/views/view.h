#pragma once

#include "core/figures/map_style.h"
#include "core/figures/measure.h"
#include "core/settings/aim.h"
#include "core/analyses/kernel_view.h"
#include "core/analyses/map_settings.h"
#include "core/experiments/sweep_axis.h"

namespace bochner {

enum class Tab { Overview, Kernel, Compare, Scale, Unlabelled };
constexpr std::array<std::string_view, 5> kTabIds{"overview", "kernel", "compare", "scale",
                                                  "unlabelled"};

/// What the pointer does on a decision map.
struct Pen {
  enum class Tool { Point, Spray, Move, Erase };

  bool inHand = false;  ///< Otherwise the pointer pans.
  Tool tool = Tool::Spray;
  int label = 0;  ///< The position of the class that it draws.

  bool operator==(const Pen&) const = default;
};

struct CompareView {
  bool pins = false;                                     ///< In place of the sweep.
  std::optional<Measure> measure = Measure::Validation;  ///< Absent: decision maps.
  const Method* mapped = nullptr;  ///< If set, only its maps, which are then larger.

  bool operator==(const CompareView&) const = default;
};

/// How results are shown. Changing it trains nothing.
struct Appearance {
  MapStyle maps;
  const Method* inspected = nullptr;  ///< Whose predictions are plotted; null for the first.
  bool dark = false;
  Pen pen;
  CompareView compare;

  bool operator==(const Appearance&) const = default;
};

/// What is looked at, as against what is learned. It is saved, but not undone.
struct View {
  Tab tab = Tab::Overview;
  MapSettings maps{};
  std::vector<AxisChoice> sweepPlan{{&fields::kLengthScale}, {&fields::kLambda}};
  Appearance appearance{};
  KernelView kernel{};
  Aim::Kind unlabelled = Aim::Kind::Components;  ///< That tab's page.

  bool operator==(const View&) const = default;
};

}  // namespace bochner
