#include "core/data/prepared_data.h"

#include <numeric>

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/row_groups.h"
#include "core/data/test_rows.h"

namespace bochner {
namespace {

/// The entries of `ofEveryRow` at the given rows, or none if it is empty.
std::vector<Index> entriesAt(const std::vector<Index>& ofEveryRow, const std::vector<Index>& rows) {
  std::vector<Index> entries(ofEveryRow.empty() ? 0 : rows.size());
  for (std::size_t k = 0; k < entries.size(); ++k) entries[k] = ofEveryRow[rows[k]];
  return entries;
}

Examples examplesOf(const Dataset& data, const Vector& targets, const std::vector<Index>& rows,
                    const Split& split, const Encoder& encoder, const Execution& execution) {
  return {encoder.encode(data, rows, execution), targets(rows), rows, entriesAt(split.times, rows),
          entriesAt(split.groups, rows)};
}

/// Every row of a test file, with its time or its group if the training rows have those.
Split splitOfTestFile(const Dataset& testData, const DataSettings& settings) {
  Split split{.test = shuffledIndices(testData.rows(), {Purpose::Split, settings.splitSeed, 1})};
  if (settings.split == SplitKind::Last) {
    split.times.resize(testData.rows());
    std::iota(split.times.begin(), split.times.end(), 0);
  }
  if (const Column* column = settings.groupBy ? testData.findColumn(*settings.groupBy) : nullptr)
    split.groups = groupsBy(*column, testData.rows()).groupOfRow;
  return split;
}

}  // namespace

Examples Examples::at(const std::vector<Index>& positions, OwnedRows theirInputs) const {
  return {std::move(theirInputs), targets(positions), entriesAt(sourceRows, positions),
          entriesAt(times, positions), entriesAt(groups, positions)};
}

PreparedData PreparedData::withRows(Examples training, Examples testing) const {
  return {.name = name,
          .schema = schema,
          .train = std::move(training),
          .test = std::move(testing),
          .directions = directions};
}

Index PreparedData::labelledRows() const {
  return train.rows() - train.targets.array().isNaN().count();
}

PreparedData prepare(const Dataset& data, const Dataset* testData, const DataSettings& settings,
                     const Execution& execution) {
  if (data.rows() < 2) {
    throw DataError(data.name + " has " + counted(data.rows(), "row") + "; at least 2 are needed.");
  }
  PreparedData prepared{data.name, nullptr, {}, {}, data.notes};
  Outcome outcome = withTargetScale(findOutcome(data, settings), data, settings.targetScale);
  const Vector targets = targetValues(data, outcome, prepared.notes);
  execution.checkStop();

  const Split split =
      splitOf(data, targets, outcome, settings, testData != nullptr ? 0 : settings.testFraction);
  if (split.train.size() < 2) {
    throw SettingsError("test-fraction is " + formatExact(settings.testFraction) +
                        ", which leaves only one row to train on.");
  }
  if (constexpr Index kManyClasses = 20;
      outcome.classCount() > std::max(kManyClasses, data.rows() / 2))
    prepared.notes.emplace_back(data.name + ": the target " + inQuotes(outcome.name) + " has " +
                                formatCount(outcome.classCount()) + " classes in " +
                                counted(data.rows(), "row") + ", too many to learn or to test.");
  Encoder encoder(data, split.train, settings, execution);
  prepared.train = examplesOf(data, targets, split.train, split, encoder, execution);
  prepared.schema = std::make_shared<Schema>(Schema{std::move(encoder), std::move(outcome)});
  addTestRows(prepared, data, targets, split, testData, settings, execution);
  return prepared;
}

void addTestRows(PreparedData& prepared, const Dataset& data, const Vector& targets,
                 const Split& split, const Dataset* testData, const DataSettings& settings,
                 const Execution& execution) {
  const Encoder& encoder = prepared.schema->encoder;
  if (testData != nullptr) {
    prepared.notes.insert(prepared.notes.end(), testData->notes.begin(), testData->notes.end());
    const Split whole = splitOfTestFile(*testData, settings);
    prepared.test =
        examplesOf(*testData, targetValues(*testData, prepared.outcome(), prepared.notes),
                   whole.test, whole, encoder, execution);
  } else {
    prepared.test = examplesOf(data, targets, split.test, split, encoder, execution);
  }
  encoder.noteUnseen(testData != nullptr ? *testData : data, prepared.test.sourceRows,
                     prepared.notes);
  prepared.testedOn = describeTestRows(data, testData, prepared.test, settings);
}

PreparedData subsample(const PreparedData& data, Index trainRows, Index testRows) {
  const auto first = [](const Examples& examples, Index count) {
    Examples some{OwnedRows(examples.sample(count)),
                  examples.targets.head(std::min(count, examples.rows())),
                  {},
                  examples.times,
                  examples.groups};
    for (std::vector<Index>* list : {&some.times, &some.groups})
      list->resize(std::min<std::size_t>(count, list->size()));
    return some;
  };
  return data.withRows(first(data.train, trainRows), first(data.test, testRows));
}

}  // namespace bochner
