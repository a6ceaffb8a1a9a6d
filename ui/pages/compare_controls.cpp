#include "core/experiments/value_comparison.h"
#include "core/figures/compare.h"
#include "core/io/files/qt_text.h"
#include "ui/pages/axis_editor.h"
#include "ui/pages/plot_controls.h"
#include "ui/state/sweeper.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// A widget whose parts go on to a second line if they must.
QWidget* flowing(std::initializer_list<QWidget*> widgets) {
  auto* whole = new QWidget;
  auto* layout = new FlowLayout(whole, 10);
  layout->setContentsMargins(0, 1, 0, 0);
  for (QWidget* widget : widgets) layout->addWidget(widget);
  return whole;
}

/// Chooses the one method whose maps are compared. It also offers them all, where `showsAll`.
QWidget* mappedMethodControl(Workspace& workspace, const QString& name,
                             const std::function<bool()>& showsAll) {
  QComboBox* list = compactCombo(name, QObject::tr("Show one method's fits alone, and larger."));
  list->setAccessibleName(QObject::tr("Method"));
  QObject::connect(list, &QComboBox::activated, list, [&workspace, list](int entry) {
    const std::vector<const Method*>& methods = workspace.settings().methods;
    const Index method = entry - (list->count() - std::ssize(methods));
    workspace.changeAppearance(
        [&](Appearance& look) { look.compare.mapped = method >= 0 ? methods[method] : nullptr; });
  });
  followWorkspace(workspace, list, [&workspace, list, showsAll] {
    QStringList names = showsAll() ? QStringList{QObject::tr("All methods")} : QStringList();
    qsizetype current = 0;
    for (const Method* method : workspace.settings().methods) {
      if (method == workspace.appearance().compare.mapped) current = names.size();
      names << toQt(method->name);
    }
    setEntries(list, names, current);
  });
  return list;
}

/// Centres each range on the setting's present value, and makes it `factor` times as long.
void zoomValues(Workspace& workspace, double factor) {
  const auto found = workspace.currentResult<ValueComparison>();
  if (!found) return;
  workspace.changeView([&](View& view) {
    for (std::size_t a = 0; a < view.valuePlan.size(); ++a) {
      const std::span values = found->sweep.axes[a].numbers();
      if (values.empty()) continue;
      const Interval range{*values.front(), *values.back()};
      const double centre = view.valuePlan[a]
                                .numberField()
                                ->get(workspace.result()->settings)
                                .value_or(range.at(0.5));
      view.valuePlan[a] = rescaled(view.valuePlan[a], range, centre, factor);
    }
  });
}

}  // namespace

QWidget* valueControls(const PageParts& parts) {
  Workspace& workspace = parts.workspace;
  const auto resolved = [&workspace] {
    const auto found = workspace.currentResult<ValueComparison>();
    return found ? &found->sweep : nullptr;
  };
  const AxisEditor::Plan plan{&View::valuePlan, "values", resolved, true};
  QToolButton* in = linkButton("values-in", QObject::tr("Zoom in"),
                               QObject::tr("Compare values that lie closer to the one in use."));
  QToolButton* out =
      linkButton("values-out", QObject::tr("Zoom out"),
                 QObject::tr("Compare values that lie further from the one in use."));
  QToolButton* save = linkButton("values-export", QObject::tr("Export…"),
                                 QObject::tr("Save or copy this comparison as one figure."));
  QObject::connect(in, &QToolButton::clicked, in, [&workspace] { zoomValues(workspace, 0.5); });
  QObject::connect(out, &QToolButton::clicked, out, [&workspace] { zoomValues(workspace, 2); });
  QObject::connect(save, &QToolButton::clicked, &parts.exportPage, &QAction::trigger);
  return flowing(
      {new AxisEditor(workspace, plan, 0), new AxisEditor(workspace, plan, 1),
       mappedMethodControl(workspace, "values-method",
                           [&workspace] { return workspace.view().valuePlan.size() == 1; }),
       in, out, save});
}

QWidget* sweepControls(const PageParts& parts) {
  Sweeper& sweeper = parts.sweeper;
  const AxisEditor::Plan plan{&View::sweepPlan, "sweep", [&sweeper] {
                                return sweeper.isCurrent() ? &sweeper.table()->request() : nullptr;
                              }};
  auto* across = new AxisEditor(parts.workspace, plan, 0);
  auto* up = new AxisEditor(parts.workspace, plan, 1);
  auto* start = new QPushButton;
  start->setObjectName("sweep");
  start->setToolTip(QObject::tr("Train every cell; or stop, and keep what is done."));
  QLabel* remark = noteLabel();
  remark->setObjectName("sweep-remark");
  QObject::connect(start, &QPushButton::clicked, start,
                   [&sweeper] { sweeper.runner().busy() ? sweeper.cancel() : sweeper.start(); });
  QWidget* whole = flowing({across, up, start, remark});
  const auto refresh = [=, &sweeper] {
    across->refresh();
    up->refresh();
    start->setText(sweeper.runner().busy() ? QObject::tr("Cancel") : QObject::tr("Sweep"));
    setNote(remark, sweeper.remark());
  };
  QObject::connect(&sweeper, &Sweeper::stateChanged, whole, refresh);
  refresh();
  return whole;
}

QWidget* sweepMeasureControl(const PageParts& parts) {
  Workspace& workspace = parts.workspace;
  QComboBox* list = compactCombo(
      "sweep-shown", QObject::tr("What the cells show. The best is always chosen by validation, "
                                 "with the measure that models are judged by."));
  list->setMinimumContentsLength(16);
  list->setMaxVisibleItems(16);
  const auto measures = std::make_shared<std::vector<Measure>>();
  QObject::connect(list, &QComboBox::activated, list, [&workspace, measures](int entry) {
    workspace.changeAppearance([&](Appearance& look) {
      look.compare.measure =
          entry < std::ssize(*measures) ? std::optional(measures->at(entry)) : std::nullopt;
    });
  });
  QWidget* method = mappedMethodControl(workspace, "sweep-method", [] { return false; });
  QWidget* line = inLine({labelled(QObject::tr("Show"), list), method});
  const auto refresh = [=, &workspace, &sweeper = parts.sweeper] {
    const SweepTable* table = sweeper.table();
    const std::optional<Measure> shown = workspace.appearance().compare.measure;
    QStringList names;
    measures->clear();
    for (std::size_t m = 0; m < kMeasureIds.size(); ++m) {
      const auto measure = static_cast<Measure>(m);
      if (measure > Measure::Time && measure != shown && (table == nullptr || !table->has(measure)))
        continue;
      measures->push_back(measure);
      names << toQt(nameOf(measure, workspace.subject().task));
    }
    setEntries(list, names << QObject::tr("Decision maps"),
               std::ranges::find(*measures, shown) - measures->begin());
    method->setVisible(!shown && workspace.view().sweepPlan.size() == 2);
  };
  QObject::connect(&parts.sweeper, &Sweeper::stateChanged, line, refresh);
  followWorkspace(workspace, line, refresh);
  return line;
}

}  // namespace bochner
