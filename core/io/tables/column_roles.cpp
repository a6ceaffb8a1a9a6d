#include "core/io/tables/column_roles.h"

#include <QHash>
#include <QRegularExpression>
#include <unordered_set>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr Index kMostGuessedCategories = 200;

bool countsTheRows(const Numbers& values) {
  for (Index i = 1; i < values.size(); ++i) {
    if (values[i] != values[i - 1] + 1) return false;
  }
  return values[0] == 0 || values[0] == 1;
}

/// Whole numbers, of which nine in ten of the first few thousand differ.
bool mostlyDistinctWholes(const Numbers& values) {
  const Index sample = std::min<Index>(values.size(), 5000);
  std::unordered_set<double> distinct;
  for (Index i = 0; i < sample; ++i) {
    if (values[i] != std::floor(values[i])) return false;
    distinct.insert(values[i]);
  }
  return 10 * std::ssize(distinct) >= 9 * sample;
}

bool namesAnId(const std::string& name) {
  static const QRegularExpression id(
      R"(^((?i)(.*[_ .])?id([_ ](no|number))?|index|row(_?names?|[_ ]?(no|num|number))?|no\.?|#|unnamed: 0)$|\p{Ll}I[Dd]$)");
  return id.match(toQt(name)).hasMatch();
}

class DatasetMaker {
 public:
  explicit DatasetMaker(Table& table) : table_(table), data_{table.lines().name()} {
    if (table.rows() == 0) {
      throw table.rowsWithoutTarget() == 0
          ? DataError(data_.name + " has no rows of data.")
          : DataError(data_.name + " has no values in its target column " +
                      inQuotes(table.name(*table.target())) + ". Choose another" +
                      pointingAt("target") + ".");
    }
    std::array<bool, 2>& proven = table.report().provenMarks;
    const ImportReport* training = table.training();
    if (training != nullptr && training->separator == table.report().separator)
      proven = training->provenMarks;
    for (Index j = 0; j < table.width(); ++j) {
      for (const std::size_t mark : {0, 1}) {
        const RawColumn::MarkUse& use = table.column(j).tally().marks.at(mark);
        proven.at(mark) |= use.surelyDecimal && table.column(j).tally().texts == 0;
      }
    }
  }

  /// Records the column's role, and why if it is left out.
  ColumnRole guessRole(Index j) {
    std::string& remark = table_.report().columns[j].remark;
    remark = reasonToLeaveOut(j);
    if (!remark.empty()) return ColumnRole::Ignored;
    const RawColumn& column = table_.column(j);
    return column.declared() || !meantAsNumbers(column) ? ColumnRole::Category : ColumnRole::Number;
  }

  void addInput(Index j, ColumnRole role) {
    const std::string& name = table_.name(j);
    const RawColumn::Tally& tally = table_.column(j).tally();
    if (tally.missing > 0) withMissing_.push_back(name);
    missing_ += tally.missing;
    if (role == ColumnRole::Number && tally.dates > 0) {
      table_.report().columns[j].remark = "dates, as years";
      table_.report().columns[j].dates = true;
      table_.note("converted the dates in " + inQuotes(name) + " to years.");
    }
    data_.inputs.push_back(role == ColumnRole::Number ? numbers(j) : categories(j));
  }

  void addZeros(const std::string& name) {
    data_.inputs.push_back({name});
    for (Index row = 0; row < table_.rows(); ++row) data_.inputs.back().values.append(0);
  }

  Dataset finish() {
    if (const std::optional<Index> j = table_.target()) addTarget(*j);
    if (missing_ > 0) {
      table_.note(counted(missing_, "missing value") + " in " + someOf(withMissing_) +
                  ": a number takes the training median, and a missing category is a category.");
    }
    data_.notes = table_.notes();
    return std::move(data_);
  }

 private:
  static bool meantAsNumbers(const RawColumn& column) {
    const std::vector<std::string>& words = column.tally().words;
    if (column.numbers() >= column.tally().texts ||
        (column.tally().outOfRange && words.size() <= 2))
      return true;
    // A placeholder such as "-" may fill most rows, but it is one word among many numbers.
    const Index many = 5 * std::ssize(words) + 5;
    if (column.distinctNumbers(many) == many) return true;
    return words.size() > 4 &&
           2 * std::count_if(words.begin(), words.end(), isDressedNumber) > std::ssize(words);
  }

