#pragma once

#include "core/figures/pins.h"
#include "core/views/analyses.h"

namespace bochner {

/// What decides whether a plot applies.
struct Subject {
  /// `data` is the document's prepared data. While that is null, its shape is guessed.
  Subject(const Document& document, const PreparedData* data);

  bool isRegression() const { return hasTarget && task == Task::Regression; }
  bool hasRidge() const {
    return settings.fitting.isRidge() &&
           std::ranges::any_of(settings.methods, &Method::takesLambda);
  }
  /// Whether some method has random features of this kernel.
  bool drawsFeatures() const;

  const Settings& settings;
  bool hasTarget = true;
  bool tested = true;  ///< Whether it has a target and test rows.
  bool picture = false;
  bool series = false;  ///< Whether the test rows are the latest ones.
  Task task = Task::Classification;
  Index inputs = 2;  ///< A date that is the only column counts as one, with all its calendar.
  Index classes = 2;
};

/// What only the window has. Plots that are made without a window get the defaults.
struct WindowState {
  bool open = false;
  const DecisionMaps* trace = nullptr;  ///< The fits from before the slider in hand was moved.
  std::optional<RowPlace> chosenRow{};
  bool drawing = false;
};

/// All that a plot's figures are made from.
struct PlotInput {
  /// The result of one of the plot's analyses. Only the first is sure to be there, unless the plot
  /// `drawsAtOnce`.
  template <class Result>
  const Result* find(std::size_t position = 0) const {
    return dynamic_cast<const Result*>(results.at(position).get());
  }
  template <class Result>
  const Result& as() const {
    return dynamic_cast<const Result&>(*results[0]);
  }

  const Document& document;
  const View& view;
  std::array<SharedResult, 2> results{};
  std::span<const Pin> pins{};
  std::span<const std::size_t> chosenPins{};
  const SweepTable* sweep = nullptr;  ///< The workspace's own sweep, if it has one of this data.
  WindowState window{};
};

/// The place of one of a plot's figures.
struct Pane {
  /// While this is absent, the figure is still being computed, and the last picture stays.
  std::optional<Figure> figure{};
  std::string name{};  ///< If it is empty, the pane is known by the plot's id and its position.
};

using Panes = std::vector<Pane>;

Panes panesOf(std::vector<Figure> figures);
inline Panes paneOf(std::optional<Figure> figure) {
  return {{std::move(figure)}};
}

/// The answer to "What is this?". Each part is plain text.
struct PlotHelp {
  std::string_view shows;
  std::string_view reading;
  std::string_view formula;
  std::string_view tryThis;
};

/// A control that stands above the plots while a plot that needs it is in sight.
enum class Control {
  ValuePlan,
  SweepPlan,
  SweepMeasure,
  Advice,
  Slice,
  Pen,
  NextDraw,
  Rise,
  Descent,
  Method,
  Metric,
  Class,
  Column,
  SecondColumn,
  Threshold,
  Components,
  Clusters,
  FewLabels,
  Reproduce
};

/// What the pointer and the keys do on a plot, beside reading it out.
enum class Pointer {
  Reads,
  Map,
  Lift,
  Probe,
  Spectrum,
  Importance,
  Roc,
  PrecisionRecall,
  Calibration
};

/// A table, which the window shows in place of a plot's figures.
enum class Panel { Columns, Rows, Measures, Pins, Leaderboard };

/// A plot: the unit that the window, lessons, Present, exports and `bochner plot` all show lists
/// of. It may have several figures, such as one for each method.
struct Plot {
  /// What a plot shows beside the results of its analyses, and so must be redrawn for.
  enum class Follows { Results, Drawing, Pins, Sweep };

  std::string id;
  std::string title;
  PlotHelp help;
  std::function<bool(const Subject&)> applies;
  std::array<const Analysis*, 2> needs{};  ///< Either may be null.
  /// It is null for a table that has no figure.
  std::function<Panes(const PlotInput&)> draw{};
  std::vector<Control> controls{};
  Pointer pointer = Pointer::Reads;
  Follows follows = Follows::Results;
  std::optional<Panel> panel{};
  bool drawsAtOnce = false;  ///< Whether it has something to show before its first result.
};

/// Whether the plot keeps up with a setting that moves, and is worth a frame for each value.
bool canBeAnimated(const Plot* plot);

/// The tests that most plots use for `applies`.
namespace when {

inline bool always(const Subject& /*subject*/) {
  return true;
}
inline bool hasTarget(const Subject& subject) {
  return subject.hasTarget;
}
inline bool tested(const Subject& subject) {
  return subject.tested;
}
inline bool drawsFeatures(const Subject& subject) {
  return subject.drawsFeatures();
}
inline bool fitsRidge(const Subject& subject) {
  return subject.hasTarget && subject.hasRidge();
}

}  // namespace when

}  // namespace bochner
