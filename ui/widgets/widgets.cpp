#include "ui/widgets/widgets.h"

#include <QAction>
#include <QHeaderView>
#include <QListView>
#include <QStringListModel>
#include <QWidgetList>

namespace bochner {

QLabel* plainLabel(const QString& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

QLabel* noteLabel() {
  QLabel* label = plainLabel();
  label->setProperty("role", "note");
  label->setWordWrap(true);
  QFont font = label->font();
  font.setPointSizeF(0.9 * font.pointSizeF());
  label->setFont(font);
  return label;
}

void setNote(QLabel* label, const QString& text) {
  label->setText(text);
  label->setVisible(!text.isEmpty());
}

QComboBox* compactCombo(const QString& objectName, const QString& help) {
  auto* combo = new QComboBox;
  combo->setObjectName(objectName);
  combo->setToolTip(toolTipText(help));
  combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  combo->setMinimumContentsLength(10);
  return combo;
}

void setEntries(QComboBox* combo, const QStringList& entries, qsizetype current) {
  // A wide table has 50,000 entries, too many to make an item of each or to measure each.
  auto* list = qobject_cast<QStringListModel*>(combo->model());
  if (list == nullptr) {
    combo->setModel(list = new QStringListModel(combo));
    qobject_cast<QListView*>(combo->view())->setUniformItemSizes(true);
  }
  if (list->stringList() != entries) list->setStringList(entries);
  combo->setCurrentIndex(static_cast<int>(current));
}

QPushButton* buttonFor(QAction& action) {
  auto* button = new QPushButton(action.text().remove('&'));
  button->setObjectName(button->text());
  button->setToolTip(action.toolTip());
  QObject::connect(button, &QPushButton::clicked, &action, &QAction::trigger);
  return button;
}

QToolButton* linkButton(const QString& objectName, const QString& text, const QString& help) {
  auto* button = new QToolButton;
  button->setObjectName(objectName);
  button->setText(text);
  button->setToolTip(toolTipText(help));
  button->setProperty("role", "link");
  button->setCursor(Qt::PointingHandCursor);
  return button;
}

QWidget* labelled(const QString& words, QWidget* control) {
  auto* both = new QWidget;
  QLabel* label = plainLabel(words);
  label->setBuddy(control);
  control->setAccessibleName(words);
  QHBoxLayout* layout = row({label, control});
  layout->setStretch(0, 0);
  layout->setStretch(1, 1);
  both->setLayout(layout);
  return both;
}

QString toolTipText(const QString& text) {
  return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets) {
  auto* layout = new QHBoxLayout;
  layout->setContentsMargins({});
  layout->setSpacing(6);
  for (QWidget* widget : widgets) layout->addWidget(widget, layout->count() == 0 ? 1 : 0);
  return layout;
}

QString buttonText(const std::string& text) {
  return QString::fromStdString(text).replace('&', "&&");
}

void fillTable(QTableWidget& table, const std::vector<std::vector<std::string>>& cells) {
  table.setColumnCount(static_cast<int>(cells[0].size()));
  table.setRowCount(static_cast<int>(cells.size()) - 1);
  for (int i = -1; i < table.rowCount(); ++i) {
    for (int j = 0; j < table.columnCount(); ++j) {
      auto* item = new QTableWidgetItem(QString::fromStdString(cells[i + 1][j]));
      i < 0 ? table.setHorizontalHeaderItem(j, item) : table.setItem(i, j, item);
    }
  }
}

void makeCompact(QTableView& table) {
  table.setWordWrap(false);
  table.setTabKeyNavigation(false);
  table.setSelectionBehavior(QAbstractItemView::SelectRows);
  table.setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table.verticalHeader()->hide();
  table.verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 6);
  table.horizontalHeader()->setHighlightSections(false);
  table.horizontalHeader()->setMaximumSectionSize(30 * table.fontMetrics().averageCharWidth());
}

}  // namespace bochner
