#include "core/data/prepared_data.h"

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/split.h"

namespace bochner {

Index PreparedData::labelledRows() const {
  return train.rows() - train.targets.array().isNaN().count();
}

PreparedData prepare(const Dataset& data, const Dataset* testData, const DataSettings& settings,
                     const Execution& execution) {
  if (data.rows() < 2) {
    throw DataError(data.name + " has " + counted(data.rows(), "row") + "; at least 2 are needed.");
  }
  PreparedData prepared{data.name, nullptr, {}, {}, data.notes};
  Outcome outcome = findOutcome(data, settings);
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
  prepared.train.targets = targets(split.train);
  prepared.train.sourceRows = split.train;
  prepared.train.times = split.times;
  Encoder encoder(data, split.train, settings, execution);
  prepared.train.inputs = encoder.encode(data, split.train, execution);
  prepared.schema = std::make_shared<Schema>(Schema{std::move(encoder), std::move(outcome)});
  if (testData != nullptr) {
    addTestFile(prepared, *testData, settings, execution);
  } else {
    addTestRows(prepared, data, split.test, targets(split.test), execution);
  }
  return prepared;
}

void addTestRows(PreparedData& prepared, const Dataset& data, std::span<const Index> rows,
                 const Vector& targets, const Execution& execution) {
  prepared.test = {
      prepared.schema->encoder.encode(data, rows, execution), targets, {rows.begin(), rows.end()}};
  prepared.schema->encoder.noteUnseen(data, rows, prepared.notes);
}

void addTestFile(PreparedData& prepared, const Dataset& testData, const DataSettings& settings,
                 const Execution& execution) {
  prepared.notes.insert(prepared.notes.end(), testData.notes.begin(), testData.notes.end());
  const std::vector<Index> order =
      shuffledIndices(testData.rows(), {Purpose::Split, settings.splitSeed, 1});
  addTestRows(prepared, testData, order,
              targetValues(testData, prepared.outcome(), prepared.notes)(order), execution);
}

PreparedData subsample(const PreparedData& data, Index trainRows, Index testRows) {
  const auto first = [](const Examples& examples, Index count) {
    Examples some{OwnedRows(examples.sample(count)),
                  examples.targets.head(std::min(count, examples.rows())),
                  {},
                  examples.times};
    some.times.resize(std::min<std::size_t>(count, some.times.size()));
    return some;
  };
  return {data.name, data.schema, first(data.train, trainRows), first(data.test, testRows)};
}

}  // namespace bochner
