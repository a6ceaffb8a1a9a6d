#include "ui/pages/plot_controls.h"

#include <QSignalBlocker>
#include <QSlider>
#include <QSpinBox>

#include "core/io/files/qt_text.h"
#include "ui/pages/drawing_bar.h"
#include "ui/widgets/judging_controls.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/quick_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

QWidget* drawStepper(Workspace& workspace) {
  auto* number = new QSpinBox;
  number->setObjectName("kernel-draw");
  number->setToolTip(QObject::tr("Which draw is shown alone, and how many are added up."));
  number->setKeyboardTracking(false);
  auto* next = new QPushButton(QObject::tr("Next draw"));
  next->setObjectName("next-draw");
  next->setAutoRepeat(true);
  next->setToolTip(QObject::tr("Add one more. Hold the button to go on."));
  QObject::connect(next, &QPushButton::clicked, number,
                   [number] { number->setValue(number->value() + 1); });
  QObject::connect(number, &QSpinBox::valueChanged, number, [&workspace](int draw) {
    workspace.changeView([draw](View& view) { view.kernel.draw = draw; });
  });
  followWorkspace(workspace, number, [&workspace, number] {
    const QSignalBlocker blocker(number);
    number->setRange(1, static_cast<int>(std::min<Index>(workspace.settings().draws, INT_MAX)));
    if (number->value() != workspace.view().kernel.draw)
      number->setValue(static_cast<int>(workspace.view().kernel.draw));
  });
  return inLine({labelled(QObject::tr("Draw"), number), next});
}

QWidget* riseControl(Workspace& workspace) {
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setObjectName("rise");
  slider->setToolTip(QObject::tr("Raise the points from the floor into the third dimension."));
  slider->setRange(0, 100);
  slider->setSingleStep(5);
  slider->setFixedWidth(24 * slider->fontMetrics().averageCharWidth());
  QObject::connect(slider, &QSlider::valueChanged, slider, [&workspace](int percent) {
    workspace.changeView([percent](View& view) { view.lift.rise = percent / 100.0; });
  });
  followWorkspace(workspace, slider, [&workspace, slider] {
    const QSignalBlocker blocker(slider);
    slider->setValue(static_cast<int>(nearestWhole(100 * workspace.view().lift.rise)));
  });
  return labelled(QObject::tr("Rise"), slider);
}

QWidget* descentControl(Workspace& workspace, Animator& animator) {
  QPushButton* play = playButton(workspace, animator, "play-descent");
  QWidget* line = inLine({play});
  followWorkspace(workspace, line, [&workspace, play] {
    play->setVisible(workspace.settings().reads(fields::kSteps));
  });
  return line;
}

QWidget* methodControl(Workspace& workspace) {
  QComboBox* list = compactCombo("inspected", QObject::tr("The method that is shown in detail."));
  const auto usable = [&workspace] {
    std::vector<const Method*> methods = workspace.settings().methods;
    std::erase_if(methods, [&](const Method* method) {
      return !method->canUse(workspace.settings().kernel);
    });
    return methods;
  };
  QObject::connect(list, &QComboBox::activated, list, [&workspace, usable](int entry) {
    workspace.changeAppearance(
        [&](Appearance& appearance) { appearance.inspected = usable().at(entry); });
  });
  QWidget* both = labelled(QObject::tr("Method"), list);
  QWidget* line = inLine({both});
  followWorkspace(workspace, list, [=, &workspace] {
    QStringList names;
    qsizetype current = 0;
    for (const Method* method : usable()) {
      if (method == workspace.appearance().inspected) current = names.size();
      names << toQt(method->name);
    }
    setEntries(list, names, current);
    both->setVisible(names.size() > 1 && workspace.subject().hasTarget);
  });
  return line;
}

QWidget* numbersOf(LearningMode mode, Workspace& workspace) {
  QWidget* line = inLine({});
  for (const NumberField* field : fields::numbersOfMode(mode)) {
    auto* control = new NumberControl(workspace, *field);
    control->setFixedWidth(34 * line->fontMetrics().averageCharWidth());
    line->layout()->addWidget(control);
  }
  return line;
}

}  // namespace

QWidget* makeControl(Control control, const PageParts& parts) {
  Workspace& workspace = parts.workspace;
  switch (control) {
    case Control::ValuePlan:
      return valueControls(parts);
    case Control::SweepPlan:
      return sweepControls(parts);
    case Control::SweepMeasure:
      return sweepMeasureControl(parts);
    case Control::Advice:
      return adviceBar(workspace, parts.advisor);
    case Control::Slice:
      return sliceControl(workspace);
    case Control::Pen:
      return inLine({new DrawingBar(workspace, parts.drawing)});
    case Control::NextDraw:
      return drawStepper(workspace);
    case Control::Rise:
      return riseControl(workspace);
    case Control::Descent:
      return descentControl(workspace, parts.animator);
    case Control::Method:
      return methodControl(workspace);
    case Control::Metric:
      return labelled(toQt(fields::kMetric.label), metricChoice(workspace, "judge-by"));
    case Control::Class:
      return classControl(workspace);
    case Control::Column:
    case Control::SecondColumn:
      return columnControl(workspace, control == Control::SecondColumn);
    case Control::Threshold:
      return thresholdControl(workspace);
    case Control::Components:
      return numbersOf(LearningMode::Components, workspace);
    case Control::Clusters:
      return numbersOf(LearningMode::Clusters, workspace);
    case Control::FewLabels:
      return numbersOf(LearningMode::SemiSupervised, workspace);
    case Control::Reproduce:
      return buttonFor(parts.reproduce);
  }
  return nullptr;
}

void followWorkspace(const Workspace& workspace, QWidget* control,
                     const std::function<void()>& refresh) {
  for (const auto signal :
       {&Workspace::documentChanged, &Workspace::viewChanged, &Workspace::resultChanged})
    QObject::connect(&workspace, signal, control, refresh);
  refresh();
}

QWidget* inLine(std::initializer_list<QWidget*> widgets) {
  auto* line = new QWidget;
  QHBoxLayout* layout = row(widgets);
  layout->setSpacing(10);
  layout->setStretch(0, 0);
  line->setLayout(layout);
  return line;
}

}  // namespace bochner