  std::string reasonToLeaveOut(Index j) const {
    const RawColumn& column = table_.column(j);
    const RawColumn::Tally& tally = column.tally();
    const Index words = std::ssize(tally.words);
    const bool id = namesAnId(table_.name(j));
    const bool unnamedFirst = j == 0 && !table_.wasNamed(j) && table_.width() > 2;
    if (tally.missing == table_.rows()) return "empty";
    if (tally.unclearDates > 0 && 2 * tally.unclearDates >= words &&
        tally.texts > column.numbers()) {
      return "dates that are not written year first, as in 2024-01-31";
    }
    if (tally.texts == 0) {
      // Without a header no column has a name, so only a long exact count is telling.
      const bool headed = table_.report().namedColumns;
      if (unnamedFirst && !headed && table_.rows() >= 10 && countsTheRows(column.values()))
        return "row numbers";
      const bool suspect = (unnamedFirst && headed) || (id && table_.width() > 2);
      if (!suspect || !mostlyDistinctWholes(column.values())) return {};
      return id ? "an id" : "row numbers";
    }
    if (!id && !column.declared() && meantAsNumbers(column)) return {};
    if (words + column.distinctNumbers(kMostGuessedCategories) > kMostGuessedCategories) {
      return "text with over " + formatCount(kMostGuessedCategories) + " different values";
    }
    const bool allDiffer = words == tally.texts && 2 * words > table_.rows() && !column.declared();
    return allDiffer && (id || unnamedFirst || words >= 20) ? "text that differs in every row" : "";
  }

  [[noreturn]] void refuse(Index j, const RawColumn::Sighting& cell, const Message& fault) const {
    throw AmbiguousData(table_.lines().describe(
        inQuotes(cell.text) + " in column " + inQuotes(table_.name(j)) + " " + fault, cell.line));
  }

  /// A mark is decimal if this column proves it, or if nothing in the file speaks against it.
  void checkDecimalMarks(Index j) const {
    if (table_.options().decimalMark || table_.report().format != Format::Delimited) return;
    const auto& [point, comma] = table_.column(j).tally().marks;
    const auto [pointsInFile, commasInFile] = table_.report().provenMarks;
    const bool commaIsUsual = commasInFile || table_.report().separator == ';';
    const Message fault =
        "could be read in two ways. Say whether the decimal mark is a point or a comma" +
        pointingAt("decimal") + ".";
    if (point.first && comma.first) refuse(j, *(point.surelyDecimal ? comma : point).first, fault);
    if (point.first && !point.surelyDecimal && commasInFile) refuse(j, *point.first, fault);
    if (comma.first && !comma.surelyDecimal && (pointsInFile || !commaIsUsual))
      refuse(j, *comma.first, fault);
  }

  Column numbers(Index j) {
    RawColumn& column = table_.column(j);
    const RawColumn::Tally& tally = column.tally();
    if (tally.outOfRange)
      refuse(j, *tally.outOfRange,
             "is not a finite number under 1e100. Correct it, or leave it empty.");
    if (tally.texts > 0) {
      refuse(j,
             tally.firstText.value_or(
                 RawColumn::Sighting{table_.lines().lineNumber(), tally.words.at(0)}),
             "is not a plain number. Correct it, read the column as categories" +
                 pointingAt("categorical") +
                 ", or "
                 "leave it out" +
                 pointingAt("ignore") + ".");
    }
    if (tally.dates > 0 && tally.dates < column.numbers()) {
      throw AmbiguousData(data_.name + ": column " + inQuotes(table_.name(j)) +
                          " mixes dates and numbers. Correct it, or leave it out" +
                          pointingAt("ignore") + ".");
    }
    checkDecimalMarks(j);
    const bool dates = tally.dates > 0;
    return {table_.name(j), column.takeNumbers(), {}, dates};
  }

  Column categories(Index j) {
    std::optional<Column> column = table_.column(j).asCategories(kMostClasses);
    if (!column) {
      throw AmbiguousData(data_.name + ": column " + inQuotes(table_.name(j)) + " has over " +
                          formatCount(kMostClasses) + " different values, too many to be " +
                          (j == table_.target()
                               ? "classes. Choose another target" + pointingAt("target") + "."
                               : "categories."));
    }
    column->name = table_.name(j);
    warnOfNearTwins(*column);
    return std::move(*column);
  }

  void warnOfNearTwins(const Column& column) {
    QHash<QString, const std::string*> seen;
    for (const std::string& category : column.categories) {
      QString loose = toQt(category).normalized(QString::NormalizationForm_KC).toCaseFolded();
      if (loose.endsWith('.')) loose.chop(1);
      if (const std::string* twin = seen.value(loose)) {
        return table_.note(inQuotes(*twin) + " and " + inQuotes(category) + " in " +
                           inQuotes(column.name) +
                           " are spelled differently, so they count as two categories.");
      }
      seen.insert(loose, &category);
    }
  }

