#include "ui/tabs/explain_controls.h"

#include <QButtonGroup>
#include <QVBoxLayout>

#include "core/base/text.h"
#include "core/figures/threshold_figures.h"
#include "core/io/files/qt_text.h"
#include "ui/state/workspace.h"
#include "ui/widgets/judging_controls.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

using ExplainPage = ExplainView::Page;

/// A control after a word that names it. Showing or hiding its parent does so to both.
QWidget* labelled(const QString& word, QWidget* control) {
  auto* both = new QWidget;
  QHBoxLayout* layout = row({plainLabel(word), control});
  layout->setStretch(0, 0);
  layout->setStretch(1, 100);
  layout->addStretch(1);
  both->setLayout(layout);
  return both;
}

QString findingOf(const Explanation& found) {
  if (found.data->test.rows() == 0)
    return QObject::tr(
        "A model is explained on rows that it did not train on, and none is held out.");
  const auto* thresholds = dynamic_cast<const ThresholdExplanation*>(&found);
  if (thresholds == nullptr) return {};
  const Index classes = found.data->outcome().classCount();
  if (classes == 0)
    return QObject::tr(
        "Thresholds are for classes, and this target is a number. The Errors page has its "
        "residuals.");
  if (classes > 2)
    return QObject::tr(
        "The likeliest class is predicted. For a threshold, tell one class from the rest, under "
        "More settings.");
  const QString sentence = toQt(describeThreshold(*thresholds));
  return sentence.isEmpty() ? " " : sentence + QObject::tr(" Drag on a curve to move it.");
}

}  // namespace

ExplainControls::ExplainControls(Workspace& workspace)
    : workspace_(workspace),
      method_(compactCombo("explain-method", tr("The method that is shown in detail."))),
      class_(compactCombo("explain-class", tr("The class whose probability is shown."))),
      column_(compactCombo("explain-column",
                           tr("The column that effects and errors are shown along."))),
      second_(compactCombo("explain-second", tr("A second column, for a heat map."))),
      metric_(metricChoice(workspace, "explain-by")),
      finding_(plainLabel()) {
  QButtonGroup* pages = pageSwitch(
      {{tr("Inputs"), tr("Which columns matter, and how they act.")},
       {tr("Errors"), tr("The measures, where the errors lie, and the worst rows.")},
       {tr("Threshold"),
        tr("What each threshold would find, and whether the probabilities can be believed.")}},
      this);
  QHBoxLayout* strip = stripOf(*pages);
  strip->addStretch();
  strip->addWidget(method_);
  method_->setMinimumContentsLength(13);

  auto* choices = new QHBoxLayout(choices_);
  choices->setContentsMargins(10, 0, 6, 0);
  choices->setSpacing(12);
  for (const auto& [word, combo] : {std::pair(tr("Judge by"), metric_),
                                    {tr("Class"), class_},
                                    {tr("Column"), column_},
                                    {tr("and"), second_}}) {
    combo->setMinimumContentsLength(6);
    combo->setMaximumWidth(26 * fontMetrics().averageCharWidth());
    choices->addWidget(labelled(word, combo), 3);
  }
  choices->addWidget(threshold_ = thresholdControls(), 9);
  choices->addStretch(1);
  finding_->setObjectName("explain-finding");
  finding_->setWordWrap(true);
  holdOut_->setObjectName("hold-out");
  QHBoxLayout* finding = row({finding_, holdOut_});
  finding->setContentsMargins(10, 0, 6, 0);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(3);
  layout->addLayout(strip);
  layout->addWidget(choices_);
  layout->addLayout(finding);
  choices_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

  connect(pages, &QButtonGroup::idClicked, this, [this](int page) {
    workspace_.changeExplained(
        [page](ExplainView& view) { view.page = static_cast<ExplainPage>(page); });
  });
  const auto showPage = [this, pages] {
    pages->button(static_cast<int>(workspace_.view().explain.page))->setChecked(true);
  };
  connect(&workspace, &Workspace::pageChanged, this, showPage);
  connect(&workspace, &Workspace::resultChanged, this, &ExplainControls::refresh);
  connectChoices();
  showPage();
  refresh();
}

QWidget* ExplainControls::thresholdControls() {
  recall_->setObjectName("recall");
  recall_->setFixedWidth(fontMetrics().horizontalAdvance("100.00") + 10);
  recall_->setToolTip(tr("Type the percentage of the class to find, and the threshold follows."));
  connect(recall_, &QLineEdit::editingFinished, this, &ExplainControls::findRecall);
  auto* whole = new QWidget;
  QHBoxLayout* layout =
      row({new NumberControl(workspace_, fields::kThreshold), labelled(tr("Recall %"), recall_),
           probabilitiesSwitch(workspace_, "explain-probabilities")});
  layout->setSpacing(12);
  whole->setLayout(layout);
  return whole;
}

