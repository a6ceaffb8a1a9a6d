#include "core/io/tables/table_layout.h"

#include <cmath>
#include <map>
#include <utility>

#include "core/base/text.h"
#include "core/data/outcome.h"
#include "core/data/split.h"
#include "core/io/tables/record_splitter.h"

namespace bochner {
namespace {

using Kind = Cell::Kind;

struct Row {
  Index line = 0;
  std::vector<std::string> fields{};
  std::vector<Cell> cells{};

  Index size() const { return std::ssize(fields); }
  Index filled() const { return size() - std::count(fields.begin(), fields.end(), ""); }
  Index numbers() const {
    return std::count_if(cells.begin(), cells.end(),
                         [](const Cell& cell) { return cell.numeric(); });
  }

  /// Up to the last field that is not empty.
  Index extent() const {
    const auto last =
        std::find_if(fields.rbegin(), fields.rend(), [](const auto& f) { return !f.empty(); });
    return fields.rend() - last;
  }
};

using Rows = std::vector<Row>;

/// The records that are not blank.
Rows splitRows(const std::vector<std::string_view>& head, char separator) {
  constexpr Index kEnoughCells = 100'000;
  RecordSplitter splitter(separator);
  Rows rows;
  Index cells = 0;
  for (Index i = 0, start = 0; i < std::ssize(head) && (cells < kEnoughCells || rows.size() < 3);
       ++i) {
    const RecordSplitter::Outcome outcome = splitter.add(head[i]);
    if (outcome == RecordSplitter::Outcome::Unfinished) continue;
    const Index line = std::exchange(start, i + 1) + 1;
    if (outcome == RecordSplitter::Outcome::BrokenQuotes) {
      rows.push_back({line, {"\""}, {Cell()}});
    } else if (const Record fields = splitter.fields(); !isBlank(fields)) {
      Row& row = rows.emplace_back(Row{line});
      for (const auto field :
           fields.first(std::min<std::size_t>(fields.size(), limits::kColumns + 2))) {
        row.fields.emplace_back(field);
        row.cells.push_back(readCell(field));
      }
      cells += row.size();
    }
  }
  return rows;
}

/// The commonest size above 1; the larger on a tie.
Index usualSize(std::span<const Row> rows) {
  std::map<Index, Index> counts;
  Index usual = 1;
  for (const Row& row : rows) {
    if (row.size() == 1) continue;
    ++counts[row.size()];
    if (std::pair(counts[row.size()], row.size()) > std::pair(counts[usual], usual))
      usual = row.size();
  }
  return usual;
}

/// The right separator gives rows of one size, with many numbers and few other separators in them.
double plausibility(const Rows& rows, char separator) {
  const Index size = usualSize(rows);
  if (size < 2) return 0;
  double score = 0;
  for (const Row& row : rows) {
    if (row.size() != size) continue;
    for (Index j = 0; j < size; ++j) {
      const std::size_t other = row.fields[j].find_first_of(",;\t");
      const bool uncut = other != std::string::npos && row.fields[j][other] != separator;
      score += row.cells[j].numeric() ? 2 : uncut ? 0.1 : 1;
    }
  }
  return (separator == ' ' ? 0.7 : 1) * score / static_cast<double>(size * std::ssize(rows));
}

/// Rows to predict may have one column, in which a space or a decimal comma is no separator.
bool isLoneInput(const std::vector<std::string_view>& head, const ImportReport& training) {
  const auto isInput = [](const ColumnReport& column) {
    return column.role == ColumnRole::Number || column.role == ColumnRole::Category;
  };
  if (head.empty() || std::count_if(training.columns.begin(), training.columns.end(), isInput) != 1)
    return false;
  const std::string_view first = trimmed(head[0]);
  const bool decimalCommas = training.provenMarks[static_cast<int>(DecimalMark::Comma)];
  return first == std::find_if(training.columns.begin(), training.columns.end(), isInput)->name ||
         (decimalCommas && readCell(first).numeric());
}

char findSeparator(const std::vector<std::string_view>& head) {
  char best = ',';
  double bestScore = 0;
  for (const Separator& candidate : kSeparators) {
    const double score = plausibility(splitRows(head, candidate.character), candidate.character);
    if (score <= bestScore) continue;
    best = candidate.character;
    bestScore = score;
  }
  return best;
}

class LayoutFinder {
 public:
  LayoutFinder(const Rows& rows, const ImportOptions& options, const ImportReport* training)
      : rows_(rows), options_(options), training_(training) {
    // Titles and headers are at the top, so the lower half shows what the data is like.
    const auto body = std::span(rows).subspan(rows.size() / 2);
    size_ = usualSize(body) > 1 ? usualSize(body) : usualSize(rows);
    std::vector<Index> lead(size_);
    std::vector<bool> used(size_);
    for (const Row& row : body) {
      for (Index j = 0; j < std::min(size_, row.size()); ++j) {
        lead[j] += row.cells[j].numeric() ? 2 : row.cells[j].kind == Kind::Missing ? 0 : -1;
        used[j] = used[j] || !row.fields[j].empty();
      }
    }
    for (Index j = 0; j < size_; ++j) {
      if (lead[j] > 0) numeric_.push_back(j);
      if (used[j]) ++usedColumns_;
    }
  }

