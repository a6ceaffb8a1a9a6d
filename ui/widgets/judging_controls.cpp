#include "ui/widgets/judging_controls.h"

#include "core/io/files/qt_text.h"
#include "core/settings/fields.h"
#include "ui/state/workspace.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// Calls `refresh` with the outcome, whenever the workspace has one.
void followOutcome(Workspace& workspace, QWidget* control,
                   const std::function<void(const Outcome&)>& refresh) {
  for (const auto signal : {&Workspace::documentChanged, &Workspace::resultChanged}) {
    QObject::connect(&workspace, signal, control, [&workspace, refresh] {
      if (workspace.result()) refresh(workspace.result()->data->outcome());
    });
  }
  if (workspace.result()) refresh(workspace.result()->data->outcome());
}

}  // namespace

QComboBox* metricChoice(Workspace& workspace, const QString& objectName) {
  QComboBox* combo =
      compactCombo(objectName, QObject::tr("The measure that tuning, sweeps, the search for the "
                                           "best model and the importance of columns go by."));
  combo->setMinimumContentsLength(12);
  const auto offered = std::make_shared<std::vector<Metric>>();
  QObject::connect(combo, &QComboBox::activated, combo, [&workspace, offered](int entry) {
    workspace.edit(toQt(fields::kMetric.label),
                   [&](Settings& settings) { settings.judging.metric = offered->at(entry); });
  });
  followOutcome(workspace, combo, [&workspace, combo, offered](const Outcome& outcome) {
    offered->clear();
    QStringList names;
    for (const Metric metric : kMetrics) {
      if (!appliesTo(metric, outcome)) continue;
      offered->push_back(metric);
      names << toQt(nameOf(metric, outcome.task));
    }
    const Metric chosen = workspace.settings().judging.metric;
    setEntries(combo, names,
               appliesTo(chosen, outcome) ? names.indexOf(toQt(nameOf(chosen, outcome.task))) : 0);
  });
  return combo;
}

QCheckBox* probabilitiesSwitch(Workspace& workspace, const QString& objectName) {
  auto* box = new QCheckBox(QObject::tr("Predict by probabilities"));
  box->setObjectName(objectName);
  box->setToolTip(toolTipText(toQt(fields::kProbabilities.help) +
                              QObject::tr(" The maps and saved models then have them too.")));
  QObject::connect(box, &QCheckBox::clicked, box, [&workspace](bool on) {
    workspace.edit(toQt(fields::kProbabilities.label), [on](Settings& settings) {
      const Metric metric = settings.judging.metric;
      settings.judging = {metric == Metric::LogLoss ? Metric::Error : metric, on};
    });
  });
  followOutcome(workspace, box, [&workspace, box](const Outcome& outcome) {
    const bool classes = outcome.task == Task::Classification;
    if (box->parentWidget() != nullptr) box->setVisible(classes);
    const Judging judging = workspace.result() ? workspace.result()->settings.judging : Judging();
    box->setChecked(classes && (workspace.settings().judging.calibrates() ||
                                (workspace.settings().judging.metric == Metric::BalancedError &&
                                 judging.threshold)));
  });
  return box;
}

}  // namespace bochner
