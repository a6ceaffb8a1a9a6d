#include <QCheckBox>
#include <QLineEdit>
#include <QMenu>
#include <QSizePolicy>
#include <QToolButton>

#include "core/analyses/decision_maps.h"
#include "core/base/text.h"
#include "core/data/dataset.h"
#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/theme.h"
#include "ui/sidebar/sections.h"
#include "ui/state/animator.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/quick_controls.h"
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

/// Whether the user is looking at a regression as a Gaussian process.
bool readsAsProcess(const Workspace& workspace) {
  const bool designing =
      workspace.shows(kKernelTab) && workspace.view().kernel.page >= KernelView::Page::Design;
  return workspace.result() && workspace.result()->settings.data.task == Task::Regression &&
         (designing || !workspace.settings().kernel.isPlain() || workspace.maps().uncertainty ||
          workspace.maps().samples);
}

/// The standard deviations that λ stands for. Typing either sets λ.
void addDeviations(Section& section, Workspace& workspace) {
  auto* both = section.add(new QWidget);
  auto* signal = new QLineEdit;
  auto* noise = new QLineEdit;
  both->setLayout(row(
      {plainLabel(QObject::tr("SD: signal")), signal, plainLabel(QObject::tr("noise")), noise}));
  for (const auto& [box, field] :
       {std::pair(signal, &fields::kSignal), {noise, &fields::kNoiseDeviation}}) {
    box->setObjectName(toQt(field->key));
    box->setToolTip(toolTipText(toQt(field->help)));
    box->setFixedWidth(box->fontMetrics().horizontalAdvance("0.00001"));
    QObject::connect(
        box, &QLineEdit::editingFinished, box, [signal, noise, typed = box, &workspace] {
          if (!typed->isModified()) return;
          typed->setModified(false);
          workspace.edit(toQt(fields::kLambda.label), [&](Settings& settings) {
            const double ratio =
                fields::kNoiseDeviation.parse(noise->text().trimmed().toStdString()).value() /
                fields::kSignal.parse(signal->text().trimmed().toStdString()).value();
            settings.lambda = rounded(ratio * ratio, 3);
          });
        });
  }
  section.follow([=, &workspace] {
    both->setVisible(readsAsProcess(workspace));
    const auto fits = workspace.resultAs<Fits>();
    if (!fits || signal->isModified() || noise->isModified()) return;
    for (const MethodFit& result : fits->trained) {
      const std::optional<Evidence>& evidence = result.fit->evidence;
      if (!evidence) continue;
      signal->setText(toQt(formatExact(rounded(evidence->signal(), 3))));
      noise->setText(
          toQt(formatExact(rounded(evidence->signal() * std::sqrt(fits->settings.lambda), 3))));
    }
  });
}

}  // namespace

Section* featureSection(Workspace& workspace, QAction& newDraw, Animator& animator) {
  auto* section = new Section(workspace, QObject::tr("RANDOM FEATURES"));
  section->addRow({methodBox(workspace, *section, allMethods()[0]),
                   methodBox(workspace, *section, allMethods()[1]),
                   moreMethods(workspace, *section)});
  section->add(new NumberControl(workspace, fields::kDraws));
  section->add(featureCounts(workspace))->setObjectName("feature-counts");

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

  return section;
}

Section* trainingSection(Workspace& workspace, const PanelActions& actions) {
  auto* section = new Section(workspace, QObject::tr("TRAINING"));
  section->add(new NumberControl(workspace, fields::kLambda));
  addDeviations(*section, workspace);
  section->addRow({methodBox(workspace, *section, exactMethod()),
                   methodBox(workspace, *section, methodOf(kSvm)),
                   methodBox(workspace, *section, methodOf(kCvm))});
  auto* cost = section->add(new NumberControl(workspace, fields::kCost));
  auto* epsilon = section->add(new NumberControl(workspace, fields::kEpsilon));
  QPushButton* evidence = section->add(buttonFor(actions.fitByEvidence));
  evidence->setObjectName("fit-by-evidence");
  QPushButton* find = section->add(buttonFor(actions.findBest));
  find->setObjectName("find-best");
  section->follow([cost, epsilon, evidence, find, &workspace] {
    evidence->setVisible(readsAsProcess(workspace));
    const std::shared_ptr<const Dataset> table = workspace.document().source.dataset();
    find->setVisible(table && table->hasTarget());
    cost->setVisible(workspace.settings().reads(fields::kCost));
    epsilon->setVisible(workspace.settings().reads(fields::kEpsilon) && workspace.result() &&
                        workspace.result()->settings.data.task == Task::Regression);
  });
  return section;
}

}  // namespace bochner
