#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/data/encoder.h"
#include "core/data/outcome.h"
#include "core/data/split.h"

namespace bochner {

struct Directions;

/// Examples in random order, so that the first rows are a fair sample.
struct Examples {
  OwnedRows inputs;                 ///< Encoded and scaled.
  Vector targets;                   ///< Values, or positions of classes.
  std::vector<Index> sourceRows{};  ///< The row number of each example in its Dataset.
  /// Each example's rank in time order. It is filled only for a series.
  std::vector<Index> times{};
  /// Each example's group. It is filled only if whole groups are held out.
  std::vector<Index> groups{};

  Index rows() const { return targets.size(); }

  /// The inputs of at most `count` rows.
  Rows sample(Index count) const { return inputs.first(count); }

  /// The examples at these positions, which are given `theirInputs`.
  Examples at(const std::vector<Index>& positions, OwnedRows theirInputs) const;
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
  std::string testedOn{};  ///< A sentence that says what the test rows are.
  /// If the scaling was learned, the directions that were learned with it for isotropic kernels.
  std::shared_ptr<const Directions> directions{};

  /// Other rows of the same kind, with the same schema and directions.
  PreparedData withRows(Examples training, Examples testing) const;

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

/// Gives `prepared`, which must already have its schema, its test examples. They are all the rows
/// of `testData` or, if that is null, the split's test rows of `data`, whose targets are `targets`.
void addTestRows(PreparedData& prepared, const Dataset& data, const Vector& targets,
                 const Split& split, const Dataset* testData, const DataSettings& settings,
                 const Execution& execution);

/// A smaller copy of `data`, with only its first `trainRows` training and `testRows` test rows.
PreparedData subsample(const PreparedData& data, Index trainRows, Index testRows);

}  // namespace bochner
