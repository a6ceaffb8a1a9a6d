#include "ui/state/workspace.h"

#include <QScopedValueRollback>
#include <QUndoCommand>
#include <deque>
#include <set>
#include <utility>

#include "core/base/errors.h"
#include "core/data/sketch.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/import_options.h"
#include "core/settings/validation.h"

namespace bochner {

namespace {

constexpr int kNeverMerges = -1;

struct UndoStep {
  QString description;
  Document before;
  Document after;
};

bool isSameFile(const DataSource& a, const DataSource& b) {
  return a.import && b.import && a.import->data.path == b.import->data.path &&
         a.import->data.bytes == b.import->data.bytes;
}

/// The kernel, the methods and D stay, as they are what a lecturer carries from one set to the
/// next.
void resetForNewData(Settings& settings, const DataSource& source) {
  const Settings defaults = Document::opening().settings;
  settings.data = defaults.data;
  for (const NumberField* field :
       {&fields::kLambda, &fields::kCost, &fields::kEpsilon, &fields::kExactRows})
    field->set(settings, field->get(defaults));
  settings.solver = defaults.solver;
  if (!source.sketch) return;
  // The fit should follow a few points that are put there on purpose.
  settings.data.testFraction = 0;
  settings.lambda = source.sketch->task() == Task::Regression ? 0.001 : 0.1;
}

}  // namespace

class Workspace::Change : public QUndoCommand {
 public:
  Change(Workspace& workspace, UndoStep step, int gesture)
      : QUndoCommand(step.description),
        workspace_(workspace),
        step_(std::move(step)),
        gesture_(gesture) {}

  const UndoStep& step() const { return step_; }
  void undo() override { workspace_.setDocument(step_.before); }
  void redo() override {
    if (!workspace_.rebuildingUndo_) workspace_.setDocument(step_.after);
  }
  int id() const override { return gesture_; }

  bool mergeWith(const QUndoCommand* later) override {
    if (later->text() != text()) return false;
    step_.after = static_cast<const Change*>(later)->step_.after;
    setObsolete(step_.after == step_.before);
    return true;
  }

 private:
  Workspace& workspace_;
  UndoStep step_;
  int gesture_;
};

void Workspace::edit(const QString& description, const std::function<void(Settings&)>& change) {
  Document changed = document_;
  try {
    change(changed.settings);
    throwIfAny(rangeProblems(changed.settings));
  } catch (const SettingsError& error) {
    return setProblem(toQt(error.what()));
  }
  push(description, std::move(changed));
}

void Workspace::setSource(const DataSource& source, std::optional<Task> task,
                          std::optional<std::string> positive) {
  if (source == document_.source) return;
  Document changed{source, document_.settings};
  if (!isSameFile(source, document_.source)) resetForNewData(changed.settings, source);
  changed.settings.generated.noise.reset();
  changed.settings.data.task = task;
  changed.settings.data.positive = std::move(positive);
  changed.settings.lengthScale.reset();
  if (source.everyRow) changed.settings.unlabelled.labelledFraction = 1;
  if (source.dataset && !source.dataset->hasTarget()) {
    setPages(view_.kernel, view_.unlabelled == LearningMode::SemiSupervised
                               ? LearningMode::Components
                               : view_.unlabelled);
    if (tab().needsTarget) setTab(kUnlabelledTab);
  }
  push(tr("Data"), std::move(changed));
}

void Workspace::setSketch(const QString& description, const Sketch& sketch) {
  if (document_.source.sketch && *document_.source.sketch == sketch) return;
  Document changed{
      {.testDataset = document_.source.testDataset, .sketch = std::make_shared<Sketch>(sketch)},
      document_.settings};
  changed.settings.data.task.reset();
  changed.settings.data.positive.reset();
  const auto& earlier = document_.source.sketch;
  if (sketch.origin().rows == 0 && (!earlier || earlier->origin().rows > 0))
    changed.settings.data.testFraction = 0;  // Only drawn points are left.
  const QScopedValueRollback drawing(drawingOnData_, true);
  push(description, std::move(changed));
}

void Workspace::push(const QString& description, Document changed) {
  if (changed == document_) return;
  const bool newData = changed.source.dataset != document_.source.dataset;
  undoStack_.push(new Change(*this, {description, document_, std::move(changed)},
                             inGesture_ ? gesture_ : kNeverMerges));
  if (newData) forgetOldSteps();
}

// QUndoStack cannot drop its oldest steps, so it is made again without them.
void Workspace::forgetOldSteps() {
  std::set<const Dataset*> held{document_.source.dataset.get()};
  std::deque<UndoStep> kept;
  double bytes = 0;
  for (int i = undoStack_.count() - 1; i >= 0; --i) {
    const UndoStep& step = static_cast<const Change*>(undoStack_.command(i))->step();
    if (held.insert(step.before.source.dataset.get()).second) bytes += bytesOf(step.before.source);
    if (bytes > mostUndoBytes_ && !kept.empty()) break;
    kept.push_front(step);
  }
  if (std::ssize(kept) == undoStack_.count()) return;
  const QScopedValueRollback rebuilding(rebuildingUndo_, true);
  undoStack_.clear();
  for (const UndoStep& step : kept) undoStack_.push(new Change(*this, step, kNeverMerges));
}

void Workspace::setDocument(const Document& document) {
  const auto& sketch = document.source.sketch;
  const bool sameSheet = sketch && document_.source.sketch &&
                         sketch->frame() == document_.source.sketch->frame() &&
                         sketch->columns() == document_.source.sketch->columns();
  const bool otherSheet = document.source != document_.source && !sameSheet;
  if (otherSheet) {
    view_.maps = {.uncertainty = view_.maps.uncertainty};
    view_.kernel.probe.reset();
  }
  // Principal components, and a one-input plot's height, change their meaning with these.
  if (document.settings.data != document_.settings.data) view_.maps.window.reset();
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
  undoStack_.clear();
  setDocument(document);
  setView(view);
}

void Workspace::setView(const View& view) {
  setMaps(view.maps);
  setSweepPlan(view.sweepPlan);
  changeAppearance([&](Appearance& appearance) { appearance = view.appearance; });
  setPages(view.kernel, view.unlabelled);
  setTab(*view.tab);
}

void Workspace::setPages(const KernelView& kernel, LearningMode unlabelled) {
  if (kernel == view_.kernel && unlabelled == view_.unlabelled) return;
  view_.kernel = kernel;
  view_.unlabelled = unlabelled;
  emit pageChanged();
}

void Workspace::showWhole(std::optional<InputPair> slice) {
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
  change(view_.appearance);
  if (view_.appearance != before) emit appearanceChanged();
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
