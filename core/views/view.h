#pragma once

#include <map>

#include "core/analyses/map_settings.h"
#include "core/experiments/sweep_axis.h"
#include "core/explain/explain_view.h"
#include "core/figures/lift.h"
#include "core/figures/map_style.h"
#include "core/figures/measure.h"

namespace bochner {

struct Page;
struct Plot;

using PlotList = std::vector<const Plot*>;

/// The page that the window opens on.
const Page& firstPage();

/// What the pointer does on a decision map.
struct Pen {
  enum class Tool { Point, Spray, Move, Erase };

  bool inHand = false;  ///< Whether the pointer draws. If not, it pans the map.
  Tool tool = Tool::Spray;
  int label = 0;  ///< The position of the class that it draws.

  bool operator==(const Pen&) const = default;
};

/// Where the plots of the kernel look.
struct KernelView {
  /// The point around which the kernel is drawn. If absent, it is the middle of the data.
  std::optional<Point> probe{};
  /// The draw that is shown alone, counted from 1. A number above D is taken as D.
  Index draw = 1;
  /// If set, the profile and spectrum have their axes as for this ℓ, so that they stay fixed.
  std::optional<double> frame{};

  bool operator==(const KernelView&) const = default;
};

struct CompareView {
  /// What a sweep's plots show. If absent, they show decision maps.
  std::optional<Measure> measure = Measure::Validation;
  const Method* mapped = nullptr;  ///< If it is set, only this method's maps are compared.

  bool operator==(const CompareView&) const = default;
};

/// How results are shown.
struct Appearance {
  MapStyle maps;
  /// The method whose predictions are shown in detail; null for the first.
  const Method* inspected = nullptr;
  bool dark = false;
  Pen pen;
  CompareView compare;

  bool operator==(const Appearance&) const = default;
};

/// A plot, or one of its figures, that fills the page for the moment.
struct Enlarged {
  const Plot* plot = nullptr;
  std::optional<std::size_t> figure{};

  bool operator==(const Enlarged&) const = default;
};

/// What the user is looking at, as opposed to the Document, which says what is learned. A view is
/// saved with the workspace, but undo does not restore it.
struct View {
  const Page* page = &firstPage();
  /// The plots of each page that the user, or a lesson, has changed.
  std::map<const Page*, PlotList> changedPages{};
  std::optional<Enlarged> enlarged{};  ///< This is not saved.
  MapSettings maps{};
  /// The setting whose slider was moved last. The curves of error run along it.
  const NumberField* inHand = &fields::kDraws;
  /// The one or two settings whose fits are shown side by side.
  std::vector<AxisChoice> valuePlan{{.setting = &fields::kLengthScale, .steps = 5}};
  std::vector<AxisChoice> sweepPlan{{&fields::kLengthScale}, {&fields::kLambda}};
  /// Values from the command line, which take the place of any plan. They are not saved.
  std::vector<SweepAxis> givenAxes{};
  Appearance appearance{};
  KernelView kernel{};
  LiftView lift{};
  ExplainView explain{};

  bool operator==(const View&) const = default;
};

}  // namespace bochner
