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

bool canBeVaried(const Field& field, const Document& document) {
  if (&field == &fields::kPoints || &field == &fields::kNoise)
    return document.source.generator() != nullptr;
  return document.settings.reads(field) && (!fields::isKernelParameter(field) ||
                                            fields::findNumber(field.key)->get(document.settings));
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
  // Under the hinge loss the SVM is the exact method, so its C follows λ.
  if (changed.settings.fitting.loss == Loss::Hinge &&
      changed.settings.lambda != settings().lambda && changed.settings.cost == settings().cost)
    changed.settings.cost = changed.settings.costOfLambda();
  // A threshold is for one class, and a metric for one kind of target.
  const DataSettings& data = changed.settings.data;
  if (data.positive != settings().data.positive) changed.settings.judging.threshold.reset();
  if (data.task != settings().data.task &&
      data.task != (result() ? result()->settings.data.task : std::nullopt))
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
    view_.explain = {};
    view_.enlarged.reset();
    // The values that suited other data may show nothing of this.
    for (AxisChoice& axis : view_.valuePlan) axis.range.reset();
  }
  // Principal components, and a one-input plot's height, change their meaning with these.
  if (document.settings.data != document_.settings.data) view_.maps.window.reset();
  if (document.source != document_.source || document.settings.data != document_.settings.data ||
      document.settings.generated != document_.settings.generated)
    chosenRow_.reset();
  const auto hasLapsed = [&](const AxisChoice& axis) {
    return canBeVaried(axis.field(), document_) && !canBeVaried(axis.field(), document);
  };
  std::erase_if(view_.valuePlan, hasLapsed);
  if (view_.valuePlan.empty()) view_.valuePlan = View().valuePlan;
  document_ = document;
  setProblem({});
  if (otherSheet && !drawingOnData_) {
    answers_.clear();
    trace_.reset();
    emit dataReplaced();
  }
  followSight(&Workspace::documentChanged);
  if (otherSheet && !drawingOnData_) emit resultChanged();
}

void Workspace::followSight(void (Workspace::*signal)()) {
  const Page* const earlierPage = std::exchange(page_, &pageInSight(view_, subject()));
  const PlotList earlierPlots = std::exchange(plots_, plotsInSight(view_, subject()));
  View view = view_;
  view.maps.shape = mapShape_;
  const auto earlierRequests = std::exchange(requests_, requestsOf(plots_, document_, view));
  std::erase_if(answers_, [this](const auto& answer) {
    return std::ranges::count(requests_, answer.first, &AnalysisRequest::analysis) == 0;
  });
  if (requests_ != earlierRequests) emit requestsChanged();
  if (page_ != earlierPage || plots_ != earlierPlots) emit plotsChanged();
  emit(this->*signal)();
}

void Workspace::choose(const std::vector<SweepAxis>& values) {
  edit(tr("Choose a cell"), [&](Settings& settings) {
    const std::vector<const Method*> methods = settings.methods;
    SweepRequest{{}, {}, values}.applyCell(settings, 0);
    // A cell's method joins the present ones.
    for (const Method* method : std::exchange(settings.methods, methods)) {
      if (!settings.uses(*method)) settings.setUses(*method, true);
    }
  });
}

void Workspace::reset(const Document& document, const View& view) {
  undoStack().clear();
  setDocument(document);
  setView(view);
}

void Workspace::changeView(const std::function<void(View&)>& change) {
  const View before = view_;
  change(view_);
  if (view_ == before) return;
  followSight(&Workspace::viewChanged);
  if (view_.sweepPlan != before.sweepPlan) emit sweepPlanChanged();
  if (view_.appearance != before.appearance) emit appearanceChanged();
}

void Workspace::showPage(const Page& page) {
  changeView([&](View& view) {
    view.page = &page;
    view.enlarged.reset();
  });
}

std::optional<double> Workspace::valueInUse(const NumberField& field) const {
  const std::optional<double> chosen = field.get(settings());
  return chosen || !result() ? chosen : field.get(result()->settings);
}

