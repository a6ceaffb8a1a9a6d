#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/data/data_settings.h"
#include "core/data/dataset.h"
#include "core/linalg/rows.h"

namespace bochner {

/// One input of a model.
struct Input {
  std::string name;
  Transform transform{};
  bool dates = false;
};

/// The number of inputs that a column becomes when all its rows train.
Index encodedWidth(const Column& column);

/// Turns a data set's columns into scaled inputs. It is fitted on training rows only.
/// A column of numbers is one input: left alone if all 0 and 1, and 0 if constant. A column of
/// categories is an input of 0 or 1 for each that the training rows have, "missing" among them.
/// Each column's inputs are then multiplied by its factor.
class Encoder {
 public:
  /// A column, and the inputs that it becomes.
  struct Source {
    std::string name;
    Block inputs;
    bool categorical = false;
    std::vector<std::string> categories{};  ///< Sorted. One more input may follow, for "missing".

    bool encodesMissing() const { return categorical && inputs.size > std::ssize(categories); }
  };

  /// Throws SettingsError if the settings have input scales, but not one for each column.
  Encoder(const Dataset& data, std::span<const Index> trainingRows, const DataSettings& settings,
          const Execution& execution);

  /// An encoder as it was saved.
  Encoder(std::vector<Source> sources, std::vector<Input> inputs)
      : sources_(std::move(sources)), inputs_(std::move(inputs)) {}

  const std::vector<Source>& sources() const { return sources_; }

  const std::vector<Input>& inputs() const { return inputs_; }

  /// `data` has the columns that the encoder was fitted on, in the same order. A category that
  /// training lacked is all zeros. Wide data that is mostly zeros or categories gives sparse rows.
  /// No row is given twice. Throws SettingsError if there is too little memory.
  OwnedRows encode(const Dataset& data, std::span<const Index> rows,
                   const Execution& execution) const;

  /// That of sparse rows: each number at its median, and no category.
  RowVector background() const;

  /// How many values such a row holds: one for each input, or fewer if the rows are sparse.
  double valuesPerRow(const Dataset& data) const;

  /// For each input, the value of its column.
  RowVector byInput(std::span<const double> ofColumns) const;

  /// Counts such categories in `notes`, if there are any.
  void noteUnseen(const Dataset& data, std::span<const Index> rows,
                  std::vector<Message>& notes) const;

 private:
  std::vector<Source> sources_;
  std::vector<Input> inputs_;
};

}  // namespace bochner
