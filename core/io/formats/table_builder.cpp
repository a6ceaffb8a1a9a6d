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

void TableBuilder::addRow(Record cells, Index line, std::span<const Index> literal) {
  if (table_.rows() < ImportReport::kPreviewRows) {
    table_.layout.firstRows.emplace_back(
        cells.begin(), cells.begin() + std::min(table_.width(), ImportReport::kPreviewColumns));
  }
  countRow(table_.width(), line);
  Index j = 0;
  for (const Index marked : literal) {
    for (; j < marked; ++j) table_.columns[j].add(cells[j]);
    table_.columns[j++].addLiteral(cells[marked]);
  }
  for (; j < std::ssize(cells); ++j) table_.columns[j].add(cells[j]);
}

void TableBuilder::addSparseRow(std::string_view label, std::span<const SparseEntry> entries,
                                Index line) {
  Index needed = table_.width();
  for (const SparseEntry& entry : entries) needed = std::max(needed, entry.column + 1);
  const Index row = table_.rows();
  countRow(needed, line);
  table_.columns.resize(needed);
  table_.columns[0].add(label);
  if (row < ImportReport::kPreviewRows) table_.layout.firstRows.push_back({std::string(label)});
  for (const SparseEntry& entry : entries) {
    RawColumn& column = table_.columns[entry.column];
    while (column.size() < row) column.addNumber(0);
    column.addNumber(entry.value);
  }
}

void TableBuilder::finishSparseRows(Index firstIndex) {
  std::vector<RawColumn>& columns = table_.columns;
  if (firstIndex > 0 && table_.width() > 1) columns.erase(columns.begin() + 1);
  for (Index j = 1; j < table_.width(); ++j)
    table_.layout.columns.push_back({std::to_string(j - 1 + firstIndex)});
  const Index rows = table_.rows();
  for (RawColumn& column : columns) {
    while (column.size() < rows) column.addNumber(0);
  }
}

std::shared_ptr<const Table> TableBuilder::finish() {
  for (RawColumn& column : table_.columns) column.finish();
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
    if (details.written && details.written->texts->size() > 5 && 2 * details.gaps > table_.rows())
      continue;
    for (const std::size_t mark : {0, 1})
      table_.layout.provenMarks.at(mark) |= details.marks.at(mark).surelyDecimal;
  }
  if (training_ != nullptr && training_->separator == table_.layout.separator) {
    for (const std::size_t mark : {0, 1})
      table_.layout.provenMarks.at(mark) |= training_->provenMarks.at(mark);
  }
  return std::make_shared<Table>(std::move(table_));
}

/// Every few million cells, judges the whole file by the part that has been read.
void TableBuilder::countRow(Index newWidth, Index line) {
  constexpr double kCellsBetweenChecks = 4e6;
  table_.lines.append(static_cast<double>(line));
  const auto rowsSoFar = static_cast<double>(table_.rows());
  const double cells = rowsSoFar * static_cast<double>(newWidth);
  if (cells < cellsAtLastCheck_ + kCellsBetweenChecks) return;
  cellsAtLastCheck_ = cells;

  const double fraction = fraction_();
  const double rows = rowsSoFar / fraction;
  const std::string size = "about " + counted(std::lround(rounded(rows, 2)), "row");
  if (rows > limits::kRows) {
    throw DataError(table_.name + " has " + size + "; the limit is " + formatCount(limits::kRows) +
                    ".");
  }
  double held = 0;
  double bytesPerRow = sizeof(float) * static_cast<double>(newWidth - table_.width());
  for (const RawColumn& column : table_.columns) {
    const auto bytes = static_cast<double>(column.bytes());
    held += bytes;
    bytesPerRow += column.size() > 0 ? bytes / static_cast<double>(column.size()) : sizeof(float);
  }
  constexpr double kGrowthSlack = 1.5;
  const std::string what =
      "Reading " + table_.name + ", with " + size + " of " + counted(newWidth, "column") + ",";
  const auto shortage = memoryShortage(what, kGrowthSlack * (rows * bytesPerRow - held));
  // Early in the file the estimate is rough, and gets the benefit of the doubt.
  if (shortage && memoryShortage(what, (0.5 + fraction) * (rows * bytesPerRow - held))) {
    throw DataError(*shortage);
  }
}

}  // namespace bochner
