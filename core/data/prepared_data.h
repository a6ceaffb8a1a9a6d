#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/data/encoder.h"
#include "core/data/outcome.h"

namespace bochner {

/// Examples in random order, so that the first rows are a fair sample.
struct Examples {
  OwnedRows inputs;                 ///< Encoded and scaled.
  Vector targets;                   ///< Values, or positions of classes.
  std::vector<Index> sourceRows{};  ///< Where each is in its data set.
  std::vector<Index> times{};  ///< For the training rows of a series: each one's place in time.

  Index rows() const { return targets.size(); }

  /// The inputs of at most `count` rows.
  Rows sample(Index count) const { return inputs.first(count); }
};

/// One of the prepared examples.
struct RowPlace {
  bool test = false;
  Index position = 0;

  bool operator==(const RowPlace&) const = default;
};

/// How a data set's columns relate to a model's inputs and scores.
struct Schema {
  Encoder encoder;
  Outcome outcome;
};

/// A data set that is ready to learn from.
struct PreparedData {
  std::string name;
  std::shared_ptr<const Schema> schema;
  Examples train;
  Examples test;
  std::vector<Message> notes{};  ///< What was changed or left out, in reading and since.

  Index labelledRows() const;
  const Examples& partOf(RowPlace row) const { return row.test ? test : train; }
  const Outcome& outcome() const { return schema->outcome; }
  /// Whether the last rows are held out, so that validation too must look only forward.
  bool isSeries() const { return !train.times.empty(); }
  Index inputs() const { return train.inputs.cols(); }
};

/// Splits, encodes and scales. With `testData`, whose columns line up with data's, every row of
/// `data` trains.
PreparedData prepare(const Dataset& data, const Dataset* testData, const DataSettings& settings,
                     const Execution& execution);

/// Each gives `prepared`, which has its schema, its test rows.
void addTestRows(PreparedData& prepared, const Dataset& data, std::span<const Index> rows,
                 const Vector& targets, const Execution& execution);
void addTestFile(PreparedData& prepared, const Dataset& testData, const DataSettings& settings,
                 const Execution& execution);

/// The first rows of each part of `data`.
PreparedData subsample(const PreparedData& data, Index trainRows, Index testRows);

}  // namespace bochner
