#include <QCheckBox>
#include <QGridLayout>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/sidebar/input_scales.h"
#include "ui/sidebar/sections.h"
#include "ui/widgets/judging_controls.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/quick_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

QComboBox* addCombo(Section& section, const ChoiceField& field) {
  QComboBox* combo = compactCombo(toQt(field.key), toQt(field.help));
  section.add(labelled(toQt(field.label), combo));
  return combo;
}

/// For a field whose choices are fixed. If it is left open, shows what training chose.
void addChoice(Section& section, Workspace& workspace, const ChoiceField& field) {
  QComboBox* combo = addCombo(section, field);
  for (const std::string& choice : field.choices()) combo->addItem(toQt(choice));
  QObject::connect(combo, &QComboBox::textActivated, combo, [&](const QString& choice) {
    workspace.edit(toQt(field.label), [&](Settings& settings) {
      field.set(settings, choice.toStdString());
      if (settings.data.task == Task::Regression) settings.data.positive.reset();
      if (settings.data.wantsClasses()) settings.data.targetScale = TargetScale::None;
    });
  });
  section.follow([combo, &workspace, &field] {
    if (&field == &fields::kTargetScale)
      combo->parentWidget()->setVisible(workspace.subject().isRegression());
    std::optional<std::string> choice = field.get(workspace.settings());
    if (!choice && workspace.result()) choice = field.get(workspace.result()->settings);
    if (choice) combo->setCurrentText(toQt(*choice));
  });
}

void addPositiveClass(Section& section, Workspace& workspace) {
  QComboBox* combo = addCombo(section, fields::kPositive);
  QObject::connect(combo, &QComboBox::activated, combo, [combo, &workspace](int index) {
    workspace.edit(toQt(fields::kPositive.label), [&](Settings& settings) {
      settings.data.positive.reset();
      if (index > 0) settings.data.positive = combo->itemText(index).toStdString();
    });
  });
  section.follow([combo, &workspace] {
    QStringList entries{QObject::tr("(all classes)")};
    for (const std::string& label : workspace.result() ? workspace.result()->data->outcome().labels
                                                       : std::vector<std::string>())
      entries << toQt(label);
    const std::optional<std::string>& positive = workspace.settings().data.positive;
    setEntries(combo, entries, positive ? entries.indexOf(toQt(*positive), 1) : 0);
    combo->parentWidget()->setVisible(entries.size() > 1);
  });
}

/// The methods beyond the two of the paper and exact ridge.
void addOtherMethods(Section& section, Workspace& workspace) {
  auto* grid = new QGridLayout(section.add(new QWidget));
  grid->setContentsMargins({});
  grid->setSpacing(2);
  for (int place = 0; const Method& method : allMethods().subspan(2)) {
    if (&method == &exactMethod()) continue;
    grid->addWidget(methodBox(workspace, section, method), place / 2, place % 2);
    ++place;
  }
}

void addLossAndDescent(Section& section, Workspace& workspace) {
  QComboBox* loss = addCombo(section, fields::kLoss);
  for (const std::string_view id : kLossIds) loss->addItem(toQt(id));
  QObject::connect(loss, &QComboBox::activated, loss, [&workspace](int entry) {
    workspace.edit(toQt(fields::kLoss.label),
                   [entry](Settings& settings) { settings.chooseLoss(static_cast<Loss>(entry)); });
  });
  auto* descent = section.add(new QCheckBox(QObject::tr("Train by gradient descent")));
  descent->setObjectName("descent");
  descent->setToolTip(toolTipText(QObject::tr(
      "Find the weights step by step, so that training can be watched and stopped early.")));
  QObject::connect(descent, &QCheckBox::clicked, descent,
                   [&workspace](bool on) { setDescending(workspace, on); });
  auto* stepSize = section.add(new NumberControl(workspace, fields::kStepSize));
  section.follow([=, &workspace] {
    const Settings& settings = workspace.settings();
    const Subject subject = workspace.subject();
    loss->setCurrentIndex(static_cast<int>(settings.fitting.loss));
    loss->parentWidget()->setVisible(settings.fitting.loss != Loss::Squared ||
                                     (subject.hasTarget && !subject.isRegression()));
    descent->setVisible(subject.hasTarget);
    descent->setChecked(settings.fitting.steps.has_value());
    stepSize->setVisible(settings.reads(fields::kStepSize));
  });
}

void addCalendarSwitch(Section& section, Workspace& workspace) {
  QCheckBox* box = addSwitch(section, workspace, fields::kCalendar);
  section.follow([box, &workspace] {
    const auto table = workspace.document().source.dataset();
    box->setVisible(table && std::ranges::any_of(table->inputs, &Column::dates));
  });
}

void addGammaNote(Section& section, Workspace& workspace) {
  QLabel* note = section.add(noteLabel());
  section.follow([note, &workspace] {
    const Settings& known =
        workspace.resultIsCurrent() ? workspace.result()->settings : workspace.settings();
    const auto gamma = known.kernel.terms()[0].shape->gamma;
    if (gamma == nullptr || !known.kernel.isPlain() || !known.data.inputScales.areEqual() ||
        known.data.scaling == &kLearnedScaling)
      return setNote(note, {});
    setNote(note,
            QObject::tr("In scikit-learn, this ℓ is gamma = %1.")
                .arg(known.lengthScale ? toQt(formatNumber(gamma(*known.lengthScale))) : "…"));
  });
}

}  // namespace

Section* moreSection(Workspace& workspace, const PanelActions& actions) {
  auto* section = new Section(workspace, {});
  auto* points = section->add(new NumberControl(workspace, fields::kPoints));
  auto* noise = section->add(new NumberControl(workspace, fields::kNoise));
  QPushButton* options = section->add(buttonFor(actions.importOptions));
  section->follow([=, &workspace] {
    const DataSource& source = workspace.document().source;
    points->setVisible(source.generator() != nullptr);
    noise->setVisible(source.generator() != nullptr);
    options->setVisible(source.import() != nullptr);
  });
  addOtherMethods(*section, workspace);
  addLossAndDescent(*section, workspace);
  addGammaNote(*section, workspace);
  addChoice(*section, workspace, fields::kTask);
  addPositiveClass(*section, workspace);
  section->add(
      labelled(toQt(fields::kMetric.label), metricChoice(workspace, toQt(fields::kMetric.key))));
  section->add(probabilitiesSwitch(workspace, toQt(fields::kProbabilities.key)));
  addChoice(*section, workspace, fields::kTargetScale);
  addChoice(*section, workspace, fields::kScaling);
  addInputScalesSwitch(*section, workspace);
  addCalendarSwitch(*section, workspace);
  addChoice(*section, workspace, fields::kSolver);
  for (const NumberField* field : {&fields::kTestFraction, &fields::kSplitSeed, &fields::kSeed,
                                   &fields::kExactRows, &fields::kThreads}) {
    section->add(new NumberControl(workspace, *field));
  }
  return section;
}

}  // namespace bochner
