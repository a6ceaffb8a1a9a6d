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
    std::vector<SweepAxis> axes{};  ///< The sweeps use these in place of their usual ones.
    bool sweeps = true;             ///< Otherwise only the workspace's own sweep is shown.
    /// Longer fits are left out. With no limit, a method that cannot run is an error.
    TimeLimit timeLimit{};
    std::shared_ptr<const Overview> overview{};  ///< It is used if it is at hand.
    std::function<void(const AnalysisResult&)>
        onResult{};  ///< It sees each result that a figure is made from.
  };

  /// Prepares the data, and so throws as Stages::prepare() does.
  FigureCatalogue(WorkspaceContents contents, Options options, const Execution& execution);
  FigureCatalogue(const FigureCatalogue&) = delete;
  FigureCatalogue& operator=(const FigureCatalogue&) = delete;

  /// The names of the figures that apply to this data and these methods.
  std::vector<std::string> names() const;
  /// Throws SettingsError, listing the names, for any other. The sheet is empty if its fits are
  /// left out.
  NamedSheet namedSheet(const std::string& name);

  // The rest is for the tabs.

  /// A whole row of a page, or one figure of that row.
  struct Part {
    const char* name;
    std::size_t row = 0;
    std::optional<std::size_t> column{};
  };

  void add(const std::string& name, const std::function<NamedSheet()>& build);
  /// Adds a sheet whose caption is the settings.
  void addSheet(const std::string& name, const std::function<Sheet()>& build);
  /// Adds a tab's sheet for that request, and then some of its parts.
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
  /// Throws if there is no time limit and a method is refused.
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