void ExplainControls::connectChoices() {
  connect(method_, &QComboBox::activated, this, [this](int entry) {
    if (const auto found = workspace_.resultAs<Explanation>();
        found && entry < std::ssize(found->trained))
      workspace_.changeAppearance(
          [&](Appearance& appearance) { appearance.inspected = found->trained[entry].method; });
  });
  connect(class_, &QComboBox::activated, this, &ExplainControls::chooseClass);
  connect(column_, &QComboBox::activated, this, [this](int entry) {
    workspace_.changeExplained([entry](ExplainView& view) { view.column = entry; });
  });
  connect(second_, &QComboBox::activated, this, [this](int entry) {
    workspace_.changeExplained([entry](ExplainView& view) {
      view.secondColumn = entry > 0 ? std::optional<Index>(entry - 1) : std::nullopt;
    });
  });
  connect(holdOut_, &QPushButton::clicked, this, [this] {
    workspace_.edit(toQt(fields::kTestFraction.label), [](Settings& settings) {
      settings.data.testFraction = DataSettings().testFraction;
    });
  });
}

/// Of two classes, it is always the second that is sought, so choosing the first makes it that.
void ExplainControls::chooseClass(int position) {
  const auto found = workspace_.resultAs<Explanation>();
  if (!found) return;
  const Outcome& outcome = found->data->outcome();
  if (outcome.classCount() > 2)
    return workspace_.changeExplained(
        [position](ExplainView& view) { view.shownClass = position; });
  if (position == 0)
    workspace_.edit(toQt(fields::kPositive.label),
                    [&](Settings& settings) { settings.data.positive = outcome.classes[0]; });
}

void ExplainControls::findRecall() {
  constexpr NumberField kRecall{{"The recall", "", ""}, NumberField::Kind::Real, {0, 100}, {}};
  const auto found = workspace_.resultAs<ThresholdExplanation>();
  if (!recall_->isModified() || !found || found->inspectedPoints() == nullptr) return;
  recall_->setModified(false);
  workspace_.edit(toQt(fields::kThreshold.label), [&](Settings& settings) {
    const double percent =
        kRecall.parse(recall_->text().remove('%').trimmed().toStdString()).value();
    const OperatingPoints& points = *found->inspectedPoints();
    settings.judging.threshold = found->mirrored(
        plainThreshold(points, pointWithRecall(points, percent / 100), points.size() / 2000));
  });
}

void ExplainControls::showChoices(const Explanation& found) {
  constexpr std::size_t kMostColumnsListed = 5000;
  const Outcome& outcome = found.data->outcome();
  const ExplainView& view = found.view;
  const auto listOf = [](const auto& items, std::size_t most, const auto& nameOfItem) {
    QStringList names;
    for (std::size_t k = 0; k < std::min(items.size(), most); ++k)
      names << toQt(onOneLine(std::string(nameOfItem(items[k]))));
    return names;
  };
  const QStringList methods =
      listOf(found.trained, SIZE_MAX, [](const MethodFit& result) { return result.method->name; });
  const QStringList columns = listOf(found.data->schema->encoder.sources(), kMostColumnsListed,
                                     std::mem_fn(&Encoder::Source::name));
  setEntries(method_, methods, &found.inspected() - found.trained.data());
  setEntries(class_, listOf(outcome.classes, SIZE_MAX, std::identity()), view.shownClass.value());
  setEntries(column_, columns, view.column.value_or(-1));
  setEntries(second_, QStringList{tr("nothing else")} + columns,
             view.secondColumn.value_or(-1) + 1);

  const bool anyClassCanBeSought = outcome.classCount() > 2 || outcome.labels.size() == 2;
  metric_->parentWidget()->setVisible(view.page == ExplainPage::Inputs);
  class_->parentWidget()->setVisible(view.page != ExplainPage::Errors && anyClassCanBeSought);
  column_->parentWidget()->setVisible(view.page != ExplainPage::Threshold);
  second_->parentWidget()->setVisible(view.page == ExplainPage::Inputs && columns.size() > 1);
  threshold_->setVisible(view.page == ExplainPage::Threshold && outcome.classCount() == 2);
}

void ExplainControls::refresh() {
  const auto found = workspace_.resultAs<Explanation>();
  if (!found && workspace_.result()) return;
  const bool possible = found && found->isPossible();
  choices_->setVisible(possible);
  method_->setVisible(possible && found->trained.size() > 1);
  setNote(finding_, found ? findingOf(*found) : QString());
  holdOut_->setVisible(found && found->data->test.rows() == 0 &&
                       found->settings.data.testFraction < DataSettings().testFraction);
  if (!possible) return;
  showChoices(*found);

  const auto thresholds = workspace_.resultAs<ThresholdExplanation>();
  const OperatingPoints* points = thresholds ? thresholds->inspectedPoints() : nullptr;
  const std::optional<double> threshold =
      points != nullptr ? thresholds->thresholdOf(*found->inspected().method) : std::nullopt;
  if (!recall_->isModified())
    recall_->setText(threshold ? toQt(formatFixed(100 * points->recall(points->at(*threshold)), 1))
                               : "");
}

}  // namespace bochner
