#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/explain/explanation.h"
#include "core/views/tab.h"
#include "core/views/workspace_contents.h"

namespace bochner {

struct Overview;

/// A workspace's figures by name, with no window. Each tab lists its own, and what a figure needs
/// is computed when it is first asked for.
class FigureCatalogue {
 public:
  struct Options {
    /// If not empty, the settings that sweep figures vary, in place of their usual ones.
    std::vector<SweepAxis> axes{};
    /// Whether to offer figures that run a new sweep. If not, only the workspace's own sweep is
    /// shown.
    bool sweeps = true;
    /// Fits that would take longer are left out. With no limit, a method that cannot run is an
    /// error.
    TimeLimit timeLimit{};
    /// An Overview that has already been computed, to reuse; or null.
    std::shared_ptr<const Overview> overview{};
    /// If set, this is called with each result that a figure is made from.
    std::function<void(const AnalysisResult&)> onResult{};
  };

  /// Prepares the data, and so throws as Stages::prepare() does.
  FigureCatalogue(WorkspaceContents contents, Options options, const Execution& execution);
  FigureCatalogue(const FigureCatalogue&) = delete;
  FigureCatalogue& operator=(const FigureCatalogue&) = delete;

  /// The names of the figures that apply to this data and these methods.
  std::vector<std::string> names() const;
  /// Computes the figures with this name. Throws SettingsError, listing names(), if it is not one
  /// of them. The sheet is empty if its fits were left out by the time limit.
  NamedSheet namedSheet(const std::string& name);

  // The remaining functions are for the tabs to list their figures with.

  /// A whole row of a page, or one figure of that row.
  struct Part {
    const char* name;
    std::size_t row = 0;
    std::optional<std::size_t> column{};
  };

  void add(const std::string& name, const std::function<NamedSheet()>& build);
  /// Adds a sheet whose caption is the settings.
  void addSheet(const std::string& name, const std::function<Sheet()>& build);
  /// Adds the whole sheet that `request`'s tab draws under `name`, and each of `parts` under its
  /// own name.
  void addPage(const std::string& name, const TabRequest& request,
               const std::vector<Part>& parts = {});

  const WorkspaceContents& contents() const { return contents_; }
  const Options& options() const { return options_; }
  const Setup& setup() const { return setup_; }
  bool hasTarget() const { return !setup_.data->outcome().name.empty(); }
  Stages& stages() { return stages_; }
  const Execution& execution() const { return execution_; }
  TabRequest requestFor(const Tab& tab) const;
  ExplainRequest explainRequest() const;
  /// Passes a result to Options::onResult. If there is no time limit and a method was refused, it
  /// throws SettingsError instead.
  void check(const AnalysisResult& result) const;
  template <class Result>
  Result checked(Result result) const {
    check(result);
    return result;
  }

 private:
  WorkspaceContents contents_;
  Options options_;
  Execution execution_;
  Stages stages_;
  Setup setup_;
  std::vector<std::pair<std::string, std::function<NamedSheet()>>> entries_;
};

/// A function that calls `make` the first time, and returns the same result ever after.
template <class Make>
auto computedOnce(const Make& make) {
  using Result = decltype(make());
  return [make, kept = std::make_shared<std::optional<Result>>()]() -> const Result& {
    if (!*kept) kept->emplace(make());
    return **kept;
  };
}

}  // namespace bochner
