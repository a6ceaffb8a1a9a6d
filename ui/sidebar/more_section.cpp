#include "core/io/files/qt_text.h"
#include "ui/sidebar/input_scales.h"
#include "ui/sidebar/sections.h"
#include "ui/widgets/judging_controls.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

QComboBox* addCombo(Section& section, const ChoiceField& field) {
  QComboBox* combo = compactCombo(toQt(field.key), toQt(field.help));
  section.addRow({plainLabel(toQt(field.label)), combo});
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
    if (&field == &fields::kTargetScale && workspace.result())
      combo->setEnabled(workspace.result()->data->outcome().task == Task::Regression);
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
    combo->setEnabled(entries.size() > 1);
  });
}

}  // namespace

Section* moreSection(Workspace& workspace) {
  auto* section = new Section(workspace, {});
  addChoice(*section, workspace, fields::kTask);
  addPositiveClass(*section, workspace);
  section->addRow({plainLabel(toQt(fields::kMetric.label)),
                   metricChoice(workspace, toQt(fields::kMetric.key))});
  section->add(probabilitiesSwitch(workspace, toQt(fields::kProbabilities.key)));
  addChoice(*section, workspace, fields::kTargetScale);
  addChoice(*section, workspace, fields::kScaling);
  addInputScalesSwitch(*section, workspace);
  addChoice(*section, workspace, fields::kSolver);
  for (const NumberField* field : {&fields::kTestFraction, &fields::kSplitSeed, &fields::kSeed,
                                   &fields::kExactRows, &fields::kThreads}) {
    section->add(new NumberControl(workspace, *field));
  }
  return section;
}

}  // namespace bochner
