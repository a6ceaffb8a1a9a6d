#include "ui/tabs/pins_page.h"

#include <QHeaderView>
#include <QShortcut>

#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

constexpr std::size_t kMostMaps = 4;

class Item : public QTableWidgetItem {
 public:
  Item(const PinTable::Cell& cell, std::size_t position)
      : QTableWidgetItem(toQt(cell.text)), pin(position), number_(cell.number) {}

  bool operator<(const QTableWidgetItem& other) const override {
    const std::optional<double> theirs = static_cast<const Item&>(other).number_;
    return number_ || theirs ? number_.value_or(INFINITY) < theirs.value_or(INFINITY)
                             : QTableWidgetItem::operator<(other);
  }

  const std::size_t pin;

 private:
  std::optional<double> number_;
};

std::size_t pinOf(const QTableWidgetItem* item) {
  return static_cast<const Item*>(item)->pin;
}

}  // namespace

PinsPage::PinsPage(const Workspace& workspace, Pinboard& board, PlotSet& plots)
    : workspace_(workspace),
      board_(board),
      plots_(plots),
      invitation_(plainLabel(tr("Press Pin run, at the top right, to keep the present fits.\nThen "
                                "move D or any other setting, and pin again to compare."))) {
  invitation_->setAlignment(Qt::AlignCenter);
  table_->setObjectName("pins");
  makeCompact(*table_);
  table_->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);

  remove_->setObjectName("remove-pins");
  restore_->setObjectName("restore-pin");
  restore_->setToolTip(tr("Go back to the data and settings of the chosen run."));
  QLabel* hint = noteLabel();
  hint->setText(
      tr("Choose rows to see their maps, or two for their difference. Double-click a name to "
         "change it."));

  auto* list = new QVBoxLayout;
  list->setContentsMargins(10, 2, 0, 0);
  list->addWidget(table_, 1);
  list->addLayout(row({hint, restore_, remove_}));
  auto* top = new QHBoxLayout;
  top->addLayout(list, 56);
  top->addWidget(plots.add("pins-trade-off", [this] { return pinnedTradeOffs(board_.pins()); }),
                 44);
  auto* stack = new QVBoxLayout(content_);
  stack->setContentsMargins({});
  stack->addLayout(top, 1);
  stack->addLayout(grid_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(invitation_);
  layout->addWidget(content_);
  for (std::size_t i = 0; i < kMostMaps; ++i) {
    views_ << plots.add(QString("pin-map-%1").arg(i), [this, i] {
      return i < maps_.size() ? std::optional(maps_[i]) : std::nullopt;
    });
    views_.back()->setParent(content_);
    views_.back()->hide();
  }

  connect(table_, &QTableWidget::itemSelectionChanged, this, &PinsPage::readChoice);
  connect(table_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
    // The table is filled anew, which must wait until it has finished with this item.
    QTimer::singleShot(0, this, [this, pin = pinOf(item), name = item->text().trimmed()] {
      board_.rename(pin, name.toStdString());
    });
  });
  connect(remove_, &QPushButton::clicked, &board, &Pinboard::removeChosen);
  new QShortcut(QKeySequence::Delete, table_, &board, &Pinboard::removeChosen, Qt::WidgetShortcut);
  connect(restore_, &QPushButton::clicked, this, [this] { board_.restore(board_.chosen().at(0)); });
  connect(&board, &Pinboard::pinsChanged, this, &PinsPage::fillTable);
  connect(&board, &Pinboard::choiceChanged, this, &PinsPage::showMaps);
  fillTable();
}

void PinsPage::fillTable() {
  const PinTable pins = pinTable(board_.pins());
  const QSignalBlocker blocker(table_);
  table_->setSortingEnabled(false);
  table_->clear();
  table_->setRowCount(static_cast<int>(board_.pins().size()));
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
  for (const std::size_t pin : board_.chosen())
    table_->setRangeSelected(
        {static_cast<int>(pin), 0, static_cast<int>(pin), table_->columnCount() - 1}, true);
  table_->resizeColumnsToContents();
  table_->setSortingEnabled(true);
  invitation_->setVisible(board_.pins().empty());
  content_->setVisible(!board_.pins().empty());
  showMaps();
}

void PinsPage::readChoice() {
  std::vector<std::size_t> chosen;
  for (const QModelIndex& index : table_->selectionModel()->selectedRows())
    chosen.push_back(pinOf(table_->item(index.row(), 0)));
  board_.choose(chosen);
}

/// Those of the chosen pins, or else of the latest.
void PinsPage::showMaps() {
  const std::vector<Pin>& pins = board_.pins();
  std::vector<std::size_t> shown = board_.chosen();
  remove_->setEnabled(!shown.empty());
  restore_->setEnabled(shown.size() == 1);
  for (std::size_t pin = pins.size() - std::min(pins.size(), kMostMaps);
       board_.chosen().empty() && pin < pins.size(); ++pin)
    shown.push_back(pin);
  shown.resize(std::min(shown.size(), kMostMaps));
  maps_.clear();
  for (const std::size_t pin : shown) maps_.push_back(pinnedMap(pins[pin]));
  if (shown.size() == 2) maps_.push_back(pinnedDifference(pins[shown[0]], pins[shown[1]]));
  arrangeInGrid(*grid_, views_.first(std::ssize(maps_)), kMostMaps);
  for (int column = 0; column < 3; ++column) grid_->setColumnStretch(column, 1);
  plots_.refresh();
}

}  // namespace bochner
