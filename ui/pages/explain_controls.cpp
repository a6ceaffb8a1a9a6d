#include <QCheckBox>
#include <QLineEdit>

#include "core/base/text.h"
#include "core/figures/threshold_figures.h"
#include "core/io/files/qt_text.h"
#include "ui/pages/plot_controls.h"
#include "ui/widgets/judging_controls.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// Of two classes, it is always the second that is sought, so choosing the first makes it that.
void chooseClass(Workspace& workspace, int position) {
  const Outcome outcome = workspace.result()->data->outcome();
  if (outcome.classCount() > 2)
    return workspace.changeView([position](View& view) { view.explain.shownClass = position; });
  if (position == 0)
    workspace.edit(toQt(fields::kPositive.label),
                   [&](Settings& settings) { settings.data.positive = outcome.classes[0]; });
}

void findRecall(Workspace& workspace, QLineEdit& typed) {
  constexpr NumberField kRecall{{"The recall", "", ""}, NumberField::Kind::Real, {0, 100}, {}};
  const auto found = workspace.resultAs<ThresholdExplanation>();
  if (!typed.isModified() || !found || found->inspectedPoints() == nullptr) return;
  typed.setModified(false);
  workspace.edit(toQt(fields::kThreshold.label), [&](Settings& settings) {
    const double percent = kRecall.parse(typed.text().remove('%').trimmed().toStdString()).value();
    const OperatingPoints& points = *found->inspectedPoints();
    settings.judging.threshold = found->mirrored(
        plainThreshold(points, pointWithRecall(points, percent / 100), points.size() / 2000));
  });
}

QString thresholdFinding(const ThresholdExplanation& found) {
  if (found.data->outcome().classCount() > 2)
    return QObject::tr(
        "The likeliest class is predicted. For a threshold, tell one class from the rest, under "
        "More settings.");
  const QString sentence = toQt(describeThreshold(found));
  return sentence.isEmpty() ? " " : sentence + QObject::tr(" Drag on a curve to move it.");
}

}  // namespace

QWidget* classControl(Workspace& workspace) {
  QComboBox* list =
      compactCombo("explain-class", QObject::tr("The class whose probability is shown."));
  QWidget* both = labelled(QObject::tr("Class"), list);
  QWidget* line = inLine({both});
  QObject::connect(list, &QComboBox::activated, list,
                   [&workspace](int entry) { chooseClass(workspace, entry); });
  followWorkspace(workspace, list, [=, &workspace] {
    const Outcome* outcome = workspace.result() ? &workspace.result()->data->outcome() : nullptr;
    both->setVisible(outcome != nullptr &&
                     (outcome->classCount() > 2 || outcome->labels.size() == 2));
    if (outcome == nullptr) return;
    QStringList names;
    for (const std::string& name : outcome->classes) names << toQt(onOneLine(name));
    const auto found = workspace.resultAs<Explanation>();
    setEntries(list, names,
               (found ? found->view : workspace.view().explain).shownClass.value_or(-1));
  });
  return line;
}

QWidget* columnControl(Workspace& workspace, bool second) {
  QComboBox* list =
      second ? compactCombo("explain-second", QObject::tr("A second column, for a heat map."))
             : compactCombo("explain-column",
                            QObject::tr("The column that effects and errors are shown along."));
  QWidget* both = labelled(second ? QObject::tr("and") : QObject::tr("Column"), list);
  QWidget* line = inLine({both});
  QObject::connect(list, &QComboBox::activated, list, [&workspace, second](int entry) {
    workspace.changeView([=](View& view) {
      if (second)
        view.explain.secondColumn = entry > 0 ? std::optional<Index>(entry - 1) : std::nullopt;
      if (!second) view.explain.column = entry;
    });
  });
  followWorkspace(workspace, list, [=, &workspace] {
    constexpr qsizetype kMostListed = 5000;
    const auto found = workspace.resultAs<Explanation>();
    if (!found) return;
    QStringList names = second ? QStringList{QObject::tr("nothing else")} : QStringList();
    for (const Encoder::Source& column : found->data->schema->encoder.sources()) {
      if (names.size() < kMostListed) names << toQt(onOneLine(column.name));
    }
    setEntries(
        list, names,
        second ? found->view.secondColumn.value_or(-1) + 1 : found->view.column.value_or(-1));
    both->setVisible(!second || names.size() > 2);
  });
  return line;
}

QWidget* thresholdControl(Workspace& workspace) {
  auto* recall = new QLineEdit;
  recall->setObjectName("recall");
  recall->setFixedWidth(recall->fontMetrics().horizontalAdvance("100.00") + 10);
  recall->setToolTip(
      QObject::tr("Type the percentage of the class to find, and the threshold follows."));
  QObject::connect(recall, &QLineEdit::editingFinished, recall,
                   [&workspace, recall] { findRecall(workspace, *recall); });
  auto* threshold = new NumberControl(workspace, fields::kThreshold);
  threshold->setFixedWidth(30 * recall->fontMetrics().averageCharWidth());
  QWidget* choices = inLine({threshold, labelled(QObject::tr("Recall %"), recall),
                             probabilitiesSwitch(workspace, "explain-probabilities")});
  QLabel* finding = plainLabel(" ");
  finding->setObjectName("explain-finding");
  finding->setWordWrap(true);
  auto* whole = new QWidget;
  auto* layout = new QVBoxLayout(whole);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addWidget(choices, 0, Qt::AlignLeft);
  layout->addWidget(finding);
  followWorkspace(workspace, whole, [=, &workspace] {
    const auto found = workspace.resultAs<ThresholdExplanation>();
    if (!found || !found->isPossible()) return;
    choices->setVisible(found->data->outcome().classCount() == 2);
    finding->setText(thresholdFinding(*found));
    const OperatingPoints* points = found->inspectedPoints();
    const std::optional<double> at =
        points != nullptr ? found->thresholdOf(*found->inspected().method) : std::nullopt;
    if (!recall->isModified())
      recall->setText(at ? toQt(formatFixed(100 * points->recall(points->at(*at)), 1)) : "");
  });
  return whole;
}

}  // namespace bochner
