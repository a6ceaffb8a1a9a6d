#include "core/io/formats/table_builder.h"

#include <unordered_set>

#include "core/base/memory_shortage.h"
#include "core/base/text.h"

namespace bochner {

void TableBuilder::nameColumns(std::vector<std::string> names) {
  if (std::ssize(names) > limits::kColumns + 1) {
    throw DataError(table_.name + " has " + counted(std::ssize(names), "column") +
                    "; the limit is " + formatCount(limits::kColumns) + " inputs.");
  }
  std::unordered_set<std::string> taken;
  for (Index j = 0; std::string & name : names) {
    const std::string place = "column " + std::to_string(j + 1);
    if (name.empty()) {
      table_.unnamed.insert(table_.unnamed.end(), j);
      name = place;
    }
    while (!taken.insert(name).second) name += " (" + place + ")";
    table_.layout.columns.push_back({name});
    ++j;
  }
  table_.columns.resize(names.size());
}

void TableBuilder::addRow(Record cells, Index line, FieldDetails details) {
  if (table_.rows() < ImportReport::kPreviewRows) {
    table_.layout.firstRows.emplace_back(
        cells.begin(), cells.begin() + std::min(table_.width(), ImportReport::kPreviewColumns));
  }
  countRow(table_.width(), line);
  if (constexpr Index kFewestWideColumns = 1000;
      table_.width() >= kFewestWideColumns && details.empty()) {
    constexpr Index kMostWaitingCells = 1'500'000;
    table_.columns[0].add(cells[0]);
    for (const std::string_view cell : cells.subspan(1)) waiting_.append(cell);
    if (waiting_.size() > kMostWaitingCells) addWaitingRows();
    return;
  }
  addWaitingRows();
  Index j = 0;
  for (const FieldDetail& detail : details) {
    if (detail.column >= std::ssize(cells)) break;
    for (; j < detail.column; ++j) table_.columns[j].add(cells[j]);
    table_.columns[j++].add(detail.spelling, detail.stored);
  }
  for (; j < std::ssize(cells); ++j) table_.columns[j].add(cells[j]);
}

// Row by row, each cell of a wide table would miss the cache. Column by column, threads share them.
void TableBuilder::addWaitingRows() {
  if (waiting_.size() == 0) return;
  const Index width = table_.width() - 1;
  execution_.forEachBlock({width, 64}, [&](Block columns, int) {
    for (Index first = 0; first < waiting_.size(); first += width) {
      for (Index j = columns.begin; j < columns.end(); ++j)
        table_.columns[j + 1].add(waiting_[first + j]);
    }
  });
  waiting_.clear();
}

void TableBuilder::addSparseRow(std::string_view label, std::span<const SparseEntry> entries,
                                Index line) {
  Index needed = table_.width();
  for (const SparseEntry& entry : entries) needed = std::max(needed, entry.column + 1);
  const Index row = table_.rows();
  table_.columns.resize(needed);
  countRow(std::ssize(entries) + 1, line);
  table_.columns[0].add(label);
  if (row < ImportReport::kPreviewRows) table_.layout.firstRows.push_back({std::string(label)});
  for (const SparseEntry& entry : entries) table_.columns[entry.column].putNumber(row, entry.value);
}

void TableBuilder::finishSparseRows(Index firstIndex) {
  std::vector<RawColumn>& columns = table_.columns;
  if (firstIndex > 0 && table_.width() > 1) columns.erase(columns.begin() + 1);
  constexpr Index kMostColumnsToKeepAll = 100'000;
  const auto isUnused = [](const RawColumn& column) { return column.size() == 0; };
  const Index unused = std::ranges::count_if(columns, isUnused);
  const bool dropsUnused = table_.width() - 1 > kMostColumnsToKeepAll &&
                           2 * unused > table_.width() && table_.width() != expectedWidth_;
  for (Index j = 1; j < table_.width(); ++j) {
    if (!dropsUnused || !isUnused(columns[j]))
      table_.layout.columns.push_back({std::to_string(j - 1 + firstIndex)});
  }
  if (dropsUnused) {
    std::erase_if(columns, isUnused);
    columns.shrink_to_fit();
    note("left out " + counted(unused, "index", "indices") + " that no row uses.");
  }
  // A filled column is quicker to read, and costs little in a narrow table or if it is well filled.
  constexpr Index kFewestSparseColumns = 256;
  const Index rows = table_.rows();
  const bool narrow = table_.width() < kFewestSparseColumns;
  const auto shortage = memoryShortage(
      "Reading " + table_.name,
      narrow ? sizeof(float) * static_cast<double>(wideProduct(rows, table_.width())) : 0);
  if (shortage) throw DataError(*shortage);
  for (Index j = 1; j < table_.width(); ++j) {
    execution_.checkStop();
    columns[j].padTo(rows, narrow ? -1 : rows / 8);
  }
}

std::shared_ptr<const Table> TableBuilder::finish() {
  addWaitingRows();
  for (RawColumn& column : table_.columns) column.finish();
  if (table_.rows() > 0) {
    table_.layout.firstLine = nearestWhole(table_.lines[0]);
    table_.layout.lastLine = nearestWhole(table_.lines[table_.rows() - 1]);
  }
  // Sparse rows have only their labels in the preview so far.
  const Index shown = std::min(table_.width(), ImportReport::kPreviewColumns);
  for (Index row = 0; std::vector<std::string> & cells : table_.layout.firstRows) {
    for (Index j = std::ssize(cells); j < shown; ++j)
      cells.push_back(formatExact(table_.columns[j].numbers()[row]));
    ++row;
  }
  for (const RawColumn& column : table_.columns) {
    const RawColumn::Details& details = column.details();
    // A column of mostly words proves nothing about the file's numbers.
    if (details.texts.size() > 5 && 2 * details.gaps > table_.rows()) continue;
    for (const std::size_t mark : {0, 1})
      table_.layout.provenDecimalMarks.at(mark) |= details.marks.at(mark).surelyDecimal;
  }
  if (training_ != nullptr && training_->separator == table_.layout.separator) {
    for (const std::size_t mark : {0, 1})
      table_.layout.provenDecimalMarks.at(mark) |= training_->provenDecimalMarks.at(mark);
  }
  return std::make_shared<Table>(std::move(table_));
}

/// Every few million cells, judges the whole file by the part that has been read.
void TableBuilder::countRow(Index cells, Index line) {
  constexpr Index kCellsBetweenChecks = 4'000'000;
  table_.lines.append(static_cast<double>(line));
  cellsSinceCheck_ += cells;
  if (cellsSinceCheck_ < kCellsBetweenChecks) return;
  cellsSinceCheck_ = 0;

  const auto rowsSoFar = static_cast<double>(table_.rows());
  const double fraction = fraction_();
  const double rows = rowsSoFar / fraction;
  const std::string size = "about " + counted(std::llround(rounded(rows, 2)), "row");
  if (rows > limits::kRows) {
    throw DataError(table_.name + " has " + size + "; the limit is " + formatCount(limits::kRows) +
                    ".");
  }
  double held = 0;
  for (const RawColumn& column : table_.columns) held += static_cast<double>(column.bytes());
  const double bytesPerRow = held / rowsSoFar;
  constexpr double kGrowthSlack = 1.5;
  const std::string what = "Reading " + table_.name + ", with " + size + " of " +
                           counted(table_.width(), "column") + ",";
  const auto shortage = memoryShortage(what, kGrowthSlack * (rows * bytesPerRow - held));
  // Early in the file the estimate is rough, and gets the benefit of the doubt.
  if (shortage && memoryShortage(what, (0.5 + fraction) * (rows * bytesPerRow - held))) {
    throw DataError(*shortage);
  }
}

}  // namespace bochner
