#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/data/calendar.h"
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

/// The number of inputs that a data set would have if all its rows were training rows.
Index encodedWidth(const Dataset& data);

/// Turns a data set's columns into scaled inputs. It is fitted on training rows only. A column of
/// numbers becomes one input, which is not scaled if it holds only 0 and 1, and is 0 if it is
/// constant. If the table's traits say that it has gaps, a second input is 1 where it is missing.
/// If the settings ask for the calendar, a column of dates ends with an input for each part of it.
/// A column of categories is one-hot encoded: it becomes an input of 0 or 1 for each category in
/// the training rows, counting "missing" as one, but for the rare ones among many. Each column's
/// inputs are then multiplied by its factor from InputScales.
class Encoder {
 public:
  /// A column, and the inputs that it becomes.
  struct Source {
    std::string name;
    Block inputs;
    bool categorical = false;
    std::vector<std::string> categories{};  ///< Sorted. One more input may follow, for "missing".

    bool muted = false;  ///< Whether its factor is 0, so that no model can see it.
    std::vector<CalendarPart> calendar{};  ///< What the last inputs of a column of dates are.

    /// The inputs that hold those parts of the calendar.
    Block calendarInputs() const {
      return {inputs.end() - std::ssize(calendar), std::ssize(calendar)};
    }

    /// Whether it has so many categories that rare and unseen ones share the encoding of all zeros.
    bool expectsUnseen() const { return std::ssize(categories) >= kManyCategories; }

    /// Whether the input after its number or its categories is 1 where the value is missing.
    bool encodesMissing() const {
      return inputs.size > (categorical ? std::ssize(categories) : 1 + std::ssize(calendar));
    }
  };

  /// Fits the encoder to `trainingRows`. Throws SettingsError if the settings have input scales,
  /// but not one for each column.
  Encoder(const Dataset& data, std::span<const Index> trainingRows, const DataSettings& settings,
          const Execution& execution);

  /// Restores an encoder that was saved.
  Encoder(std::vector<Source> sources, std::vector<Input> inputs)
      : sources_(std::move(sources)), inputs_(std::move(inputs)) {}

  const std::vector<Source>& sources() const { return sources_; }

  const std::vector<Input>& inputs() const { return inputs_; }

  /// Whether one number decides every input: there is only one, or they are a date and its
  /// calendar.
  bool isOneAxis() const { return std::ssize(inputs_) == 1 + std::ssize(sources_[0].calendar); }

  /// The scaled inputs of the given `rows` of `data`, which must have the columns that the encoder
  /// was fitted on, in the same order. No row may be listed twice. A category that the training
  /// rows lacked becomes all zeros. Wide data that is mostly zeros or categories gives sparse rows.
  /// Throws SettingsError if there is too little memory.
  OwnedRows encode(const Dataset& data, std::span<const Index> rows,
                   const Execution& execution) const;

  /// A copy whose ranks and learned warps go on rising past the training values, at their mean
  /// rate, so that a row far beyond them is far after scaling too.
  Encoder withKnotsExtended() const;

  /// The background row of sparse rows (see SparseTable): each numeric input is at its scaled
  /// median, and each one-hot input is 0.
  RowVector background() const;

  /// How many values an encoded row of `data` stores on average: one for each input, or fewer if
  /// the rows will be sparse.
  double valuesPerRow(const Dataset& data) const;

  /// Expands a value for each column into a value for each input, by repeating it for all the
  /// inputs that the column becomes.
  RowVector byInput(std::span<const double> ofColumns) const;

  /// Adds a note that counts the cells of `rows` whose category no training row has, if there are
  /// any.
  void noteUnseen(const Dataset& data, std::span<const Index> rows,
                  std::vector<Message>& notes) const;

 private:
  std::vector<Source> sources_;
  std::vector<Input> inputs_;
};

}  // namespace bochner
