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
  std::vector<Index> sourceRows{};  ///< The row number of each example in its Dataset.
  /// Each example's rank in time order, from 0. It is filled only for the training rows of a
  /// series.
  std::vector<Index> times{};

  Index rows() const { return targets.size(); }

  /// The inputs of at most `count` rows.
  Rows sample(Index count) const { return inputs.first(count); }
};

/// Identifies one prepared example, by its position among the training rows or the test rows.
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
  /// Notes for the user on what was changed or left out, in reading and in preparing.
  std::vector<Message> notes{};

  Index labelledRows() const;
  const Examples& partOf(RowPlace row) const { return row.test ? test : train; }
  const Outcome& outcome() const { return schema->outcome; }
  /// Whether the data is a time series whose last rows are the test rows. Validation must then also
  /// predict later rows from earlier ones.
  bool isSeries() const { return !train.times.empty(); }
  Index inputs() const { return train.inputs.cols(); }
};

/// Splits `data` into training and test rows, and encodes and scales them. If `testData` is given,
/// it supplies the test rows and every row of `data` trains; its columns must match those of
/// `data`.
PreparedData prepare(const Dataset& data, const Dataset* testData, const DataSettings& settings,
                     const Execution& execution);

/// Sets the test examples of `prepared` to the given `rows` of `data`, whose targets are `targets`.
/// `prepared` must already have its schema.
void addTestRows(PreparedData& prepared, const Dataset& data, std::span<const Index> rows,
                 const Vector& targets, const Execution& execution);
/// Sets the test examples of `prepared` to all the rows of `testData`, shuffled. `prepared` must
/// already have its schema.
void addTestFile(PreparedData& prepared, const Dataset& testData, const DataSettings& settings,
                 const Execution& execution);

/// A smaller copy of `data`, with only its first `trainRows` training and `testRows` test rows.
PreparedData subsample(const PreparedData& data, Index trainRows, Index testRows);

}  // namespace bochner
