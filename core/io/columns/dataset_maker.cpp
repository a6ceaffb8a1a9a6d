#include "core/io/columns/dataset_maker.h"

#include <deque>
#include <set>
#include <unordered_map>

#include "core/io/columns/category_column.h"
#include "core/io/columns/column_roles.h"
#include "core/io/columns/number_column.h"

namespace bochner {
namespace {

/// Builds a data set column by column, from the rows that have a target.
class DatasetMaker {
 public:
  DatasetMaker(const Table& table, const ImportOptions& options, const Execution& execution)
      : reading_(table, options, execution), data_{.name = table.name, .notes = table.notes} {
    if (table.rows() == 0) throw DataError(table.name + " has no rows of data.");
  }

  const Reading& reading() const { return reading_; }
  Index rowsWithoutTarget() const { return reading_.table.rows() - reading_.size(); }
  void note(const Message& text) { data_.notes.push_back(data_.name + ": " + text); }

  /// Called before any column is read.
  void keepRowsWithTarget(Index target, std::optional<ColumnRole> wanted,
                          const ColumnReport* trained) {
    const ColumnReader column(reading_, target, wanted, trained);
    if (column.missing() == 0 || reading_.options.keepsBlankTargets) return;
    if (column.filled() == 0)
      throw AmbiguousData(data_.name + " has no values in its target column " +
                          inQuotes(column.name()) + ". Choose another" + pointingAt("target") +
                          ".");
    collectMarks(column, marks_);
    std::vector<Index> rows;
    for (Index row = 0; row < reading_.table.rows(); ++row) {
      if (!column.isMissing(row)) rows.push_back(row);
    }
    reading_.chosenRows = std::move(rows);
  }

  /// Every column is read before a fault in one can end the work.
  const ColumnReader& read(Index place, std::optional<ColumnRole> wanted,
                           const ColumnReport* trained = nullptr) {
    reading_.execution.checkStop();
    return readers_.emplace_back(reading_, place, wanted, trained);
  }

  const Column& addInput(const ColumnReader& reader, ColumnRole role) {
    if (reader.missing() > 0) withMissing_.push_back(reader.name());
    missing_ += reader.missing();
    return data_.inputs.emplace_back(role == ColumnRole::Number ? numbers(reader)
                                                                : categories(reader, false));
  }

  void addZeros(const std::string& name) {
    data_.inputs.push_back({.name = name,
                            .values = Numbers(NumberList::zeros(reading_.size())),
                            .place = reading_.table.width()});
  }

  const Column& addTarget(const ColumnReader& reader, const std::string& reason) {
    const bool labels =
        reader.type() == ColumnType::Categories || reader.type() == ColumnType::Codes;
    data_.target = labels ? categories(reader, true) : numbers(reader);
    if (!labels) data_.targetSpellings = spellingsOf(reader, data_.target.values);
    if (!reason.empty()) data_.target.remark = reason;
    if (rowsWithoutTarget() > 0)
      note("left out " + counted(rowsWithoutTarget(), "row") + " without a target.");
    return data_.target;
  }

  /// It is kept so that it can be shown.
  void addLeftOut(const ColumnReader& reader, const std::string& reason) {
    Column& column = data_.leftOut.emplace_back(placed(readAnyhow(reader), reader));
    column.remark = reason;
    if (reader.needsDateOrder()) column.remedies = dateOrderRemedies();
  }

  Dataset finish() {
    data_.missingMarks = marksInUse();
    for (const auto& [remark, names] : converted_)
      note("read " + someOf(names) + " as " + remark + ".");
    if (missing_ > 0) {
      note(counted(missing_, "missing value") + " in " + someOf(withMissing_) +
           (data_.missingMarks.empty() ? ""
                                       : ", marked " + someOf(data_.missingMarks) + " or empty") +
           ": a number takes the training median, and a missing category is a category.");
    }
    data_.lines = reading_.chosenRows ? Numbers() : reading_.table.lines;
    for (Index k = data_.lines.size(); k < reading_.size(); ++k)
      data_.lines.append(reading_.table.lines[reading_.rowAt(k)]);
    return std::move(data_);
  }