  void describe(TableLayout& layout) const {
    const Index count = std::ssize(rows_);
    Index first = 0;
    while (first < count - 1 && isTitle(first)) ++first;
    layout.header = options_.header.value_or(isHeader(first));
    if (first > 0) {
      layout.notes.emplace_back("skipped " + counted(first, "line") + " above the table, from " +
                                inQuotes(rows_[0].fields[0]) + ".");
    }
    if (!layout.header && !options_.header && training_ == nullptr &&
        (numeric_.empty() || hasLoneWord(first))) {
      layout.notes.push_back("took line " + formatCount(rows_[first].line) +
                             " for data, not for a header" + pointingAt("header") + ".");
    }
    Index data = first;
    if (layout.header) {
      const Row& header = rows_[data++];
      layout.names.assign(header.fields.begin(), header.fields.begin() + header.extent());
      if (lacksRowNames(header)) layout.names.insert(layout.names.begin(), "");
      if (!options_.header && (numeric_.empty() || 2 * header.numbers() >= header.filled())) {
        layout.notes.push_back("took line " + formatCount(header.line) + " for a header" +
                               pointingAt("header") + ".");
      }
      if (data < count - 1 && isUnits(rows_[data])) {
        layout.notes.emplace_back("skipped line " + formatCount(rows_[data++].line) +
                                  " as a row of units.");
      }
    }
    layout.firstDataLine = data < count ? rows_[data].line : rows_.back().line + 1;
    for (Index i = data; i < count; ++i) {
      if (rows_[i].size() != size_ || (layout.header && size_ != rows_[first].size())) continue;
      layout.names.resize(std::max(std::ssize(layout.names), rows_[i].extent()));
    }
  }

 private:
  Index inNumericColumns(const Row& row, bool (*test)(const Cell&)) const {
    const Index shift = lacksRowNames(row) ? 1 : 0;
    return std::count_if(numeric_.begin(), numeric_.end(), [&](Index j) {
      return j >= shift && j - shift < row.size() && test(row.cells[j - shift]);
    });
  }

  Index wordsAboveNumbers(const Row& row) const {
    return inNumericColumns(row, [](const Cell& cell) { return cell.kind == Kind::Text; });
  }

  /// R writes no name above its column of row names.
  bool lacksRowNames(const Row& row) const {
    return row.size() == size_ - 1 && row.size() > 1 && row.numbers() == 0 && usedColumns_ == size_;
  }

  bool fits(const Row& row) const {
    return row.size() == size_ || lacksRowNames(row) ||
           (row.extent() <= size_ && row.extent() >= usedColumns_);
  }

  bool namesNumbers(const Row& row) const {
    return fits(row) && wordsAboveNumbers(row) > 0 && row.numbers() == 0;
  }

  /// In a block such as "Date:,2024-01-05," every row has gaps, down to a header that has none.
  bool liesAboveFullHeader(Index i) const {
    const auto full = std::find_if(rows_.begin() + i, rows_.end(),
                                   [&](const Row& row) { return row.filled() >= usedColumns_; });
    return !namesNumbers(rows_[i]) && full != rows_.begin() + i && full != rows_.end() &&
           namesNumbers(*full);
  }

  bool isTitle(Index i) const {
    const Row& row = rows_[i];
    const Row& next = rows_[i + 1];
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
    const Row& row = rows_[i];
    if (row.numbers() == 0 && (row.size() != size_ || rows_.size() == 1)) return true;
    if (!numeric_.empty()) return wordsAboveNumbers(row) > 0 || numbersTheColumns(i);
    if (training_ != nullptr) {
      return std::any_of(
          training_->columns.begin(), training_->columns.end(),
          [&](const ColumnReport& column) { return column.name == row.fields.back(); });
    }
    // In a table of words, a header's are not found again below it.
    for (const Row& other : std::span(rows_).subspan(i + 1)) {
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
      if (rows_[i].cells[j].kind != Kind::Text) continue;
      std::map<std::string_view, Index> counts;
      for (const Row& row : std::span(rows_).subspan(i)) {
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
    const Row& row = rows_[i];
    std::vector<double> numbers;
    for (const Cell& cell : row.cells) {
      if (cell.kind == Kind::Number) numbers.push_back(cell.value);
    }
    const auto breaks = [](double a, double b) { return a != std::floor(a) || b != a + 1; };
    if (numbers.size() < 2 ||
        std::adjacent_find(numbers.begin(), numbers.end(), breaks) != numbers.end())
      return false;
    const auto fractionsBelow = [&](Index j) {
      return std::count_if(rows_.begin() + i + 1, rows_.end(), [&](const Row& other) {
               return j < other.size() && other.cells[j].value != std::floor(other.cells[j].value);
             }) > (std::ssize(rows_) - i) / 2;
    };
    return hasLoneWord(i) || (numbers[0] == 0 && numbers.size() > 2 &&
                              (row.fields[0].empty() ||
                               std::any_of(numeric_.begin(), numeric_.end(), fractionsBelow)));
  }

  bool isUnits(const Row& row) const {
    return row.size() == size_ && row.numbers() == 0 && wordsAboveNumbers(row) > 1;
  }

  const Rows& rows_;
  const ImportOptions& options_;
  const ImportReport* training_;
  Index size_ = 0;
  Index usedColumns_ = 0;
  std::vector<Index> numeric_;
};

}  // namespace

TableLayout findLayout(const std::vector<std::string_view>& head, const ImportOptions& options,
                       const ImportReport* training) {
  const bool lone = training != nullptr && isLoneInput(head, *training);
  TableLayout layout{options.separator ? *options.separator : lone ? '\t' : findSeparator(head)};
  const Rows rows = splitRows(head, layout.separator);
  if (!rows.empty()) LayoutFinder(rows, options, training).describe(layout);
  return layout;
}

}  // namespace bochner
