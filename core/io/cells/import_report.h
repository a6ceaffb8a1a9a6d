#pragma once

#include "core/data/data_settings.h"
#include "core/io/cells/import_options.h"

namespace bochner {

/// Text is for a column that is only shown, so its cells have no values.
enum class ColumnType { Numbers, Dates, Categories, Text };
constexpr std::array<std::string_view, 4> kColumnTypeIds{"numbers", "dates", "categories", "text"};

/// Which different spellings stand for one category. Spaces around a cell never count.
struct Matching {
  bool ignoresCase = false;  ///< Male is male.
  bool byValue = false;      ///< 1 is 1.0.

  bool operator==(const Matching&) const = default;
};

/// All that it takes to turn a column's cells into values, with nothing left to guess.
struct ColumnMeaning {
  ColumnType type = ColumnType::Numbers;
  std::vector<std::string> marks{};  ///< Missing in this column, beside the marks of the file.

  std::optional<DecimalMark> grouping{};  ///< The mark that groups thousands in 1,234 or 1.234.
  std::string unit{};  ///< Twelve per cent is 12 if the unit is "%", and otherwise 0.12.
  std::optional<DateOrder> dateOrder{};   ///< Absent if no date depends on the order.
  std::optional<int> lastTwoDigitYear{};  ///< Absent: 2068, so that 69 is 1969.
  bool minutesFirst = false;  ///< 59:32 is minutes and seconds, and not hours and minutes.

  std::vector<std::string> categories{};
  Matching matching{};

  bool holdsNumbers() const { return type == ColumnType::Numbers || type == ColumnType::Dates; }
  bool operator==(const ColumnMeaning&) const = default;
};

struct ColumnReport {
  std::string name;
  ColumnRole role = ColumnRole::Number;
  ColumnMeaning meaning{};
  std::string remark{};  ///< Why it is left out or is the target, or how it is converted.
  ColumnRole wouldBe = ColumnRole::Number;  ///< Its role if it were an input.
  bool needsDateOrder = false;
  double median = 0;  ///< Of a training file's numbers, once another file is to be read like it.

  bool isInput() const { return role == ColumnRole::Number || role == ColumnRole::Category; }
};

/// The outcome of reading a file; after an error, as far as it got. Workspaces, lessons and models
/// save it, so their data goes on meaning the same when the rules that guessed it change.
struct ImportReport {
  static constexpr Index kPreviewRows = 50;
  static constexpr Index kPreviewColumns = 2000;

  Format format = Format::Delimited;
  std::optional<char> separator{};
  std::optional<std::string> sheet{};
  bool namedColumns = false;
  Index firstLine = 1;  ///< The first and last rows of data start on these lines, counted from 1.
  Index lastLine = 0;
  bool padsShortRows = false;

  std::array<bool, 2> provenMarks{};  ///< By DecimalMark: whether some column can have no other.
  std::vector<std::string> marks{};   ///< The cells that are missing, beside the empty ones.
  std::vector<ColumnReport> columns{};
  std::optional<Task> task{};
  std::vector<Message> notes{};  ///< What was skipped, guessed, converted or left out.

  // The rest is not saved.

  /// If the default target is in doubt, the other column that may be meant.
  std::optional<std::string> otherTarget{};
  Index rowsWithoutTarget = 0;
  std::vector<std::vector<std::string>> firstRows{};
  std::vector<std::string> sheets{};  ///< All of a workbook's.
  bool wasSaved = false;              ///< It comes from a saved file, and not from today's rules.

  std::optional<Index> target() const {
    for (Index j = 0; j < std::ssize(columns); ++j) {
      if (columns[j].role == ColumnRole::Target) return j;
    }
    return std::nullopt;
  }
};

}  // namespace bochner
