#include "core/data/prepared_data.h"

#include "core/base/errors.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/data/split.h"

namespace bochner {

PreparedData prepare(const Dataset& data, const Dataset* testData, const DataSettings& settings,
                     const Execution& execution) {
  if (data.rows() < 2) {
    throw DataError(data.name + " has " + counted(data.rows(), "row") + "; at least 2 are needed.");
  }
  PreparedData prepared{data.name, nullptr, {}, {}, data.notes};
  Outcome outcome = findOutcome(data, settings);
  const Vector targets = targetValues(data, outcome, prepared.notes);
  execution.checkStop();

  Split split = splitRows(targets, outcome, testData != nullptr ? 0 : settings.testFraction,
                          settings.splitSeed);
  if (split.train.size() < 2) {
    throw SettingsError("test-fraction is " + formatExact(settings.testFraction) +
                        ", which leaves only one row to train on.");
  }
  prepared.train.targets = targets(split.train);
  if (testData != nullptr) {
    prepared.notes.insert(prepared.notes.end(), testData->notes.begin(), testData->notes.end());
    split.test = shuffledIndices(testData->rows(), {Purpose::Split, settings.splitSeed, 1});
    prepared.test.targets = targetValues(*testData, outcome, prepared.notes)(split.test);
  } else {
    prepared.test.targets = targets(split.test);
  }

  Encoder encoder(data, split.train, settings.scaling, execution);
  const auto values =
      static_cast<double>((split.train.size() + split.test.size()) * encoder.inputs().size());
  if (const auto shortage = memoryShortage("Preparing " + data.name, values * sizeof(double))) {
    throw SettingsError(*shortage);
  }
  prepared.train.inputs = encoder.encode(data, split.train, execution);
  const Dataset& tested = testData != nullptr ? *testData : data;
  prepared.test.inputs = encoder.encode(tested, split.test, execution);
  encoder.noteUnseen(tested, split.test, prepared.notes);
  prepared.schema = std::make_shared<Schema>(Schema{std::move(encoder), std::move(outcome)});
  return prepared;
}

PreparedData subsample(const PreparedData& data, Index trainRows, Index testRows) {
  const auto first = [](const Examples& examples, Index count) {
    return Examples{examples.sample(count),
                    examples.targets.head(std::min(count, examples.rows()))};
  };
  return {data.name, data.schema, first(data.train, trainRows), first(data.test, testRows)};
}

}  // namespace bochner