 private:
  static void collectMarks(const ColumnReader& reader, std::set<std::string>& marks) {
    reader.forEachText([&](std::int32_t, std::string_view text, const Cell& cell, Index) {
      if (cell.kind == Cell::Kind::Missing ||
          (cell.kind == Cell::Kind::Placeholder && reader.holdsNumbers()))
        marks.emplace(text);
    });
  }

  std::vector<std::string> marksInUse() const {
    if (reading_.options.missing) return *reading_.options.missing;
    std::set<std::string> marks = marks_;
    for (const ColumnReader& reader : readers_) collectMarks(reader, marks);
    return {marks.begin(), marks.end()};
  }

  Column placed(Column column, const ColumnReader& reader) const {
    column.place = reader.place();
    column.written = reader.raw().details().written;
    if (column.written && reading_.chosenRows) {
      WrittenCells chosen{column.written->texts};
      for (const Index row : *reading_.chosenRows) chosen.ofRow.push_back(reader.codeAt(row));
      column.written = std::make_shared<WrittenCells>(std::move(chosen));
    }
    return column;
  }

  Column numbers(const ColumnReader& reader) {
    Column column = readNumbers(reader, [this] { return marksInUse(); });
    if (!column.remark.empty()) converted_[column.remark].push_back(column.name);
    return placed(std::move(column), reader);
  }

  Column categories(const ColumnReader& reader, bool labels) {
    std::optional<CategoryColumn> read = readCategories(reader, labels);
    if (!read) {
      throw AmbiguousData(
          data_.name + ": column " + inQuotes(reader.name()) + " has over " +
          formatCount(kMostClasses) + " different values, too many to be " +
          (labels ? "classes. Choose another target" + pointingAt("target") + "." : "categories."));
    }
    for (const Message& text : read->notes) note(text);
    return placed(std::move(read->column), reader);
  }

  Column readAnyhow(const ColumnReader& reader) const {
    try {
      if (reader.holdsNumbers())
        return readNumbers(reader, [] { return std::vector<std::string>(); });
    } catch (const AmbiguousData&) {
      // A fault in a column that is left out does no harm, and it is shown as text.
    }
    if (reader.type() == ColumnType::Categories &&
        2 * reader.distinct(kMostClasses) <= reader.filled()) {
      if (std::optional<CategoryColumn> read = readCategories(reader, false))
        return std::move(read->column);
    }
    Column column{.name = reader.name(), .textOnly = true};
    for (Index k = 0; k < reading_.size(); ++k) {
      const Index row = reading_.rowAt(k);
      const bool text = reader.codeAt(row) != WrittenCells::kNone;
      column.values.append(reader.isMissing(row) ? NAN : text ? 0 : reader.plainAt(row));
    }
    return column;
  }

