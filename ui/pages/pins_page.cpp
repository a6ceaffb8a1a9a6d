#include "ui/pages/pins_page.h"

#include <QHeaderView>
#include <QShortcut>
#include <QTimer>

#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

class Item : public QTableWidgetItem {
 public:
  Item(const PinTable::Cell& cell, std::size_t position)
      : QTableWidgetItem(toQt(cell.text)), run(position), number_(cell.number) {}

  bool operator<(const QTableWidgetItem& other) const override {
    const std::optional<double> theirs = static_cast<const Item&>(other).number_;
    return number_ || theirs ? number_.value_or(INFINITY) < theirs.value_or(INFINITY)
                             : QTableWidgetItem::operator<(other);
  }

  const std::size_t run;

 private:
  std::optional<double> number_;
};

std::size_t runOf(const QTableWidgetItem* item) {
  return static_cast<const Item*>(item)->run;
}

}  // namespace

PinsPage::PinsPage(const Workspace& workspace, Pinboard& board, QAction& pin)
    : workspace_(workspace),
      board_(board),
      invitation_(plainLabel(tr(
          "Pin this run to keep it. Then move any setting, and the new fits appear beside it."))) {
  invitation_->setAlignment(Qt::AlignCenter);
  invitation_->setWordWrap(true);
  table_->setObjectName("pins");
  table_->setAccessibleName(tr("Pinned runs"));
  table_->setToolTip(
      tr("Choose two runs to see their difference. Double-click a name to change it."));
  makeCompact(*table_);
  table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  QPushButton* add = buttonFor(pin);
  add->setObjectName("pin");
  remove_->setObjectName("remove-pins");
  restore_->setObjectName("restore-pin");
  restore_->setToolTip(tr("Go back to the data and settings of the chosen run."));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(10, 4, 4, 4);
  layout->addLayout(row({add, restore_, remove_}));
  layout->addWidget(table_, 1);
  layout->addWidget(invitation_, 1);

  connect(table_, &QTableWidget::itemSelectionChanged, this, &PinsPage::readChoice);
  connect(table_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
    // The table is filled anew, which must wait until it has finished with this item.
    QTimer::singleShot(0, this, [this, run = runs_.at(runOf(item)), name = item->text().trimmed()] {
      board_.rename(run, name.toStdString());
    });
  });
  connect(remove_, &QPushButton::clicked, &board, &Pinboard::removeChosen);
  new QShortcut(QKeySequence::Delete, table_, &board, &Pinboard::removeChosen, Qt::WidgetShortcut);
  connect(restore_, &QPushButton::clicked, this, [this] { board_.restore(board_.chosen().at(0)); });
  connect(&board, &Pinboard::pinsChanged, this, &PinsPage::fillTable);
  fillTable();
}

void PinsPage::fillTable() {
  runs_ = pinnedRuns(board_.pins());
  const PinTable pins = pinTable(board_.pins());
  const QSignalBlocker blocker(table_);
  table_->setSortingEnabled(false);
  table_->clear();
  table_->setRowCount(static_cast<int>(runs_.size()));
  table_->setColumnCount(static_cast<int>(pins.columns.size()));
  const QColor wash = Theme::of(workspace_.appearance().dark).colour({Ink::Role::Accent, 0, 0.16});
  for (int j = 0; j < table_->columnCount(); ++j) {
    const PinTable::Column& column = pins.columns[j];
    table_->setHorizontalHeaderItem(j, new QTableWidgetItem(toQt(column.heading)));
    for (int i = 0; i < table_->rowCount(); ++i) {
      auto* item = new Item(column.cells[i], i);
      if (j > 0) item->setFlags(item->flags() & ~Qt::ItemIsEditable);
      if (column.differs) item->setBackground(wash);
      table_->setItem(i, j, item);
    }
  }
  for (int i = 0; i < table_->rowCount(); ++i)
    table_->setRangeSelected({i, 0, i, table_->columnCount() - 1},
                             std::ranges::count(board_.chosen(), runs_[i].pins[0]) > 0);
  table_->resizeColumnsToContents();
  table_->setSortingEnabled(true);
  invitation_->setVisible(board_.pins().empty());
  for (QWidget* part : std::initializer_list<QWidget*>{table_, restore_, remove_})
    part->setVisible(!runs_.empty());
  enableButtons();
}

void PinsPage::readChoice() {
  std::vector<std::size_t> chosen;
  for (const QModelIndex& index : table_->selectionModel()->selectedRows())
    std::ranges::copy(runs_.at(runOf(table_->item(index.row(), 0))).pins,
                      std::back_inserter(chosen));
  board_.choose(chosen);
  enableButtons();
}

void PinsPage::enableButtons() {
  const qsizetype chosen = table_->selectionModel()->selectedRows().size();
  remove_->setEnabled(chosen > 0);
  restore_->setEnabled(chosen == 1);
}

}  // namespace bochner
