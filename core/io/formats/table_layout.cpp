#include "core/io/formats/table_layout.h"

#include <cmath>
#include <map>

#include "core/base/text.h"
#include "core/io/formats/header_names.h"
#include "core/io/formats/orange_header.h"

namespace bochner {
namespace {

using Kind = Cell::Kind;

/// Titles and headers are at the top, and notes are short, so the lower half of the other rows
/// shows what the data is like.
HeadRows typicalRows(const HeadRows& rows) {
  HeadRows typical;
  std::copy_if(rows.begin(), rows.end(), std::back_inserter(typical), [](const HeadRow& row) {
    return row.filled() > 1 && !(row.fields[0].starts_with('#') && row.cells[0].kind == Kind::Word);
  });
  if (typical.size() < 2) typical = rows;
  typical.erase(typical.begin(), typical.begin() + std::ssize(typical) / 2);
  return typical;
}

class LayoutFinder {
 public:
  LayoutFinder(HeadRows rows, const ImportOptions& options, const ImportReport* training)
      : rows_(std::move(rows)), options_(options), training_(training) {
    const HeadRows body = typicalRows(rows_);
    size_ = usualSize(body) > 1 ? usualSize(body) : usualSize(rows_);
    std::vector<Index> lead(size_);
    std::vector<bool> used(size_);
    for (const HeadRow& row : body) {
      for (Index j = 0; j < std::min(size_, row.size()); ++j) {
        lead[j] += row.cells[j].numeric() ? 2 : row.cells[j].kind == Kind::Word ? -1 : 0;
        used[j] = used[j] || !row.fields[j].empty();
      }
    }
    for (Index j = 0; j < size_; ++j) {
      if (lead[j] > 0) numeric_.push_back(j);
      if (used[j]) ++usedColumns_;
    }
  }

  TableLayout layout() const {
    TableLayout layout{.hasNumbers = !numeric_.empty()};
    const Index count = std::ssize(rows_);
    Index first = 0;
    while (first < count - 1 && isTitle(first)) ++first;
    const bool header = options_.header.value_or(isHeader(first));
    if (first > 0) {
      const HeadRow& title = rows_[0];
      layout.notes.emplace_back(
          "skipped " + counted(first, "line") + " above the table, from " +
          inQuotes(*std::ranges::find_if_not(title.fields, &std::string::empty)) + ".");
    }
    if (!header && !options_.header && training_ == nullptr &&
        (numeric_.empty() || hasLoneWord(first))) {
      layout.notes.push_back("took line " + formatCount(rows_[first].line) +
                             " for data, not for a header" + pointingAt("header") + ".");
    }
    const Index data = header ? readHeader(first, layout) : first;
    layout.firstDataLine = data < count ? rows_[data].line : rows_.back().line + 1;
    for (Index i = data; i < count; ++i) {
      if (rows_[i].size() != size_ || (header && size_ != rows_[first].size())) continue;
      layout.names.resize(std::max(std::ssize(layout.names), rows_[i].extent()));
    }
    return layout;
  }

 private:
  /// Returns the position of the first row of data.
  Index readHeader(Index first, TableLayout& layout) const {
    constexpr Index kMostDescriptions = 5;
    const HeadRow& header = rows_[first];
    layout.headerLine = header.line;
    layout.names.assign(header.fields.begin(), header.fields.begin() + header.extent());
    if (!options_.header && (numeric_.empty() || 2 * header.numbers() >= header.filled())) {
      layout.notes.push_back("took line " + formatCount(header.line) + " for a header" +
                             pointingAt("header") + ".");
    }
    Index data = first + 1;
    while (data < std::ssize(rows_) - 1 && data - first <= kMostDescriptions &&
           describesColumns(rows_[data])) {
      layout.notes.emplace_back("skipped line " + formatCount(rows_[data++].line) +
                                " as a row of units or descriptions.");
    }
    if (data > first + 1) addNamesBelow(layout.names, rows_[first + 1]);
    if (first > 0 && rows_[first - 1].line + 1 == header.line)
      addGroupsAbove(layout.names, rows_[first - 1]);
    if (lacksRowNames(header)) layout.names.insert(layout.names.begin(), "");
    return data;
  }

  Index wordsAboveNumbers(const HeadRow& row) const {
    const Index shift = lacksRowNames(row) ? 1 : 0;
    return std::count_if(numeric_.begin(), numeric_.end(), [&](Index j) {
      return j >= shift && j - shift < row.size() && row.cells[j - shift].kind == Kind::Word;
    });
  }

  /// R writes no name above its column of row names.
  bool lacksRowNames(const HeadRow& row) const {
    return row.size() == size_ - 1 && row.size() > 1 && row.numbers() == 0 && usedColumns_ == size_;
  }

  bool fits(const HeadRow& row) const {
    return row.size() == size_ || lacksRowNames(row) ||
           (row.extent() <= size_ && row.extent() >= usedColumns_);
  }

  bool namesNumbers(const HeadRow& row) const {
    return fits(row) && wordsAboveNumbers(row) > 0 && row.numbers() == 0;
  }

  /// In a block such as "Date:,2024-01-05," every row has gaps, down to a header that has none.
  bool liesAboveFullHeader(Index i) const {
    const auto full = std::find_if(rows_.begin() + i, rows_.end(), [&](const HeadRow& row) {
      return row.filled() >= usedColumns_;
    });
    if (full == rows_.begin() + i || full == rows_.end() || !namesNumbers(*full)) return false;
    // A header with a gap may stand right above a full row of units, but no higher.
    const auto hasNumbers = [](const HeadRow& row) { return row.numbers() > 0; };
    return !namesNumbers(rows_[i]) ||
           (full > rows_.begin() + i + 1 && std::none_of(rows_.begin() + i, full, hasNumbers));
  }

