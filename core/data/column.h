#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/index.h"
#include "core/base/remedy.h"

namespace bochner {

/// A list of doubles that takes half the room for as long as every one is exactly a float, as
/// counts, flags and category numbers are.
class NumberList {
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

/// A NumberList that its copies share until one is changed, so that a file's data sets, whatever
/// their targets and inputs, hold each column once.
class Numbers {
 public:
  Numbers() = default;
  explicit Numbers(NumberList list) : list_(std::make_shared<NumberList>(std::move(list))) {}

  Index size() const { return list_ ? list_->size() : 0; }
  double operator[](Index i) const { return (*list_)[i]; }
  Index bytesEach() const { return list_ ? list_->bytesEach() : 0; }

  void append(double value) {
    if (list_.use_count() != 1) list_ = std::make_shared<NumberList>(list_ ? *list_ : NumberList());
    list_->append(value);
  }

 private:
  std::shared_ptr<NumberList> list_;
};

/// Many short texts, end to end in one block.
class TextList {
 public:
  Index size() const { return std::ssize(ends_); }
  Index bytes() const { return std::ssize(bytes_) + size() * Index{sizeof(std::size_t)}; }

  std::string_view operator[](Index i) const {
    const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
    return {bytes_.data() + begin, ends_[i] - begin};
  }

  /// Returns its position.
  std::int32_t append(std::string_view text) {
    ends_.push_back(bytes_.append(text).size());
    return static_cast<std::int32_t>(size() - 1);
  }

 private:
  std::string bytes_;
  std::vector<std::size_t> ends_;
};

/// Those of a column's cells that are neither empty nor plain numbers, as the file has them.
struct WrittenCells {
  static constexpr std::int32_t kNone = -1;

  std::shared_ptr<TextList> texts = std::make_shared<TextList>();
  std::vector<std::int32_t> ofRow{};  ///< Positions in `texts`. It may end before the rows do.

  std::int32_t at(Index row) const { return row < std::ssize(ofRow) ? ofRow[row] : kNone; }
};

/// A column as it was read.
struct Column {
  std::string name;
  Numbers values{};                       ///< Numbers, or positions in `categories`. NaN: missing.
  std::vector<std::string> categories{};  ///< Empty for a column of numbers.
  bool dates = false;                     ///< Its numbers are dates, in years.
  bool textOnly = false;  ///< It is left out, and its values only say which cells are missing.

  Index place = 0;       ///< Its position in the file.
  std::string remark{};  ///< Why it is left out or is the target, or how it was converted.
  std::vector<Remedy> remedies{};  ///< The import options that would take it in, if it is left out.
  std::shared_ptr<const WrittenCells> written{};

  bool categorical() const { return !categories.empty(); }

  /// A value in words: the category, the date or the number. It is empty for a missing one.
  std::string textOf(double value) const;

  /// The cell as the file has it, except that a plain number may be spelled otherwise.
  std::string textAt(Index row) const;
};

}  // namespace bochner
