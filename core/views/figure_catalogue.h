#pragma once

#include <map>

#include "core/figures/pins.h"
#include "core/figures/sweep_table.h"
#include "core/views/view.h"
#include "core/training/engine.h"

namespace bochner {

/// All of a user's work: what a workspace file holds.
struct WorkspaceContents {
  Document document = Document::opening();
  View view{};
  std::vector<Pin> pins{};
  std::vector<std::size_t> chosenPins{};
  std::optional<KeptSweep> sweep{};
};

/// What the engine is asked for while a view is in sight.
Request requestFor(const Document& document, const View& view);

/// A workspace's figures by name, with no window. What they need is computed when first asked for.
class FigureCatalogue {
 public:
  struct Options {
    std::vector<SweepAxis> axes{};     ///< For the sweeps, in place of their usual ones.
    bool sweeps = true;                ///< Otherwise only the workspace's own sweep is shown.
    std::optional<double> patience{};  ///< Longer fits are left out.
    std::shared_ptr<const RunResult> overview{};  ///< If it is at hand.
  };

  /// Prepares the data, and so may throw as the engine does.
  FigureCatalogue(WorkspaceContents contents, Options options, const Execution& execution);
  FigureCatalogue(const FigureCatalogue&) = delete;
  FigureCatalogue& operator=(const FigureCatalogue&) = delete;

  const std::vector<std::string>& notes() const { return prepared_.data->notes; }

  /// Of the figures that apply to this data and these methods.
  std::vector<std::string> names() const;

  /// Throws SettingsError, listing the names, for any other. The sheet is empty if its fits are
  /// left out.
  NamedSheet namedSheet(const std::string& name);

 private:
  using Row = std::vector<Figure>;

  void add(const std::string& name, const std::function<Sheet()>& build);
  void addOverview();
  void addSweeps();
  void addScale();
  void addKernelPages();
  void addUnlabelledPages();
  /// Adds a page, and then some of its parts: a whole row, or a figure of it.
  struct Part {
    const char* name;
    std::size_t row = 0;
    std::optional<std::size_t> column{};
  };
  void addPage(const std::string& name, const View& view, const std::vector<Part>& parts);
  RunResult runChecked(const Request& request);
  const RunResult& run(Request::Goal goal);
  Row maps(MapStyle style, const Method* only = nullptr);
  Row uncertaintyMaps();
  NamedSheet sweepExhibit(const std::vector<AxisChoice>& plan, std::optional<Measure> measure);

  WorkspaceContents contents_;
  Options options_;
  Execution execution_;
  Engine engine_;
  RunResult prepared_;
  std::map<Request::Goal, RunResult> runs_;
  std::vector<std::pair<std::string, std::function<NamedSheet()>>> entries_;
};

}  // namespace bochner
