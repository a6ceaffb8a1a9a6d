#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/base/index.h"

namespace bochner {

/// A list of doubles that is stored as floats, in half the memory, for as long as every value is
/// exactly a float, as counts, flags and category numbers are. A sparse list stores only the values
/// that it was given by put(), and is 0 elsewhere.
class NumberList {
 public:
  static NumberList zeros(Index count) {
    NumberList list;
    list.padTo(count);
    return list;
  }

  Index size() const { return size_; }
  Index nonZeros() const { return nonZeros_; }
  bool isSparse() const { return held() < size_ || !places_.empty(); }
  Index bytes() const;

  double operator[](Index i) const { return isSparse() ? lookUp(i) : heldAt(i); }

  /// Adds a value at the end. The list must be dense.
  void append(double value) {
    ++size_;
    hold(value);
  }

  /// Stores a value at `row`, which must be past the end of the list; the rows in between are 0.
  /// The list must be sparse or empty.
  void put(Index row, double value) {
    places_.push_back(static_cast<std::int32_t>(row));
    size_ = row + 1;
    hold(value);
  }
  void padTo(Index size) { size_ = size; }
  /// A dense copy of the list, with its zeros stored.
  NumberList filledIn() const;

  /// Calls visit(row, value) for each stored value. The values that are not visited are 0.
  template <class Visit>
  void forEachHeld(const Visit& visit) const {
    for (Index k = 0; k < held(); ++k) visit(places_.empty() ? k : places_[k], heldAt(k));
  }
  Index held() const { return wide_.empty() ? std::ssize(narrow_) : std::ssize(wide_); }

 private:
  double heldAt(Index k) const { return wide_.empty() ? narrow_[k] : wide_[k]; }
  double lookUp(Index row) const;

  void hold(double value) {
    nonZeros_ += value != 0 ? 1 : 0;
    if (wide_.empty()) {
      const auto narrow = static_cast<float>(value);
      if (narrow == value || std::isnan(value)) return narrow_.push_back(narrow);
      wide_.assign(narrow_.begin(), narrow_.end());
      narrow_ = std::vector<float>();
    }
    wide_.push_back(value);
  }

  std::vector<float> narrow_;
  std::vector<double> wide_;
  std::vector<std::int32_t> places_;
  Index size_ = 0;
  Index nonZeros_ = 0;
};

/// A copy-on-write NumberList. Data sets that take different targets or inputs from one file can
/// thus share each column's memory.
class Numbers {
 public:
  Numbers() = default;
  explicit Numbers(NumberList list) : list_(std::make_shared<NumberList>(std::move(list))) {}

  Index size() const { return list_ ? list_->size() : 0; }
  double operator[](Index i) const { return (*list_)[i]; }
  const NumberList& list() const;

  void append(double value) {
    if (list_.use_count() != 1) list_ = std::make_shared<NumberList>(list());
    list_->append(value);
  }

 private:
  std::shared_ptr<NumberList> list_;
};

}  // namespace bochner