void Workspace::compareValues(const NumberField& field) {
  const std::optional<double> present = valueInUse(field);
  changeView([&](View& view) {
    view.valuePlan = {present ? fiveValuesAround(field, *present) : AxisChoice{&field, {}, 5}};
    if (shows("value-fits")) return;
    view.page = &pageOf("values");
    view.enlarged.reset();
    if (std::ranges::count(listOf(*view.page, view), "value-fits", &Plot::id) == 0)
      view.changedPages.erase(view.page);
  });
}

void Workspace::showWhole(Slice slice) {
  changeView([&](View& view) {
    view.maps.slice = slice;
    view.maps.window.reset();
  });
}

void Workspace::setMapShape(std::optional<double> shape) {
  if (std::exchange(mapShape_, shape) != shape) followSight(&Workspace::viewChanged);
}

void Workspace::takeInHand(const NumberField& field) {
  const bool drawn = isCurrent(analyses::kMaps) &&
                     resultOf(analyses::kMaps)->stage >= AnalysisResult::Stage::PicturesDone;
  // A run of key presses is one move of the slider, as a drag is.
  if (inGesture_ || view_.inHand != &field || trace() == nullptr)
    trace_ = drawn ? std::optional(answers_.at(&analyses::kMaps)) : std::nullopt;
  changeView([&](View& view) { view.inHand = &field; });
}

const DecisionMaps* Workspace::trace() const {
  if (!trace_ || trace_->request.document == document_) return nullptr;
  Document moved = trace_->request.document;
  view_.inHand->set(moved.settings, view_.inHand->get(settings()));
  return moved == document_ ? dynamic_cast<const DecisionMaps*>(trace_->result.get()) : nullptr;
}

void Workspace::beginGesture() {
  inGesture_ = true;
  ++gesture_;
}

void Workspace::endGesture() {
  if (std::exchange(inGesture_, false)) emit gestureEnded();
}

void Workspace::changeAppearance(const std::function<void(Appearance&)>& change) {
  changeView([&](View& view) { change(view.appearance); });
}

void Workspace::chooseRow(std::optional<RowPlace> row) {
  if (std::exchange(chosenRow_, row) != row) emit rowChosen();
}

const SharedResult& Workspace::resultOf(const Analysis& analysis) const {
  static const SharedResult none;
  const auto answer = answers_.find(&analysis);
  return answer != answers_.end() ? answer->second.result : none;
}

bool Workspace::isCurrent(const Analysis& analysis) const {
  const auto answer = answers_.find(&analysis);
  return answer != answers_.end() &&
         answer->second.request ==
             *std::ranges::find(requests_, &analysis, &AnalysisRequest::analysis);
}

bool Workspace::isAnswered(const Analysis& analysis) const {
  return isCurrent(analysis) && resultOf(analysis)->stage == AnalysisResult::Stage::Done;
}

void Workspace::setResult(const AnalysisRequest& answered, SharedResult result) {
  const Analysis& analysis = *answered.analysis;
  const auto wanted = std::ranges::find(requests_, &analysis, &AnalysisRequest::analysis);
  // A job that was replaced may still finish, and must not put a stale result over a current one.
  if (wanted == requests_.end() || (isCurrent(analysis) && answered != *wanted)) return;
  // A job that was interrupted starts again, and its first snapshots hold less than is shown.
  if (isCurrent(analysis) && result->stage < resultOf(analysis)->stage &&
      !resultOf(analysis)->hasPostponedWork())
    return;
  answers_[&analysis] = {answered, std::move(result)};
  if (&analysis == &analyses::kPreparation) return followSight(&Workspace::resultChanged);
  emit resultChanged();
}

void Workspace::forgetResults() {
  answers_.clear();
  followSight(&Workspace::resultChanged);
}

void Workspace::setProblem(const QString& problem) {
  if (problem.isEmpty() && problem_.isEmpty()) return;
  problem_ = problem;
  emit problemChanged();
}

}  // namespace bochner
