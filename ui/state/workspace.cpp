#include "ui/state/workspace.h"

#include <QScopedValueRollback>
#include <QUndoCommand>
#include <utility>

#include "core/base/errors.h"
#include "core/data/sketch.h"
#include "core/io/cells/import_options.h"
#include "core/io/files/qt_text.h"
#include "core/settings/validation.h"

namespace bochner {

namespace {

bool isSameFile(const DataSource& a, const DataSource& b) {
  return a.import() && b.import() && a.import()->data.path == b.import()->data.path &&
         a.import()->data.bytes == b.import()->data.bytes;
}

/// For the same file and target with other inputs: each column keeps its factor, and a new one gets
/// the largest.
InputScales carriedOver(const InputScales& scales, const Dataset& from, const Dataset& to) {
  if (scales.factors.size() != from.inputs.size() || from.target.name != to.target.name)
    return {.toBeLearned = scales.toBeLearned && to.hasTarget()};
  std::map<std::string, double> byName;
  for (std::size_t j = 0; j < from.inputs.size(); ++j)
    byName[from.inputs[j].name] = scales.factors[j];
  const double largest = *std::max_element(scales.factors.begin(), scales.factors.end());
  std::vector<double> factors(to.inputs.size());
  std::transform(to.inputs.begin(), to.inputs.end(), factors.begin(), [&](const Column& column) {
    return byName.try_emplace(column.name, largest).first->second;
  });
  return std::count(factors.begin(), factors.end(), 0) < std::ssize(factors)
             ? InputScales{factors, false, scales.wereLearned}
             : InputScales();
}

}  // namespace

void Workspace::edit(const QString& description, const std::function<void(Settings&)>& change) {
  Document changed = document_;
  try {
    change(changed.settings);
    throwIfAny(rangeProblems(changed.settings));
  } catch (const SettingsError& error) {
    return setProblem(toQt(error.what()));
  }
  // A threshold is for one class, and a metric for one kind of target.
  const DataSettings& data = changed.settings.data;
  if (data.positive != settings().data.positive) changed.settings.judging.threshold.reset();
  if (data.task != settings().data.task &&
      data.task != (result_ ? result_->settings.data.task : std::nullopt))
    changed.settings.judging = {};
  push(description, std::move(changed));
}

void Workspace::setSource(const DataSource& source, std::optional<Task> task,
                          std::optional<std::string> positive, const QString& description) {
  if (source == document_.source) return;
  Document changed{source, document_.settings};
  if (isSameFile(source, document_.source)) {
    InputScales& scales = changed.settings.data.inputScales;
    scales = carriedOver(scales, *document_.source.dataset(), *source.dataset());
  } else {
    changed.settings.resetFor(source);
  }
  changed.settings.adaptTo(source);
  changed.settings.data.task = task;
  changed.settings.data.positive = std::move(positive);

  if (source.dataset() && !source.dataset()->hasTarget()) {
    setPages(view_.kernel, view_.unlabelled == LearningMode::SemiSupervised
                               ? LearningMode::Components
                               : view_.unlabelled);
    if (tab().needsTarget) setTab(kUnlabelledTab);
  }
  push(description, std::move(changed));
}

void Workspace::setSketch(const QString& description, const Sketch& sketch) {
  if (document_.source.sketch() && *document_.source.sketch() == sketch) return;
  Document changed{{std::make_shared<const Sketch>(sketch), document_.source.testDataset},
                   document_.settings};
  changed.settings.data.task.reset();
  changed.settings.data.positive.reset();
  const auto earlier = document_.source.sketch();
  if (sketch.origin().rows == 0 && (!earlier || earlier->origin().rows > 0))
    changed.settings.data.testFraction = 0;  // Only drawn points are left.
  const QScopedValueRollback drawing(drawingOnData_, true);
  // A sketch has no traits to choose its split by, so a series keeps its own as a setting.
  if (const DataSettings used = withSplitChosen(changed.settings.data, document_.source);
      used.split == SplitKind::Last)
    changed.settings.data = used;
  push(description, std::move(changed));
}

void Workspace::push(const QString& description, Document changed) {
  if (changed != document_)
    history_.push({description, document_, std::move(changed)},
                  inGesture_ ? std::optional(gesture_) : std::nullopt);
}

void Workspace::setDocument(const Document& document) {
  const auto sketch = document.source.sketch();
  const bool sameSheet = sketch && document_.source.sketch() &&
                         sketch->frame() == document_.source.sketch()->frame() &&
                         sketch->columns() == document_.source.sketch()->columns();
  const bool otherSheet = document.source != document_.source && !sameSheet;
  if (otherSheet) {
    view_.maps = {.uncertainty = view_.maps.uncertainty, .samples = view_.maps.samples};
    view_.kernel.probe.reset();
    view_.explain = {view_.explain.page};
  }
  // Principal components, and a one-input plot's height, change their meaning with these.
  if (document.settings.data != document_.settings.data) view_.maps.window.reset();
  if (document.source != document_.source || document.settings.data != document_.settings.data ||
      document.settings.generated != document_.settings.generated)
    chosenRow_.reset();
  document_ = document;
  setProblem({});
  if (otherSheet && !drawingOnData_) {
    result_.reset();
    answered_ = {};
    emit dataReplaced();
    emit resultChanged();
  }
  emit documentChanged();
}

void Workspace::reset(const Document& document, const View& view) {
  undoStack().clear();
  setDocument(document);
  setView(view);
}

void Workspace::setView(const View& view) {
  setMaps(view.maps);
  setSweepPlan(view.sweepPlan);
  changeAppearance([&](Appearance& appearance) { appearance = view.appearance; });
  setPages(view.kernel, view.unlabelled);
  changeExplained([&](ExplainView& explain) { explain = view.explain; });
  showDescent(view.descent);
  setTab(*view.tab);
}

void Workspace::showDescent(bool shown) {
  if (std::exchange(view_.descent, shown) != shown) emit pageChanged();
}

void Workspace::changeExplained(const std::function<void(ExplainView&)>& change) {
  const ExplainView before = view_.explain;
  change(view_.explain);
  if (view_.explain != before) emit pageChanged();
}

void Workspace::setPages(const KernelView& kernel, LearningMode unlabelled) {
  if (kernel == view_.kernel && unlabelled == view_.unlabelled) return;
  view_.kernel = kernel;
  view_.unlabelled = unlabelled;
  emit pageChanged();
}

void Workspace::showWhole(Slice slice) {
  MapSettings maps = view_.maps;
  maps.slice = slice;
  maps.window.reset();
  setMaps(maps);
}

void Workspace::beginGesture() {
  inGesture_ = true;
  ++gesture_;
}

void Workspace::endGesture() {
  if (std::exchange(inGesture_, false)) emit gestureEnded();
}

void Workspace::setMaps(const MapSettings& maps) {
  if (maps == view_.maps) return;
  view_.maps = maps;
  emit mapsChanged();
}

void Workspace::setSweepPlan(const std::vector<AxisChoice>& plan) {
  if (std::exchange(view_.sweepPlan, plan) != plan) emit sweepPlanChanged();
}

void Workspace::setTab(const Tab& tab) {
  if (std::exchange(view_.tab, &tab) != &tab) emit tabChanged();
}

void Workspace::changeAppearance(const std::function<void(Appearance&)>& change) {
  const Appearance before = view_.appearance;
  const TabRequest asked = request();
  change(view_.appearance);
  if (view_.appearance != before) emit appearanceChanged();
  if (request() != asked) emit pageChanged();
}

void Workspace::chooseRow(std::optional<RowPlace> row) {
  if (std::exchange(chosenRow_, row) != row) emit rowChosen();
}

void Workspace::setResult(SharedResult result, const TabRequest& answered) {
  result_ = std::move(result);
  answered_ = answered;
  emit resultChanged();
}

void Workspace::setProblem(const QString& problem) {
  if (problem.isEmpty() && problem_.isEmpty()) return;
  problem_ = problem;
  emit problemChanged();
}

}  // namespace bochner
