#include "core/io/tables/table.h"

#include <unordered_set>

#include "core/base/memory_shortage.h"
#include "core/base/text.h"

namespace bochner {

Table::Table(const LineReader& lines, const ImportOptions& options, const ImportReport* training,
             ImportReport& report)
    : lines_(lines), options_(options), training_(training), report_(report) {}

void Table::nameColumns(std::vector<std::string> names, Index defaultTarget) {
  if (std::ssize(names) > limits::kColumns + 1) {
    throw DataError(lines_.name() + " has " + counted(std::ssize(names), "column") +
                    "; the limit is " + formatCount(limits::kColumns) + " inputs.");
  }
  std::unordered_set<std::string> taken;
  for (std::string& name : names) {
    const std::string place = "column " + std::to_string(unnamed_.size() + 1);
    unnamed_.push_back(name.empty());
    if (name.empty()) name = place;
    while (!taken.insert(name).second) name += " (" + place + ")";
    report_.columns.push_back({name});
  }
  columns_.resize(names.size());
  chooseTarget(defaultTarget);
  if (!target_) return;
  columns_[*target_].keepSpellings();
  report_.columns[*target_].role = ColumnRole::Target;
}

void Table::chooseTarget(Index defaultTarget) {
  if (options_.noTarget) {
    if (report_.format == Format::Libsvm) report_.columns[0].role = ColumnRole::Ignored;
    return;
  }
  target_ = defaultTarget;
  if (training_ == nullptr) {
    if (options_.target) target_ = requireColumn(*options_.target);
    return;
  }
  if (report_.format == Format::Libsvm) return;
  const auto& columns = training_->columns;
  const auto target = std::find_if(columns.begin(), columns.end(), [](const ColumnReport& column) {
    return column.role == ColumnRole::Target;
  });
  target_ = linesUpByName() ? findColumn(target->name) : target - columns.begin();
  if (!target_)
    throw DataError(lines_.name() + " lacks the target " + inQuotes(target->name) + ".");
}

bool Table::linesUpByName() const {
  if (report_.namedColumns && training_->namedColumns) return true;
  if (width() == std::ssize(training_->columns)) return false;
  throw DataError(lines_.name() + " has " + counted(width(), "column") +
                  ", but the training file has " + formatCount(std::ssize(training_->columns)) +
                  ".");
}

std::optional<Index> Table::findColumn(const std::string& wanted) const {
  for (Index j = 0; j < width(); ++j) {
    if (name(j) == wanted) return j;
  }
  const double number = parseNumber(wanted).value_or(0);
  if (number < 1 || number > static_cast<double>(width()) || number != std::floor(number))
    return {};
  return static_cast<Index>(number) - 1;
}

Index Table::requireColumn(const std::string& wanted) const {
  if (const std::optional<Index> found = findColumn(wanted)) return *found;
  std::vector<std::string> names(width());
  for (Index j = 0; j < width(); ++j) names[j] = name(j);
  throw SettingsError(lines_.name() + " has no column " + inQuotes(wanted) + ". Its " +
                      counted(width(), "column") + ": " + someOf(names) + ".");
}

void Table::addRow(Record cells) {
  if (std::ssize(report_.firstRows) < ImportReport::kPreviewRows) {
    report_.firstRows.emplace_back(
        cells.begin(), cells.begin() + std::min(width(), ImportReport::kPreviewColumns));
  }
  if (target_ && !options_.keepsBlankTargets && columns_[*target_].isMissing(cells[*target_])) {
    ++report_.rowsWithoutTarget;
    return;
  }
  countRow(width());
  const Index line = lines_.lineNumber();
  const std::optional<DecimalMark> mark = options_.decimalMark;
  for (std::size_t j = 0; j < cells.size(); ++j) columns_[j].add(cells[j], line, mark);
}

void Table::addSparseRow(std::string_view target, std::span<const SparseEntry> entries) {
  Index needed = width();
  for (const SparseEntry& entry : entries) needed = std::max(needed, entry.column + 1);
  countRow(needed);
  columns_.resize(needed);
  columns_[0].add(target, lines_.lineNumber(), DecimalMark::Point);
  for (const SparseEntry& entry : entries) {
    RawColumn& column = columns_[entry.column];
    while (column.values().size() < rows_ - 1) column.addNumber(0);
    column.addNumber(entry.value);
  }
}

void Table::finishSparseRows(Index firstIndex) {
  if (firstIndex > 0 && width() > 1) columns_.erase(columns_.begin() + 1);
  for (Index j = 1; j < width(); ++j)
    report_.columns.push_back({std::to_string(j - 1 + firstIndex)});
  for (RawColumn& column : columns_) {
    while (column.values().size() < rows_) column.addNumber(0);
  }
}

/// Every few million cells, judges the whole file by the part that has been read.
void Table::countRow(Index newWidth) {
  constexpr double kCellsBetweenChecks = 4e6;
  const double cells = static_cast<double>(++rows_) * static_cast<double>(newWidth);
  if (cells < cellsAtLastCheck_ + kCellsBetweenChecks) return;
  cellsAtLastCheck_ = cells;

  const double rows = static_cast<double>(rows_) / lines_.fraction();
  const std::string size = "about " + counted(std::lround(rounded(rows, 2)), "row");
  if (rows > limits::kRows) {
    throw DataError(lines_.name() + " has " + size + "; the limit is " +
                    formatCount(limits::kRows) + ".");
  }
  double held = 0;
  double bytesPerRow = sizeof(float) * static_cast<double>(newWidth - width());
  for (const RawColumn& column : columns_) {
    held += static_cast<double>(column.values().size() * column.values().bytesEach());
    bytesPerRow += static_cast<double>(column.values().bytesEach());
  }
  constexpr double kGrowthSlack = 1.5;
  const std::string what =
      "Reading " + lines_.name() + ", with " + size + " of " + counted(newWidth, "column") + ",";
  const auto shortage = memoryShortage(what, kGrowthSlack * (rows * bytesPerRow - held));
  // Early in the file the estimate is rough, and gets the benefit of the doubt.
  if (shortage && memoryShortage(what, (0.5 + lines_.fraction()) * (rows * bytesPerRow - held))) {
    throw DataError(*shortage);
  }
}

}  // namespace bochner
