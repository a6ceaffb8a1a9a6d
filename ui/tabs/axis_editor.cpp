#include "ui/tabs/axis_editor.h"

#include <QListView>
#include <QSignalBlocker>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

const std::vector<AxisChoice>& sweepable() {
  using namespace fields;
  static const std::vector<AxisChoice> all = [] {
    std::vector<AxisChoice> choices{{&kLengthScale}, {&kLambda},   {&kDraws}, {&kKernel},
                                    {&kMethods},     {&kScaling},  {&kCost},  {&kEpsilon},
                                    {&kSeed},        {&kPoints},   {&kNoise}, {&kTestFraction},
                                    {&kSplitSeed},   {&kExactRows}};
    for (const NumberField& parameter : kernelParameters()) choices.push_back({&parameter});
    for (const NumberField& parameter : termParameters()) choices.push_back({&parameter});
    return choices;
  }();
  return all;
}

bool isOfOneTerm(const AxisChoice& choice) {
  return choice.numberField() != nullptr && choice.numberField()->key[1] == '.';
}

QString labelOf(const AxisChoice& choice) {
  if (choice.numberField() == nullptr) return toQt(choice.field().label);
  const QString label = toQt(choice.numberField()->label);
  return isOfOneTerm(choice)
             ? QObject::tr("Term %1: %2").arg(QChar(choice.numberField()->key[0]), label)
             : label;
}

bool sameField(const AxisChoice& a, const AxisChoice& b) {
  return a.setting == b.setting;
}

}  // namespace

AxisEditor::AxisEditor(Workspace& workspace, const Sweeper& sweeper, std::size_t position)
    : workspace_(workspace),
      sweeper_(sweeper),
      position_(position),
      field_(compactCombo(position == 0 ? "sweep-across" : "sweep-up",
                          tr("A setting to vary. One gives curves; two give a heat map."))) {
  for (const AxisChoice& choice : sweepable()) field_->addItem(labelOf(choice));
  if (position > 0) field_->addItem(tr("nothing else"));
  field_->setMaxVisibleItems(field_->count());
  field_->setMinimumContentsLength(12);
  for (QLineEdit*& end : ends_) {
    end = new QLineEdit;
    end->setFixedWidth(fontMetrics().horizontalAdvance("0.00001") + 10);
    connect(end, &QLineEdit::editingFinished, this, &AxisEditor::commitRange);
  }
  steps_->setRange(2, 10'000);
  steps_->setKeyboardTracking(false);
  steps_->setToolTip(tr("How many values it takes."));
  range_->setToolTip(tr("The first and last values. Clear one for the usual range."));
  range_->setObjectName(field_->objectName() + "-range");
  range_->setLayout(
      row({ends_[0], plainLabel(tr(" to")), ends_[1], plainLabel(tr(" in")), steps_}));
  QHBoxLayout* layout = row({plainLabel(position == 0 ? tr("Vary") : tr("and")), field_, range_});
  layout->setStretch(0, 0);
  setLayout(layout);

  connect(field_, &QComboBox::activated, this, &AxisEditor::chooseField);
  connect(steps_, &QSpinBox::valueChanged, this, [this](int steps) {
    std::vector<AxisChoice> plan = workspace_.sweepPlan();
    plan.at(position_).steps = steps;
    workspace_.setSweepPlan(plan);
  });
  connect(&workspace, &Workspace::sweepPlanChanged, this, &AxisEditor::refresh);
  connect(&workspace, &Workspace::documentChanged, this, &AxisEditor::refresh);
  connect(&sweeper, &Sweeper::stateChanged, this, &AxisEditor::refresh);
  refresh();
}

void AxisEditor::chooseField(int entry) {
  std::vector<AxisChoice> plan = workspace_.sweepPlan();
  const bool nothing = entry == std::ssize(sweepable());
  if (nothing) {
    plan.resize(1);
  } else if (plan.size() == 2 && sameField(plan[1 - position_], sweepable()[entry])) {
    std::swap(plan[0], plan[1]);
  } else if (position_ == 0 || !sameField(plan[0], sweepable()[entry])) {
    plan.resize(std::max(plan.size(), position_ + 1));
    plan[position_] = sweepable()[entry];
  }
  workspace_.setSweepPlan(plan);
  refresh();
}

void AxisEditor::commitRange() {
  if (!ends_[0]->isModified() && !ends_[1]->isModified()) return;
  for (QLineEdit* end : ends_) end->setModified(false);
  std::vector<AxisChoice> plan = workspace_.sweepPlan();
  AxisChoice& axis = plan.at(position_);
  const auto valueOf = [&](const QLineEdit* end) {
    const QString text = end->text().trimmed();
    return text.isEmpty() ? std::nullopt : axis.numberField()->parse(text.toStdString());
  };
  try {
    const std::optional<double> low = valueOf(ends_[0]);
    const std::optional<double> high = valueOf(ends_[1]);
    if (low.has_value() != high.has_value() && !sweeper_.isCurrent())
      return;  // The other is yet to be typed.
    axis.range = low && high ? std::optional(Interval{std::min(*low, *high), std::max(*low, *high)})
                             : std::nullopt;
    workspace_.setSweepPlan(plan);
  } catch (const SettingsError& error) {
    workspace_.setProblem(toQt(error.what()));
  }
  refresh();
}

void AxisEditor::refresh() {
  const std::vector<AxisChoice>& plan = workspace_.sweepPlan();
  const AxisChoice axis = position_ < plan.size() ? plan[position_] : AxisChoice();
  field_->setCurrentIndex(
      static_cast<int>(std::find_if(sweepable().begin(), sweepable().end(),
                                    [&](const AxisChoice& each) { return sameField(each, axis); }) -
                       sweepable().begin()));
  const Settings& settings = workspace_.settings();
  for (int entry = 0; const AxisChoice& each : sweepable())
    qobject_cast<QListView*>(field_->view())
        ->setRowHidden(entry++, isOfOneTerm(each) && !(settings.kernel.isSum() &&
                                                       each.numberField()->get(settings)));
  range_->setVisible(axis.numberField() != nullptr);
  if (axis.numberField() == nullptr) return;
  const QSignalBlocker blocker(steps_);
  if (steps_->value() != axis.steps) steps_->setValue(static_cast<int>(axis.steps));
  std::optional<Interval> range = axis.range;
  if (!range && sweeper_.isCurrent()) {
    const std::span used = sweeper_.table()->request().axes[position_].numbers();
    range = {*used.front(), *used.back()};
  }
  for (const int end : {0, 1}) {
    ends_[end]->setPlaceholderText(tr("usual"));
    if (!ends_[end]->isModified())
      ends_[end]->setText(range ? toQt(formatExact(end == 0 ? range->low : range->high)) : "");
  }
}

}  // namespace bochner
