#include <QCheckBox>
#include <QMenu>
#include <QSizePolicy>
#include <QToolButton>

#include "core/analyses/decision_maps.h"
#include "core/base/text.h"
#include "core/data/dataset.h"
#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "core/kernels/kernel_table.h"
#include "ui/plot/theme.h"
#include "ui/sidebar/input_scales.h"
#include "ui/sidebar/sections.h"
#include "ui/state/animator.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// The paper's two maps have check boxes; the others are in a menu.
constexpr int kMethodsInSight = 2;

void setUses(Workspace& workspace, const Method& method, bool used) {
  workspace.edit(toQt(method.name), [&](Settings& settings) { settings.setUses(method, used); });
}

QCheckBox* methodBox(Workspace& workspace, Section& section, const Method& method) {
  auto* box = new QCheckBox(toQt(method.name));
  box->setObjectName(toQt(method.id));
  box->setToolTip(toolTipText(toQt(method.help)));
  const auto colour = [box, &workspace, &method] {
    const QColor ink = Theme::of(workspace.appearance().dark).colour(inkOf(method));
    box->setStyleSheet(QString("QCheckBox { font-weight: bold; color: %1; }").arg(ink.name()));
  };
  colour();
  QObject::connect(&workspace, &Workspace::appearanceChanged, box, colour);
  QObject::connect(box, &QCheckBox::clicked, box,
                   [&](bool used) { setUses(workspace, method, used); });
  section.follow(
      [box, &workspace, &method] { box->setChecked(workspace.settings().uses(method)); });
  return box;
}

QToolButton* moreMethods(Workspace& workspace, Section& section) {
  auto* button = new QToolButton;
  button->setText(QObject::tr("more"));
  button->setToolTip(QObject::tr("Other feature maps to train beside these."));
  button->setAutoRaise(true);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(new QMenu(button));
  button->menu()->setToolTipsVisible(true);
  for (const Method& method : allMethods().subspan(kMethodsInSight)) {
    if (!method.drawsFeatures()) continue;
    QAction* action = button->menu()->addAction(
        toQt(method.name), button, [&](bool used) { setUses(workspace, method, used); });
    action->setObjectName(toQt(method.id));
    action->setToolTip(toolTipText(toQt(method.help)));
    action->setCheckable(true);
    section.follow(
        [action, &workspace, &method] { action->setChecked(workspace.settings().uses(method)); });
  }
  return button;
}

}  // namespace

Section* kernelSection(Workspace& workspace) {
  auto* section = new Section(workspace, QObject::tr("KERNEL"));
  QComboBox* kernels =
      section->add(compactCombo(toQt(fields::kKernel.key), toQt(fields::kKernel.help)));
  for (const KernelShape* shape : kernelShapes()) kernels->addItem(toQt(shape->name));
  QObject::connect(kernels, &QComboBox::activated, section, [&workspace](int index) {
    workspace.edit(toQt(fields::kKernel.label), [&](Settings& settings) {
      const KernelShape& shape = *kernelShapes()[index];
      if (!settings.kernel.is(shape)) settings.kernel = shape;
    });
  });
  QLabel* formula = section->add(new QLabel);
  formula->setTextFormat(Qt::RichText);
  formula->setFixedHeight(formula->fontMetrics().height() * 3 / 2);
  formula->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  formula->setToolTip(QObject::tr("Δ is x − y, on the scaled inputs, and m runs over them."));
  for (const NumberField& parameter : fields::kernelParameters()) {
    QWidget* control = section->add(new NumberControl(workspace, parameter));
    section->follow([control, &parameter, &workspace] {
      control->setVisible(parameter.get(workspace.settings()).has_value());
    });
  }
  section->add(new NumberControl(workspace, fields::kLengthScale, NumberControl::AutoBox::Shown));
  QLabel* gamma = section->add(noteLabel());
  addInputScales(*section, workspace);

  section->follow([=, &workspace] {
    const KernelShape* kernel = workspace.settings().kernel.soleTerm().shape;
    kernels->setCurrentText(toQt(kernel->name));
    formula->setText("<i>k</i>(<i>x</i>, <i>y</i>) = " + toQt(kernel->formula));
    const Settings& known = workspace.result() && workspace.resultIsCurrent()
                                ? workspace.result()->settings
                                : workspace.settings();
    if (kernel->gamma == nullptr || !known.data.inputScales.areEqual()) return setNote(gamma, {});
    setNote(
        gamma,
        QObject::tr("scikit-learn: gamma = %1")
            .arg(known.lengthScale ? toQt(formatNumber(kernel->gamma(*known.lengthScale))) : "…"));
  });
  return section;
}

