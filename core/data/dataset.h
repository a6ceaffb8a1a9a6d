#pragma once

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "core/base/index.h"
#include "core/base/message.h"

namespace bochner {

/// A list of doubles that takes half the room for as long as every one is exactly a float, as
/// counts, flags and category numbers are.
class Numbers {
 public:
  Index size() const { return wide_.empty() ? std::ssize(narrow_) : std::ssize(wide_); }
  double operator[](Index i) const { return wide_.empty() ? narrow_[i] : wide_[i]; }

  Index bytesEach() const { return wide_.empty() ? sizeof(float) : sizeof(double); }

  void append(double value) {
    if (wide_.empty()) {
      const auto narrow = static_cast<float>(value);
      if (narrow == value || std::isnan(value)) return narrow_.push_back(narrow);
      wide_.assign(narrow_.begin(), narrow_.end());
      narrow_ = std::vector<float>();
    }
    wide_.push_back(value);
  }

 private:
  std::vector<float> narrow_;
  std::vector<double> wide_;
};

/// A column as it was read.
struct Column {
  std::string name;
  Numbers values{};                       ///< Numbers, or positions in `categories`. NaN: missing.
  std::vector<std::string> categories{};  ///< Empty for a column of numbers.
  bool dates = false;                     ///< Its numbers are dates, in years.

  bool categorical() const { return !categories.empty(); }
};

/// The most classes that a target may have.
constexpr Index kMostClasses = 1000;

/// A table of examples, before any encoding, scaling or split. Shared and const once made.
struct Dataset {
  std::string name;
  std::vector<Column> inputs{};
  Column target{};  ///< Empty if there is none. No value is missing, unless blanks were kept.

  /// How the file spelled a numeric target's values (`+1`), for up to kMostClasses of them.
  std::map<double, std::string> targetSpellings{};

  /// What was changed or left out in reading.
  std::vector<Message> notes{};
  /// So many of the last rows are never held out.
  Index alwaysTrain = 0;

  Index rows() const { return (inputs.empty() ? target : inputs[0]).values.size(); }
  bool hasTarget() const { return target.values.size() == rows(); }
};

}  // namespace bochner
