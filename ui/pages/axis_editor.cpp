#include "ui/pages/axis_editor.h"

#include <QSignalBlocker>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/pages/plot_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

QString labelOf(const AxisChoice& choice) {
  const Field& field = choice.field();
  return field.key[1] == '.'
             ? QObject::tr("Term %1: %2").arg(QChar(field.key[0]), toQt(field.label))
             : toQt(field.label);
}

bool sameField(const AxisChoice& a, const AxisChoice& b) {
  return a.setting == b.setting;
}

}  // namespace

AxisEditor::AxisEditor(Workspace& workspace, Plan plan, std::size_t position)
    : workspace_(workspace),
      plan_(std::move(plan)),
      position_(position),
      field_(compactCombo(plan_.name + (position == 0 ? "-across" : "-up"),
                          position == 0 ? tr("The setting to vary.")
                                        : tr("A second setting to vary, which makes a grid."))) {
  field_->setMaxVisibleItems(24);
  field_->setMinimumContentsLength(12);
  for (QLineEdit*& end : ends_) {
    end = new QLineEdit;
    end->setFixedWidth(fontMetrics().horizontalAdvance("0.00001") + 6);
    end->setPlaceholderText(tr("usual"));
    end->setAccessibleName(&end == ends_.data() ? tr("First value") : tr("Last value"));
    connect(end, &QLineEdit::editingFinished, this, &AxisEditor::commitRange);
  }
  steps_->setRange(2, plan_.few ? 9 : 10'000);
  steps_->setKeyboardTracking(false);
  steps_->setToolTip(tr("How many values it takes."));
  steps_->setAccessibleName(tr("Number of values"));
  range_->setToolTip(tr("The first and last values. Clear one for the usual range."));
  range_->setObjectName(field_->objectName() + "-range");
  range_->setLayout(row({ends_[0], plainLabel(tr("to")), ends_[1], labelled(tr("in"), steps_)}));
  steps_->parentWidget()->setVisible(!plan_.few);
  setLayout(row({labelled(position == 0 ? tr("Vary") : tr("and"), field_), range_}));
  connect(field_, &QComboBox::activated, this, &AxisEditor::chooseField);
  connect(steps_, &QSpinBox::valueChanged, this, [this](int steps) {
    std::vector<AxisChoice> axes = workspace_.view().*plan_.axes;
    axes.at(position_).steps = steps;
    setPlan(axes);
  });
  followWorkspace(workspace, this, [this] { refresh(); });
}

/// The settings that the present run reads, and any that the plan has already.
std::vector<AxisChoice> AxisEditor::offered() const {
  using namespace fields;
  const Settings& settings = workspace_.settings();
  std::vector<AxisChoice> all{{&kLengthScale}, {&kLambda}, {&kDraws}, {&kCost}, {&kEpsilon}};
  for (const NumberField& parameter :
       settings.kernel.isSum() ? termParameters() : kernelParameters()) {
    if (parameter.get(settings)) all.push_back({&parameter});
  }
  if (workspace_.document().source.generator() != nullptr)
    all.insert(all.end(), {{&kPoints}, {&kNoise}});
  all.insert(all.end(), {{&kSeed}, {&kScaling}, {&kTestFraction}, {&kSplitSeed}, {&kExactRows}});
  if (!plan_.few) all.insert(all.end(), {{&kKernel}, {&kMethods}});
  std::erase_if(all, [&](const AxisChoice& choice) { return !settings.reads(choice.field()); });
  for (const AxisChoice& axis : workspace_.view().*plan_.axes) {
    if (std::ranges::count(all, axis.setting, &AxisChoice::setting) == 0)
      all.push_back({axis.setting});
  }
  return all;
}

/// A grid has three rows, so that its fits stay large.
AxisChoice AxisEditor::startOf(const AxisChoice& choice) const {
  const NumberField* field = choice.numberField();
  if (!plan_.few || field == nullptr) return choice;
  const std::optional<double> present = workspace_.valueInUse(*field);
  AxisChoice axis = present && !field->usual.empty() ? fiveValuesAround(*field, *present)
                                                     : AxisChoice{field, {}, 5};
  if (position_ == 1) axis.steps = 3;
  return axis;
}

void AxisEditor::setPlan(const std::vector<AxisChoice>& axes) {
  workspace_.changeView([&](View& view) { view.*plan_.axes = axes; });
}

void AxisEditor::chooseField(int entry) {
  std::vector<AxisChoice> axes = workspace_.view().*plan_.axes;
  const std::vector<AxisChoice> choices = offered();
  if (entry == std::ssize(choices)) {
    axes.resize(1);
  } else if (axes.size() == 2 && sameField(axes[1 - position_], choices[entry])) {
    std::swap(axes[0], axes[1]);
    if (plan_.few) std::swap(axes[0].steps, axes[1].steps);
  } else if (position_ == 0 || !sameField(axes[0], choices[entry])) {
    axes.resize(std::max(axes.size(), position_ + 1));
    axes[position_] = startOf(choices[entry]);
  }
  setPlan(axes);
  refresh();
}

void AxisEditor::commitRange() {
  if (!ends_[0]->isModified() && !ends_[1]->isModified()) return;
  for (QLineEdit* end : ends_) end->setModified(false);
  std::vector<AxisChoice> axes = workspace_.view().*plan_.axes;
  AxisChoice& axis = axes.at(position_);
  const auto valueOf = [&](const QLineEdit* end) {
    const QString text = end->text().trimmed();
    return text.isEmpty() ? std::nullopt : axis.numberField()->parse(text.toStdString());
  };
  try {
    const std::optional<double> low = valueOf(ends_[0]);
    const std::optional<double> high = valueOf(ends_[1]);
    if (low.has_value() != high.has_value() && plan_.resolved() == nullptr)
      return;  // The other is yet to be typed.
    axis.range = low && high ? std::optional(Interval{std::min(*low, *high), std::max(*low, *high)})
                             : std::nullopt;
    setPlan(axes);
  } catch (const SettingsError& error) {
    workspace_.setProblem(toQt(error.what()));
  }
  refresh();
}

void AxisEditor::refresh() {
  const std::vector<AxisChoice>& axes = workspace_.view().*plan_.axes;
  const AxisChoice axis = position_ < axes.size() ? axes[position_] : AxisChoice();
  const std::vector<AxisChoice> choices = offered();
  QStringList labels;
  for (const AxisChoice& choice : choices) labels << labelOf(choice);
  if (position_ > 0) labels << tr("nothing else");
  setEntries(field_, labels,
             std::ranges::find(choices, axis.setting, &AxisChoice::setting) - choices.begin());
  range_->setVisible(axis.numberField() != nullptr);
  if (axis.numberField() == nullptr) return;
  const QSignalBlocker blocker(steps_);
  if (steps_->value() != axis.steps) steps_->setValue(static_cast<int>(axis.steps));
  std::optional<Interval> range = axis.range;
  if (const SweepRequest* used = plan_.resolved(); used != nullptr && (!range || plan_.few))
    range = {*used->axes[position_].numbers().front(), *used->axes[position_].numbers().back()};
  for (const int end : {0, 1}) {
    const QString text = range ? toQt(formatExact(end == 0 ? range->low : range->high)) : "";
    if (!ends_[end]->isModified() && ends_[end]->text() != text) ends_[end]->setText(text);
  }
}

}  // namespace bochner
