#include "ui/state/workspace.h"

#include <QUndoCommand>
#include <utility>

#include "core/base/errors.h"
#include "core/data/sketch.h"
#include "core/io/files/qt_text.h"
#include "core/settings/validation.h"

namespace bochner {

class Workspace::Change : public QUndoCommand {
 public:
  Change(Workspace& workspace, const QString& description, Document after)
      : QUndoCommand(description),
        workspace_(workspace),
        before_(workspace.document_),
        after_(std::move(after)),
        gesture_(workspace.inGesture_ ? workspace.gesture_ : kNeverMerges) {}

  void undo() override { workspace_.setDocument(before_); }
  void redo() override { workspace_.setDocument(after_); }
  int id() const override { return gesture_; }

  bool mergeWith(const QUndoCommand* later) override {
    after_ = static_cast<const Change*>(later)->after_;
    setObsolete(after_ == before_);
    return true;
  }

 private:
  static constexpr int kNeverMerges = -1;

  Workspace& workspace_;
  Document before_;
  Document after_;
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
  push(description, std::move(changed));
}

void Workspace::push(const QString& description, Document changed) {
  if (changed != document_) undoStack_.push(new Change(*this, description, std::move(changed)));
}

void Workspace::setDocument(const Document& document) {
  const auto& sketch = document.source.sketch;
  const bool sameSheet =
      sketch && document_.source.sketch && sketch->frame() == document_.source.sketch->frame();
  if (document.source != document_.source && !sameSheet) {
    view_.maps = {.uncertainty = view_.maps.uncertainty};
    view_.kernel.probe.reset();
  }
  // Principal components, and a one-input plot's height, change their meaning with these.
  if (document.settings.data != document_.settings.data) view_.maps.window.reset();
  document_ = document;
  setProblem({});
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
