#include "ui/widgets/quick_controls.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>

#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "core/kernels/kernel_table.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

QComboBox* kernelList(Workspace& workspace) {
  QComboBox* list = compactCombo("quick-kernel", toQt(fields::kKernel.help));
  list->setAccessibleName(toQt(fields::kKernel.label));
  list->setMinimumContentsLength(14);
  const auto refresh = [list, &workspace] {
    QStringList names;
    for (const KernelShape* shape : kernelShapes()) names << toQt(shape->name);
    const QString present = toQt(workspace.settings().kernel.name());
    if (!names.contains(present)) names << present;
    setEntries(list, names, names.indexOf(present));
  };
  QObject::connect(&workspace, &Workspace::documentChanged, list, refresh);
  QObject::connect(list, &QComboBox::activated, list, [&workspace](int entry) {
    if (entry >= std::ssize(kernelShapes())) return;
    workspace.edit(toQt(fields::kKernel.label), [entry](Settings& settings) {
      if (!settings.kernel.hasOpenLength()) settings.lengthScale.reset();
      settings.kernel = *kernelShapes()[entry];
      settings.suitMethodsToKernel();
    });
  });
  refresh();
  return list;
}

}  // namespace

QWidget* featureCounts(const Workspace& workspace) {
  QLabel* counts = noteLabel();
  counts->setWordWrap(false);
  counts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  const auto refresh = [counts, &workspace] {
    // A method with no fit to describe keeps its line, so that the panel does not jump.
    const auto fits = workspace.resultAs<Fits>();
    QStringList lines;
    for (const Method* method : workspace.settings().methods) {
      if (!method->drawsFeatures()) continue;
      const MethodFit* fit = fits ? fits->find(*method) : nullptr;
      lines << (fit != nullptr ? toQt(describeFeatures(*fit, fits->settings)) : " ");
    }
    counts->setText(lines.join('\n'));
    if (counts->parentWidget() != nullptr) counts->setVisible(!lines.isEmpty());
    counts->setEnabled(workspace.currentResult<Fits>() != nullptr);
  };
  for (const auto signal : {&Workspace::documentChanged, &Workspace::resultChanged})
    QObject::connect(&workspace, signal, counts, refresh);
  refresh();
  return counts;
}

QWidget* quickControls(Workspace& workspace, const std::vector<std::string>& keys,
                       QBoxLayout::Direction direction) {
  auto* all = new QWidget;
  auto* layout = new QBoxLayout(direction, all);
  layout->setContentsMargins(12, 2, 12, 2);
  layout->setSpacing(direction == QBoxLayout::LeftToRight ? 18 : 2);
  for (const std::string& key : keys) {
    const NumberField* field = fields::findNumber(key);
    QWidget* control = field != nullptr
                           ? static_cast<QWidget*>(new NumberControl(workspace, *field))
                           : kernelList(workspace);
    control->setObjectName("quick-" + toQt(key));
    layout->addWidget(control, 1);
    if (field == &fields::kDraws && direction == QBoxLayout::TopToBottom)
      layout->addWidget(featureCounts(workspace));
  }
  return all;
}

QPushButton* playButton(Workspace& workspace, Animator& animator, const QString& name) {
  auto* button = new QPushButton;
  button->setObjectName(name);
  const auto refresh = [button, &workspace, &animator] {
    const bool descends = workspace.settings().reads(fields::kSteps);
    button->setText(animator.playing() ? QObject::tr("Pause")
                    : descends         ? QObject::tr("Play descent")
                                       : QObject::tr("Animate D"));
    button->setToolTip(
        descends ? QObject::tr("Take the steps of gradient descent from the first, or pause.")
                 : QObject::tr(
                       "Raise D from 1, with each frame adding to the earlier draws, or pause."));
  };
  QObject::connect(button, &QPushButton::clicked, &animator, &Animator::playOrPause);
  QObject::connect(&animator, &Animator::stateChanged, button, refresh);
  QObject::connect(&workspace, &Workspace::documentChanged, button, refresh);
  refresh();
  return button;
}

void setDescending(Workspace& workspace, bool on) {
  workspace.edit(QObject::tr("Gradient descent"), [on](Settings& settings) {
    Fitting& fitting = settings.fitting;
    fitting.steps = on ? fitting.steps.value_or(1000) : std::optional<Index>();
    fitting.trainsFeatures &= on;
  });
  if (on || workspace.page().id == "descent")
    workspace.showPage(on ? pageOf("descent") : firstPage());
}

}  // namespace bochner
