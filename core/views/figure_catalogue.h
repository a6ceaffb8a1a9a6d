#pragma once

#include "core/views/plot.h"
#include "core/views/workspace_contents.h"

namespace bochner {

/// A workspace's plots, with no window. What a plot needs is computed when it is first asked for.
class FigureCatalogue {
 public:
  struct Options {
    /// Whether to offer plots that run a new sweep. If not, only the workspace's own is shown.
    bool sweeps = true;
    /// Whether long fits are left out, as in the window. If not, a method that cannot run is an
    /// error.
    bool timeLimits = false;
    /// If set, this is called with each result that a figure is made from.
    std::function<void(const AnalysisResult&)> onResult{};
  };

  /// Prepares the data, and so throws as Stages::prepare() does. `stages` must outlive this.
  FigureCatalogue(WorkspaceContents contents, Options options, Stages& stages,
                  const Execution& execution);

  const Setup& setup() const { return *results_.at(&analyses::kPreparation); }

  /// The names of the pages and plots that have figures for this data and these methods.
  std::vector<std::string> names() const;

  /// The figures of the pages and plots in a list of names, such as "maps,time". Throws
  /// SettingsError if a name is unknown, or has no figure for this data and these methods.
  NamedSheet namedSheet(const std::string& names);

  /// The plots' figures, laid out for a slide. It has none of a fit that was over its time limit.
  NamedSheet sheetOf(const PlotList& plots);

 private:
  bool hasFigures(const Plot& plot) const;
  const SharedResult& resultOf(const Analysis& analysis);
  const SweepTable* sweepTable();
  std::vector<Figure> figuresOf(const Plot& plot);

  WorkspaceContents contents_;
  Options options_;
  Stages& stages_;
  Execution execution_;
  std::map<const Analysis*, SharedResult> results_;
};

/// The settings that some figures were made with, as a caption. `results` are those that they show,
/// and `sweep` is the sweep that they show, if any.
std::string captionOf(const Setup& setup, std::span<const SharedResult> results,
                      const SweepTable* sweep);

}  // namespace bochner