  void addTarget(Index j) {
    const RawColumn& column = table_.column(j);
    const bool labels = column.declared() ||
                        (column.tally().texts > 0 && (targetIsClass(j) || !meantAsNumbers(column)));
    if (!labels) data_.targetSpellings = column.spellings();
    if (const auto& twin = column.tally().respelled; twin && labels) {
      table_.note("the label " + inQuotes(twin->text) + " on line " + formatCount(twin->line) +
                  " is the same number as an earlier one, so they are one class.");
    }
    data_.target = labels ? categories(j) : numbers(j);
    if (table_.rowsWithoutTarget() > 0) {
      table_.note("left out " + counted(table_.rowsWithoutTarget(), "row") + " without a target.");
    }
  }

  bool targetIsClass(Index j) const {
    const auto& roles = table_.options().roles;
    return table_.options().targetIsClass ||
           std::any_of(roles.begin(), roles.end(), [&](const auto& entry) {
             return entry.second == ColumnRole::Category && table_.findColumn(entry.first) == j;
           });
  }

  Table& table_;
  Dataset data_;
  Index missing_ = 0;
  std::vector<std::string> withMissing_;
};

}  // namespace

Dataset takeDataset(Table& table) {
  DatasetMaker maker(table);
  std::map<Index, ColumnRole> chosen;
  for (const auto& [name, role] : table.options().roles) chosen[table.requireColumn(name)] = role;

  // Every role is settled before a fault in one column can end the reading.
  std::vector<ColumnReport>& columns = table.report().columns;
  std::map<std::string, std::vector<std::string>> leftOut;
  for (Index j = 0; j < table.width(); ++j) {
    if (j == table.target() || columns[j].role == ColumnRole::Ignored) continue;
    columns[j].role = chosen.contains(j) ? chosen[j] : maker.guessRole(j);
    if (!columns[j].remark.empty()) leftOut[columns[j].remark].push_back(columns[j].name);
  }
  for (const auto& [reason, names] : leftOut) {
    table.note("left out " + counted(std::ssize(names), "column") + " (" + reason +
               "): " + someOf(names) + ".");
  }

  std::vector<std::string> categorical;
  for (Index j = 0; j < table.width(); ++j) {
    const ColumnRole role = columns[j].role;
    if (role == ColumnRole::Number || role == ColumnRole::Category) maker.addInput(j, role);
    if (role == ColumnRole::Category) categorical.push_back(columns[j].name);
  }
  if (!categorical.empty()) {
    table.note("one-hot encoded " + counted(std::ssize(categorical), "column") +
               " of categories: " + someOf(categorical) + ".");
  }
  Dataset data = maker.finish();
  if (data.inputs.empty()) {
    Message reasons;
    for (const Message& note : data.notes) reasons = reasons + note + " ";
    throw AmbiguousData(reasons + data.name + " has no column left to be an input.");
  }
  return data;
}

Dataset takeDatasetLike(Table& table, const ImportReport& training) {
  DatasetMaker maker(table);
  const bool byName = table.linesUpByName();
  std::unordered_map<std::string, Index> unused;
  for (Index j = 0; byName && j < table.width(); ++j) {
    if (j != table.target()) unused[table.name(j)] = j;
  }
  for (Index position = 0; position < std::ssize(training.columns); ++position) {
    const ColumnReport& wanted = training.columns[position];
    const auto found = unused.extract(wanted.name);
    if (wanted.role == ColumnRole::Ignored || wanted.role == ColumnRole::Target) continue;
    if (!byName || found) {
      const Index j = byName ? found.mapped() : position;
      const RawColumn& column = table.column(j);
      if (wanted.role == ColumnRole::Number && column.numbers() > 0 &&
          wanted.dates != (column.tally().dates > 0)) {
        throw DataError("Column " + inQuotes(wanted.name) +
                        " holds dates in only one of the training file and " +
                        table.lines().name() + ".");
      }
      maker.addInput(j, wanted.role);
    } else if (training.format == Format::Libsvm) {
      maker.addZeros(wanted.name);
    } else {
      throw DataError(table.lines().name() + " lacks the column " + inQuotes(wanted.name) + ".");
    }
  }
  if (!unused.empty()) {
    table.note("left out " + counted(std::ssize(unused), "column") +
               " that the training file lacks.");
  }
  return maker.finish();
}

}  // namespace bochner
