#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "core/analyses/analysis.h"
#include "core/analyses/map_settings.h"
#include "core/explain/explain_view.h"
#include "core/figures/figure.h"
#include "core/figures/map_style.h"
#include "core/settings/learning_mode.h"
#include "core/training/stages.h"
#include "core/views/kernel_view.h"

namespace bochner {

class FigureCatalogue;
struct Tab;

/// Everything that the result of a tab depends on. A result is stale if the window's present
/// request differs from the one that it answered.
struct TabRequest {
  const Tab* tab = nullptr;
  Document document;
  MapSettings maps{};
  KernelView kernel{};
  LearningMode unlabelled = LearningMode::Components;
  /// The method whose predictions the Data and Explain tabs show in detail; null for the first.
  const Method* predictor = nullptr;
  ExplainView explain{};
  bool descent = false;  ///< Whether the Scale tab shows double descent.

  bool operator==(const TabRequest&) const = default;
};

using SharedResult = std::shared_ptr<const AnalysisResult>;

/// What a tab's analysis runs with. None of it changes the numbers.
struct TabContext {
  Stages& stages;
  Execution execution;
  TimeLimit timeLimit{};
  SnapshotSink<SharedResult> onSnapshot{};

  /// `onSnapshot`, wrapped as the sink that an analysis with this type of result takes.
  template <class Result>
  SnapshotSink<Result> sink() const {
    if (!onSnapshot) return {};
    return [this](const Result& snapshot) { onSnapshot(std::make_shared<Result>(snapshot)); };
  }
};

/// The default Tab::frame, which runs the tab's analysis and returns its whole sheet.
NamedSheet wholeSheetFrame(const TabRequest& request, MapStyle style, const TabContext& context);

/// A tab of the window, described once for the window, saved views, lessons and `bochner plot`.
struct Tab {
  std::string_view id;
  std::string_view name;

  /// Runs the analysis that the tab shows. It is called while the tab is in sight.
  SharedResult (*analyse)(const TabRequest& request, const TabContext& context) = nullptr;
  /// Makes the plots of a result of `analyse`. It is null for a tab whose widget lays out its own.
  Sheet (*sheet)(const AnalysisResult& result) = nullptr;
  /// Adds the tab's figures to the catalogue. If it is null, the sheet is listed under the tab's
  /// id.
  void (*listFigures)(FigureCatalogue& catalogue) = nullptr;
  /// Makes one frame of Animate D, the animation in which the number of features grows. If it is
  /// null, the animation plays on the Overview instead.
  NamedSheet (*frame)(const TabRequest& request, MapStyle style,
                      const TabContext& context) = wholeSheetFrame;

  /// A fit that is predicted to take more seconds than this waits until the user presses Train.
  double timeLimit = 5;
  bool needsTarget = true;
};

extern const Tab kOverviewTab;
extern const Tab kKernelTab;
extern const Tab kCompareTab;
extern const Tab kScaleTab;
extern const Tab kUnlabelledTab;
extern const Tab kDataTab;
extern const Tab kExplainTab;

/// Every tab, in the order in which the window shows them.
inline constexpr std::array kTabs{&kOverviewTab,   &kKernelTab, &kCompareTab, &kScaleTab,
                                  &kUnlabelledTab, &kDataTab,   &kExplainTab};

}  // namespace bochner