  bool isTitle(Index i) const {
    const HeadRow& row = rows_[i];
    const HeadRow& next = rows_[i + 1];
    // A row of numbers that does not fit is a fault in the data, to be reported as such.
    if (2 * row.numbers() >= row.filled() && row.cells[0].numeric()) return false;
    if (liesAboveFullHeader(i)) return true;
    const bool headerFollows = namesNumbers(next);
    if (!fits(row)) {
      const bool header = row.size() > 1 && row.numbers() == 0 && row.filled() == row.size() &&
                          !row.fields[0].starts_with('#') && fits(next) && !headerFollows;
      return !header || (row.size() > size_ + 1 && !numeric_.empty() && std::ssize(rows_) > 3);
    }
    if (headerFollows && (next.filled() > row.filled() || row.numbers() > 0)) return true;
    return row.numbers() == 0 && row.filled() == 1 && usedColumns_ > 1 && !row.fields[0].empty() &&
           (usedColumns_ > 2 || wordsAboveNumbers(row) > 0);
  }

  bool isHeader(Index i) const {
    const HeadRow& row = rows_[i];
    if (row.numbers() == 0 && (row.size() != size_ || rows_.size() == 1)) return true;
    if (!numeric_.empty()) return wordsAboveNumbers(row) > 0 || numbersTheColumns(i);
    if (training_ != nullptr) {
      return std::any_of(
          training_->columns.begin(), training_->columns.end(),
          [&](const ColumnReport& column) { return column.name == row.fields.back(); });
    }
    // In a table of words, a header's are not found again below it.
    for (const HeadRow& other : std::span(rows_).subspan(i + 1)) {
      for (Index j = 0; j < std::min(row.size(), other.size()); ++j) {
        if (!row.fields[j].empty() && row.fields[j] == other.fields[j]) return false;
      }
    }
    return true;
  }

  /// Whether row i has a word that is not found again in a column whose other words all recur.
  bool hasLoneWord(Index i) const {
    constexpr Index kFewestRows = 8;
    for (Index j = 0; j < rows_[i].size() && std::ssize(rows_) - i > kFewestRows; ++j) {
      if (rows_[i].cells[j].kind != Kind::Word) continue;
      std::map<std::string_view, Index> counts;
      for (const HeadRow& row : std::span(rows_).subspan(i)) {
        if (j < row.size()) ++counts[row.fields[j]];
      }
      const auto once = [](const auto& entry) { return entry.second == 1; };
      if (counts[rows_[i].fields[j]] == 1 && std::count_if(counts.begin(), counts.end(), once) == 1)
        return true;
    }
    return false;
  }

  /// pandas' "0,1,2", or "2019,2020,class": numbers that count up, above rows that are unlike them.
  bool numbersTheColumns(Index i) const {
    const HeadRow& row = rows_[i];
    std::vector<double> numbers;
    for (const Cell& cell : row.cells) {
      if (cell.kind == Kind::Number) numbers.push_back(cell.number.value);
    }
    const auto breaks = [](double a, double b) { return a != std::floor(a) || b != a + 1; };
    if (numbers.size() < 2 ||
        std::adjacent_find(numbers.begin(), numbers.end(), breaks) != numbers.end())
      return false;
    const auto fractionsBelow = [&](Index j) {
      return std::count_if(rows_.begin() + i + 1, rows_.end(), [&](const HeadRow& other) {
               return j < other.size() &&
                      other.cells[j].number.value != std::floor(other.cells[j].number.value);
             }) > (std::ssize(rows_) - i) / 2;
    };
    return hasLoneWord(i) || (numbers[0] == 0 && numbers.size() > 2 &&
                              (row.fields[0].empty() ||
                               std::any_of(numeric_.begin(), numeric_.end(), fractionsBelow)));
  }

  bool describesColumns(const HeadRow& row) const {
    const Index words = wordsAboveNumbers(row);
    const Index dashes = std::count_if(row.cells.begin(), row.cells.end(), [](const Cell& cell) {
      return cell.kind == Kind::Placeholder;
    });
    return row.size() == size_ && row.numbers() == 0 &&
           (words > 1 || (words == 1 && 1 + dashes == row.filled() && size_ > 1));
  }

  HeadRows rows_;
  const ImportOptions& options_;
  const ImportReport* training_;
  Index size_ = 0;
  Index usedColumns_ = 0;
  std::vector<Index> numeric_;
};

}  // namespace

Index usualSize(std::span<const HeadRow> rows) {
  std::map<Index, Index> counts;
  Index usual = 1;
  for (const HeadRow& row : rows) {
    if (row.size() == 1) continue;
    ++counts[row.size()];
    if (std::pair(counts[row.size()], row.size()) > std::pair(counts[usual], usual))
      usual = row.size();
  }
  return usual;
}

TableLayout findHeaderOfWords(HeadRows rows, const ImportOptions& options,
                              const ImportReport* training) {
  return rows.empty() ? TableLayout() : LayoutFinder(std::move(rows), options, training).layout();
}

TableLayout findLayout(HeadRows rows, const ImportOptions& options, const ImportReport* training) {
  if (rows.empty()) return {};
  if (options.header.value_or(true)) {
    if (const std::optional<TableLayout> declared = readOrangeHeader(rows)) return *declared;
  }
  if (options.header.value_or(training == nullptr || training->namedColumns))
    findNamesAmongNumbers(rows, typicalRows(rows));
  return findHeaderOfWords(std::move(rows), options, training);
}

}  // namespace bochner
