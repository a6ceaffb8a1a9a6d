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

/// Whether the user is looking at a regression as a Gaussian process.
bool readsAsProcess(const Workspace& workspace) {
  const bool designing =
      workspace.shows("spectrum-editor") || workspace.shows("terms") || workspace.shows("evidence");
  return workspace.result() && workspace.result()->settings.data.task == Task::Regression &&
         (designing || !workspace.settings().kernel.isPlain() || workspace.maps().uncertainty ||
          workspace.maps().samples);
}

/// A long number takes an exponent, so that all of it shows.
QString compactNumber(double value) {
  return QString::number(value, 'g', 3).remove('+').replace("e0", "e");
}

/// The standard deviations that λ stands for. Typing either sets λ.
void addDeviations(Section& section, Workspace& workspace) {
  auto* both = section.add(new QWidget);
  auto* signal = new QLineEdit;
  auto* noise = new QLineEdit;
  both->setLayout(
      row({labelled(QObject::tr("Signal SD"), signal), labelled(QObject::tr("Noise SD"), noise)}));
  static_cast<QBoxLayout*>(both->layout())->setStretch(1, 1);
  for (const auto& [box, field] :
       {std::pair(signal, &fields::kSignal), {noise, &fields::kNoiseDeviation}}) {
    box->setObjectName(toQt(field->key));
    box->setToolTip(toolTipText(toQt(field->help)));
    box->setPlaceholderText(QObject::tr("unknown"));
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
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
    std::optional<Evidence> evidence;
    for (const MethodFit& result : fits->trained) {
      if (result.fit->evidence) evidence = result.fit->evidence;
    }
    // A solver that iterates finds no evidence, but a fit that is still to come may.
    if (!evidence && fits->stage < AnalysisResult::Stage::PicturesDone) return;
    signal->setText(evidence ? compactNumber(evidence->signal()) : "");
    noise->setText(evidence ? compactNumber(evidence->signal() * std::sqrt(fits->settings.lambda))
                            : "");
  });
}

}  // namespace

QCheckBox* addSwitch(Section& section, Workspace& workspace, const SwitchField& field) {
  auto* box = section.add(new QCheckBox(toQt(field.label)));
  box->setObjectName(toQt(field.key));
  box->setToolTip(toolTipText(toQt(field.help)));
  QObject::connect(box, &QCheckBox::clicked, box, [&](bool on) {
    workspace.edit(toQt(field.label), [&](Settings& settings) { field.set(settings, on); });
  });
  section.follow([box, &workspace, &field] { box->setChecked(field.get(workspace.settings())); });
  return box;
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
  if (&method == &exactMethod()) box->setText(QObject::tr("Exact"));
  QObject::connect(&workspace, &Workspace::appearanceChanged, box, colour);
  QObject::connect(box, &QCheckBox::clicked, box, [&](bool used) {
    workspace.edit(toQt(method.name), [&](Settings& settings) { settings.setUses(method, used); });
  });
  section.follow(
      [box, &workspace, &method] { box->setChecked(workspace.settings().uses(method)); });
  return box;
}

Section* methodSection(Workspace& workspace, Animator& animator, const PanelActions& actions) {
  auto* section = new Section(workspace, QObject::tr("METHODS"));
  section->addRow({methodBox(workspace, *section, allMethods()[0]),
                   methodBox(workspace, *section, allMethods()[1]),
                   methodBox(workspace, *section, exactMethod())});
  QLabel* others = section->add(noteLabel());
  auto* draws = section->add(new NumberControl(workspace, fields::kDraws));
  section->add(featureCounts(workspace))->setObjectName("feature-counts");
  QPushButton* newDraw = buttonFor(actions.newDraw);
  QPushButton* play = playButton(workspace, animator, "animate");
  section->addRow({newDraw, play});
  auto* lambda = section->add(new NumberControl(workspace, fields::kLambda));
  addDeviations(*section, workspace);
  auto* steps = section->add(new NumberControl(workspace, fields::kSteps));
  QCheckBox* learn = addSwitch(*section, workspace, fields::kTrainFeatures);
  auto* cost = section->add(new NumberControl(workspace, fields::kCost));
  auto* epsilon = section->add(new NumberControl(workspace, fields::kEpsilon));
  QPushButton* evidence = section->add(buttonFor(actions.fitByEvidence));
  evidence->setObjectName("fit-by-evidence");
  section->follow([=, &workspace] {
    const Settings& settings = workspace.settings();
    QStringList names;
    for (const Method* method : settings.methods) {
      if (method->position > 1 && method != &exactMethod()) names << toQt(method->name);
    }
    setNote(others, names.isEmpty() ? QString()
                                    : QObject::tr("From More settings: %1").arg(names.join(", ")));
    draws->setVisible(settings.drawsFeatures());
    newDraw->setVisible(settings.drawsFeatures());
    const bool descends = settings.reads(fields::kSteps);
    play->setVisible(descends ||
                     (settings.drawsFeatures() && !workspace.document().source.dataset()));
    steps->setVisible(descends);
    learn->setVisible((descends && settings.drawsFeatures()) || settings.fitting.trainsFeatures);
    lambda->setVisible(settings.reads(fields::kLambda));
    cost->setVisible(settings.reads(fields::kCost));
    epsilon->setVisible(settings.reads(fields::kEpsilon) && workspace.subject().isRegression());
    evidence->setVisible(readsAsProcess(workspace));
  });
  return section;
}

}  // namespace bochner