  Reading reading_;
  Dataset data_;
  std::deque<ColumnReader> readers_;
  std::set<std::string> marks_;  ///< Those of the rows without a target.
  std::map<std::string, std::vector<std::string>> converted_;
  std::vector<std::string> withMissing_;
  Index missing_ = 0;
};

void record(const Column& column, const ColumnReader& reader, ColumnReport& report) {
  report.remark = column.remark;
  report.dates = column.dates;
  if (column.dates && reader.dependsOnDateOrder()) report.dateOrder = reader.dateOrder();
  if (!column.categorical()) report.unit = reader.unit();
  report.categories = column.categories;
}

std::optional<TargetChoice> chooseTarget(const Reading& reading,
                                         const std::map<Index, ColumnRole>& chosen) {
  const Table& table = reading.table;
  const ImportOptions& options = reading.options;
  if (options.noTarget) return std::nullopt;
  if (table.layout.format == Format::Libsvm && options.target.value_or("label") != "label")
    throw SettingsError(table.name + " is a LIBSVM file, whose target is always its label.");
  if (table.width() == 1 && table.layout.format != Format::Libsvm)
    throw AmbiguousData(table.name + " has only one column, but inputs and a target are needed." +
                        (table.layout.separator ? " If it has more, choose their separator" +
                                                      pointingAt("separator") + "."
                                                : ""));
  return options.target ? TargetChoice{table.requireColumn(*options.target)}
                        : defaultTarget(reading, chosen);
}

void takeTarget(const TargetChoice& target, DatasetMaker& maker,
                std::map<Index, ColumnRole>& chosen, ImportReport& report) {
  const Index j = target.column;
  if (maker.reading().options.targetIsClass) chosen[j] = ColumnRole::Category;
  if (chosen.contains(j) && chosen[j] != ColumnRole::Category) chosen.erase(j);
  report.columns[j].role = ColumnRole::Target;
  maker.keepRowsWithTarget(j, chosen.contains(j) ? std::optional(chosen[j]) : std::nullopt,
                           nullptr);
  report.rowsWithoutTarget = maker.rowsWithoutTarget();
  if (target.surprising)
    maker.note("the target is " + inQuotes(report.columns[j].name) + ", " + target.reason +
               ". You can choose another" + pointingAt("target") + ".");
}

/// Reads every column, and gives each but the target the role that was chosen, or that suits it.
std::vector<const ColumnReader*> giveRoles(DatasetMaker& maker,
                                           const std::map<Index, ColumnRole>& chosen,
                                           ImportReport& report) {
  std::vector<const ColumnReader*> readers;
  for (Index j = 0; j < std::ssize(report.columns); ++j) {
    const std::optional<ColumnRole> wanted =
        chosen.contains(j) ? std::optional(chosen.at(j)) : std::nullopt;
    const ColumnReader& reader = *readers.emplace_back(&maker.read(j, wanted));
    ColumnReport& column = report.columns[j];
    column.wouldBe = reader.holdsNumbers() || reader.type() == ColumnType::UnclearDates
                         ? ColumnRole::Number
                         : ColumnRole::Category;
    if (column.role == ColumnRole::Target) continue;
    if (!wanted) column.remark = reasonToLeaveOut(reader);
    column.role = wanted.value_or(column.remark.empty() ? column.wouldBe : ColumnRole::Ignored);
  }
  return readers;
}

/// Notes which columns are left out or encoded, and returns the ways to take in those that it can.
std::vector<Remedy> noteRoles(DatasetMaker& maker, const std::vector<const ColumnReader*>& readers,
                              const ImportReport& report) {
  std::map<std::string, std::vector<std::string>> leftOut;
  std::vector<std::string> categorical;
  std::string doubtfulDates;
  for (const ColumnReader* reader : readers) {
    const ColumnReport& column = report.columns[reader->place()];
    if (column.role == ColumnRole::Category) categorical.push_back(column.name);
    if (column.role != ColumnRole::Ignored || column.remark.empty()) continue;
    leftOut[column.remark].push_back(column.name);
    if (reader->needsDateOrder()) doubtfulDates = column.remark;
  }
  for (const auto& [reason, names] : leftOut) {
    maker.note(
        "left out " + counted(std::ssize(names), "column") + " (" + reason + "): " + someOf(names) +
        "." +
        (reason == doubtfulDates ? " Say which order they have" + pointingAt("dates") + "." : ""));
  }
  if (!categorical.empty())
    maker.note("one-hot encoded " + counted(std::ssize(categorical), "column") +
               " of categories: " + someOf(categorical) + ".");
  return doubtfulDates.empty() ? std::vector<Remedy>() : dateOrderRemedies();
}

/// The position in `table` of each of the training file's columns, if it is there.
std::vector<std::optional<Index>> lineUp(const Table& table, const ImportReport& training) {
  const bool byName = table.layout.namedColumns && training.namedColumns;
  if (!byName && table.width() != std::ssize(training.columns))
    throw DataError(table.name + " has " + counted(table.width(), "column") +
                    ", but the training file has " + formatCount(std::ssize(training.columns)) +
                    ".");
  std::unordered_map<std::string_view, Index> named;
  for (Index j = 0; byName && j < table.width(); ++j) named[table.nameOf(j)] = j;
  std::vector<std::optional<Index>> places;
  for (const ColumnReport& column : training.columns) {
    const auto found = named.find(column.name);
    places.push_back(!byName                ? std::optional(std::ssize(places))
                     : found != named.end() ? std::optional(found->second)
                                            : std::nullopt);
  }
  return places;
}

void requireSameKind(const ColumnReader& reader, const ColumnReport& trained, DatasetMaker& maker) {
  const std::string& file = reader.reading().table.name;
  if (trained.role != ColumnRole::Number || reader.filled() == reader.words()) return;
  if (trained.dates != (reader.dates() > 0))
    throw DataError("Column " + inQuotes(trained.name) +
                    " holds dates in only one of the training file and " + file + ".");
  if (reader.unit() == trained.unit || isFlag(reader.unit())) return;
  if (!reader.unit().empty() && !trained.unit.empty())
    throw DataError("Column " + inQuotes(trained.name) + " is in " + inQuotes(reader.unit()) +
                    " in " + file + ", but in " + inQuotes(trained.unit) +
                    " in the training file.");
  maker.note(inQuotes(trained.name) + " has " + inQuotes(reader.unit() + trained.unit) +
             " after its numbers in only one of this file and the training file. They are taken as "
             "they stand.");
}

}  // namespace

Dataset makeDataset(const Table& table, const ImportOptions& options, ImportReport& report,
                    const Execution& execution) {
  report = table.layout;
  DatasetMaker maker(table, options, execution);
  std::map<Index, ColumnRole> chosen;
  for (const auto& [name, role] : options.roles) chosen[table.requireColumn(name)] = role;
  if (table.layout.format == Format::Libsvm) chosen[0] = ColumnRole::Ignored;

  const std::optional<TargetChoice> target = chooseTarget(maker.reading(), chosen);
  if (target) takeTarget(*target, maker, chosen, report);
  const std::vector<const ColumnReader*> readers = giveRoles(maker, chosen, report);
  std::vector<Remedy> remedies = noteRoles(maker, readers, report);

  for (Index j = 0; j < table.width(); ++j) {
    ColumnReport& column = report.columns[j];
    if (column.role == ColumnRole::Ignored) maker.addLeftOut(*readers[j], column.remark);
    if (column.isInput()) record(maker.addInput(*readers[j], column.role), *readers[j], column);
  }
  if (target) {
    const ColumnReader& reader = *readers[target->column];
    record(maker.addTarget(reader, target->reason), reader, report.columns[target->column]);
  }
  Dataset data = maker.finish();
  if (target && target->likelier) data.likelierTarget = table.nameOf(*target->likelier);
  if (data.inputs.empty()) {
    Message reasons;
    for (const Message& note : data.notes) reasons = reasons + note + " ";
    throw AmbiguousData(reasons + data.name + " has no column left to be an input.",
                        std::move(remedies));
  }
  return data;
}

Dataset makeDatasetLike(const Table& table, const ImportOptions& options,
                        const ImportReport& training, const Execution& execution) {
  DatasetMaker maker(table, options, execution);
  const std::vector<std::optional<Index>> places = lineUp(table, training);
  std::set<Index> unused;
  for (Index j = 0; j < table.width(); ++j) unused.insert(unused.end(), j);

  const ColumnReader* target = nullptr;
  for (std::size_t k = 0; k < places.size() && !options.noTarget; ++k) {
    const ColumnReport& trained = training.columns[k];
    if (trained.role != ColumnRole::Target) continue;
    if (!places[k])
      throw DataError(table.name + " lacks the target " + inQuotes(trained.name) + ".");
    const auto wanted = options.targetIsClass ? std::optional(ColumnRole::Category) : std::nullopt;
    maker.keepRowsWithTarget(*places[k], wanted, &trained);
    target = &maker.read(*places[k], wanted, &trained);
  }
  for (std::size_t k = 0; k < places.size(); ++k) {
    const ColumnReport& trained = training.columns[k];
    if (places[k]) unused.erase(*places[k]);
    if (!trained.isInput()) {
      if (places[k] && (trained.role == ColumnRole::Ignored || target == nullptr))
        maker.addLeftOut(maker.read(*places[k], {}), trained.remark);
    } else if (places[k]) {
      const ColumnReader& reader = maker.read(*places[k], trained.role, &trained);
      requireSameKind(reader, trained, maker);
      maker.addInput(reader, trained.role);
    } else if (training.format == Format::Libsvm) {
      maker.addZeros(trained.name);
    } else {
      throw DataError(table.name + " lacks the column " + inQuotes(trained.name) + ".");
    }
  }
  if (!unused.empty())
    maker.note("left out " + counted(std::ssize(unused), "column") +
               " that the training file lacks.");
  for (const Index j : unused) maker.addLeftOut(maker.read(j, {}), {});
  if (target != nullptr) maker.addTarget(*target, {});
  return maker.finish();
}

}  // namespace bochner
