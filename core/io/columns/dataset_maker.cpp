#include "core/io/columns/dataset_maker.h"

#include "core/io/columns/column_values.h"
#include "core/io/columns/like_training.h"
#include "core/io/columns/number_meaning.h"

namespace bochner {
namespace {

/// How the file first spells each value, if it has no more than could be classes.
std::map<double, std::string> spellingsOf(const Column& target) {
  std::map<double, std::string> spellings;
  for (Index k = 0; k < target.values.size() && std::ssize(spellings) <= kMostClasses; ++k) {
    if (std::isnan(target.values[k]) || spellings.contains(target.values[k])) continue;
    const std::string text(trimmed(target.textAt(k)));
    spellings[target.values[k]] = truthOf(text) ? formatExact(target.values[k]) : text;
  }
  return spellings;
}

Numbers allMissing(Index rows) {
  NumberList values;
  while (values.size() < rows) values.append(NAN);
  return Numbers(std::move(values));
}

class DatasetMaker {
 public:
  DatasetMaker(const Reading& reading, const ImportReport& report)
      : reading_(reading),
        report_(report),
        data_{.name = reading.table.name,
              .notes = report.notes,
              .task = report.task,
              .otherTarget = report.otherTarget,
              .traits = report.traits},
        isInput_(report.columns.size()) {}

  /// An input that the report leaves out has no value in any row.
  void addInput(Index place) {
    isInput_[place] = true;
    Column& column = data_.inputs.emplace_back(read(place));
    if (!report_.columns[place].isInput()) column.values = allMissing(reading_.size());
    Index missing = 0;
    if (column.written.spellings || !reading_.marks.numbers().empty() ||
        !report_.columns[place].meaning.marks.empty())
      column.values.list().forEachHeld([&](Index, double value) { missing += std::isnan(value); });
    if (missing > 0) withMissing_.push_back(column.name);
    missing_ += missing;
  }

  void addZeros(const std::string& name) {
    data_.inputs.push_back({.name = name,
                            .values = Numbers(NumberList::zeros(reading_.size())),
                            .place = reading_.table.width()});
  }

  Dataset finish() {
    for (Index j = 0; j < reading_.table.width(); ++j) {
      if (isInput_[j]) continue;
      (report_.columns[j].role == ColumnRole::Target ? data_.target
                                                     : data_.leftOut.emplace_back()) = read(j);
    }
    if (!data_.target.categorical()) data_.targetSpellings = spellingsOf(data_.target);
    data_.missingMarks =
        reading_.options.missing.value_or(std::vector(marks_.begin(), marks_.end()));
    offerToKeepNumbers();
    if (const Index dropped = reading_.table.rows() - reading_.size(); dropped > 0)
      note("left out " + counted(dropped, "row") + " without a target.");
    if (missing_ > 0) {
      note(counted(missing_, "missing value") + " in " + quotedList(withMissing_) +
           (data_.missingMarks.empty()
                ? ""
                : ", marked " + quotedList(data_.missingMarks) + " or empty") +
           ": a number takes the training median, with a flag if it is often missing, and a "
           "missing category is a category.");
    }
    data_.lines = reading_.chosenRows ? Numbers() : reading_.table.lines;
    for (Index k = data_.lines.size(); k < reading_.size(); ++k)
      data_.lines.append(reading_.table.lines[reading_.rowAt(k)]);
    return std::move(data_);
  }

 private:
  void note(const Message& text) { data_.notes.push_back(data_.name + ": " + text); }

  Column read(Index place) {
    reading_.execution.checkStop();
    const ColumnReport& report = report_.columns[place];
    const ColumnCells cells(reading_, place, report.meaning);
    for (std::int32_t code = 0; code < cells.codes(); ++code) {
      if (cells.kindOf(code) == Cell::Kind::Missing) marks_.emplace(cells.textOf(code));
    }
    marks_.insert(report.meaning.marks.begin(), report.meaning.marks.end());
    Column column;
    try {
      column = readColumn(cells, report.meaning);
    } catch (const DataError&) {
      // A row without a target may hold anything, which does no harm in a column that is left out.
      if (report.role != ColumnRole::Ignored) throw;
      column = readColumn(cells, {ColumnType::Text});
    }
    column.remark = report.remark;
    if (report.needsDateOrder) column.remedies = dateOrderRemedies();
    return column;
  }

  /// The way back from a number that was taken as missing is a list of the file's other marks.
  void offerToKeepNumbers() {
    std::vector<std::string> others = data_.missingMarks;
    std::erase_if(others,
                  [](const std::string& mark) { return readPlainNumber(mark).has_value(); });
    const auto offer = [&](Column& column) {
      for (const std::string& mark : report_.columns[column.place].meaning.marks) {
        if (readPlainNumber(mark))
          column.remedies.push_back({"Keep " + mark + " as a value", "missing", join(others, ",")});
      }
    };
    for (Column& column : data_.inputs) {
      if (column.place < reading_.table.width()) offer(column);
    }
    if (data_.hasTarget()) offer(data_.target);
  }

  const Reading& reading_;
  const ImportReport& report_;
  Dataset data_;
  std::vector<bool> isInput_;
  std::set<std::string> marks_;
  std::vector<std::string> withMissing_;
  Index missing_ = 0;
};

}  // namespace

Dataset makeDataset(const Reading& reading, const ImportReport& report,
                    const ImportReport* training) {
  DatasetMaker maker(reading, report);
  if (training == nullptr) {
    for (Index j = 0; j < reading.table.width(); ++j) {
      if (report.columns[j].isInput()) maker.addInput(j);
    }
    return maker.finish();
  }
  const std::vector<std::optional<Index>> places = lineUp(reading.table, *training);
  for (std::size_t k = 0; k < places.size(); ++k) {
    if (!training->columns[k].isInput()) continue;
    places[k] ? maker.addInput(*places[k]) : maker.addZeros(training->columns[k].name);
  }
  return maker.finish();
}

}  // namespace bochner
