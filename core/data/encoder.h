#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/data/data_settings.h"
#include "core/data/dataset.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// One input of a model: scaled = (f(value) − shift)/scale, where f is asinh or nothing.
struct Input {
  std::string name;
  double median = 0;  ///< Of the training rows, unscaled.
  bool logarithmic = false;
  double shift = 0;
  double scale = 1;

  double scaled(double value) const {
    return ((logarithmic ? std::asinh(value) : value) - shift) / scale;
  }

  double unscaled(double scaledValue) const {
    const double value = scaledValue * scale + shift;
    return logarithmic ? std::sinh(value) : value;
  }
};

/// Turns a data set's columns into scaled inputs. It is fitted on training rows only.
/// Columns of only 0 and 1 are left alone, and constant ones become 0.
class Encoder {
 public:
  Encoder(const Dataset& data, std::span<const Index> trainingRows, Scaling scaling,
          const Execution& execution);

  const std::vector<Input>& inputs() const { return inputs_; }

  /// `data` has the columns that the encoder was fitted on, in the same order.
  Matrix encode(const Dataset& data, std::span<const Index> rows, const Execution& execution) const;

 private:
  std::vector<Input> inputs_;
};

}  // namespace bochner