Section* featureSection(Workspace& workspace, QAction& newDraw, Animator& animator) {
  auto* section = new Section(workspace, QObject::tr("RANDOM FEATURES"));
  section->addRow({methodBox(workspace, *section, allMethods()[0]),
                   methodBox(workspace, *section, allMethods()[1]),
                   moreMethods(workspace, *section)});
  section->add(new NumberControl(workspace, fields::kDraws));
  QLabel* counts = noteLabel();
  counts->setObjectName("feature-counts");
  counts->setWordWrap(false);
  counts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  section->add(counts);
  auto* play = new QPushButton(QObject::tr("Animate D"));
  auto* step = new QPushButton(QObject::tr("Step"));
  play->setObjectName("animate");
  step->setObjectName("step");
  play->setToolTip(
      QObject::tr("Raise D from 1, each frame adding to the earlier draws; or pause."));
  step->setToolTip(QObject::tr("One frame on: a few more draws."));
  step->setAutoRepeat(true);
  for (QPushButton* button : {play, step})
    button->setFixedWidth(button->fontMetrics().horizontalAdvance(button->text()) + 14);
  QObject::connect(play, &QPushButton::clicked, &animator, &Animator::playOrPause);
  QObject::connect(step, &QPushButton::clicked, &animator, &Animator::step);
  QObject::connect(&animator, &Animator::stateChanged, play, [play, &animator] {
    play->setText(animator.playing() ? QObject::tr("Pause") : QObject::tr("Animate D"));
  });
  section->addRow({buttonFor(newDraw), play, step});

  section->follow([counts, &workspace] {
    // A method with no fit to describe keeps its line, so that the panel does not jump.
    const auto fits = workspace.resultAs<Fits>();
    QStringList lines;
    for (const Method* method : workspace.settings().methods) {
      if (!method->drawsFeatures()) continue;
      const MethodFit* fit = fits ? fits->find(*method) : nullptr;
      lines << (fit != nullptr ? toQt(describeFeatures(*fit, fits->settings)) : " ");
    }
    setNote(counts, lines.join('\n'));
    counts->setEnabled(workspace.resultIsCurrent());
  });
  return section;
}

Section* trainingSection(Workspace& workspace, QAction& findBest) {
  auto* section = new Section(workspace, QObject::tr("TRAINING"));
  section->add(new NumberControl(workspace, fields::kLambda));
  section->addRow({methodBox(workspace, *section, exactMethod()),
                   methodBox(workspace, *section, methodOf(kSvm)),
                   methodBox(workspace, *section, methodOf(kCvm))});
  auto* cost = section->add(new NumberControl(workspace, fields::kCost));
  auto* epsilon = section->add(new NumberControl(workspace, fields::kEpsilon));
  QPushButton* find = section->add(buttonFor(findBest));
  find->setObjectName("find-best");
  section->follow([cost, epsilon, find, &workspace] {
    const std::shared_ptr<const Dataset>& table = workspace.document().source.dataset;
    find->setVisible(table && table->hasTarget());
    cost->setVisible(workspace.settings().reads(fields::kCost));
    epsilon->setVisible(workspace.settings().reads(fields::kEpsilon) && workspace.result() &&
                        workspace.result()->settings.data.task == Task::Regression);
  });
  return section;
}

}  // namespace bochner
