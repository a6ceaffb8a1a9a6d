#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/index.h"
#include "core/base/remedy.h"
#include "core/data/numbers.h"

namespace bochner {

/// Many short texts, end to end in one block.
class TextList {
 public:
  Index size() const { return std::ssize(ends_); }
  Index bytes() const { return std::ssize(bytes_) + size() * Index{sizeof(std::size_t)}; }

  std::string_view operator[](Index i) const {
    const std::size_t begin = i == 0 ? 0 : ends_[i - 1];
    return {bytes_.data() + begin, ends_[i] - begin};
  }

  void clear() {
    bytes_.clear();
    ends_.clear();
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
