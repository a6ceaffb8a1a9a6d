#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/errors.h"
#include "core/base/index.h"
#include "core/base/remedy.h"
#include "core/io/files/data_origin.h"

namespace bochner {

enum class Format { Delimited, Libsvm, Arff, Workbook, Picture };
constexpr std::array<std::string_view, 5> kFormatIds{"delimited", "libsvm", "arff", "workbook",
                                                     "picture"};

struct Separator {
  std::string_view name;
  char character;  ///< A space stands for any run of spaces and tabs.
};

/// Those that are looked for. When two fit a file equally well, the earlier is taken.
constexpr std::array kSeparators{Separator{"tab", '\t'}, Separator{"semicolon", ';'},
                                 Separator{"comma", ','}, Separator{"bar", '|'},
                                 Separator{"space", ' '}};

inline std::string nameOfSeparator(char character) {
  for (const Separator& separator : kSeparators) {
    if (separator.character == character) return std::string(separator.name);
  }
  return {character};
}

enum class DecimalMark { Point, Comma };

enum class DateOrder { YearFirst, DayFirst, MonthFirst };
constexpr std::array<std::string_view, 3> kDateOrderIds{"ymd", "dmy", "mdy"};

/// Saved files keep the edition of the rules that read their data, so that it goes on meaning the
/// same. The first knew fewer kinds of cell and header, kept categories apart by case, and always
/// took the last column for the target.
enum class Rules { First = 1, Present = 2 };

enum class ColumnRole { Number, Category, Ignored, Target };
constexpr std::array<std::string_view, 4> kRoleIds{"number", "category", "ignored", "target"};

/// What the user has said about a file. Whatever is absent is found from the file.
/// A column is given by its name, or else its number from 1.
struct ImportOptions {
  std::optional<std::string> encoding{};
  std::optional<char> separator{};
  std::optional<bool> header{};
  std::optional<DecimalMark> decimalMark{};  ///< The other mark then groups thousands.
  std::optional<std::string> target{};
  bool noTarget = false;
  bool targetIsClass = false;  ///< So words among its numbers are labels, not mistakes.
  std::map<std::string, ColumnRole> roles{};
  bool keepsBlankTargets = false;      ///< Otherwise such rows are left out.
  std::optional<std::string> sheet{};  ///< A workbook's: its name, or else its number from 1.
  std::optional<std::vector<std::string>> missing{};  ///< In place of the usual marks.
  std::optional<DateOrder> dates{};  ///< For the dates that could be read in two ways.
  Rules rules = Rules::Present;
};

/// All that is needed to read a data set again.
struct Import {
  DataOrigin data;
  std::optional<DataOrigin> test{};
  ImportOptions options{};
};

struct ColumnReport {
  std::string name;
  ColumnRole role = ColumnRole::Number;
  std::string remark{};  ///< Why it was left out, or how it was converted.
  bool dates = false;
  ColumnRole wouldBe = ColumnRole::Number;  ///< Its role if it were an input.

  // What a test file, or a file to predict, must agree with.

  std::optional<DateOrder> dateOrder{};
  std::string unit{};
  std::vector<std::string> categories{};

  bool isInput() const { return role == ColumnRole::Number || role == ColumnRole::Category; }
};

/// How a file was read; after an error, as far as it got.
struct ImportReport {
  static constexpr Index kPreviewRows = 50;
  static constexpr Index kPreviewColumns = 2000;

  Format format = Format::Delimited;
  std::optional<char> separator{};
  bool namedColumns = false;
  std::array<bool, 2> provenMarks{};  ///< By DecimalMark: whether some column can have no other.
  Index rowsWithoutTarget = 0;
  std::vector<ColumnReport> columns{};
  std::vector<std::vector<std::string>> firstRows{};
  std::vector<std::string> sheets{};   ///< All of a workbook's.
  std::optional<std::string> sheet{};  ///< The one that was read.
};

/// A fault that another choice of ImportOptions may mend. Its message says which.
class AmbiguousData : public DataError {
 public:
  explicit AmbiguousData(Message message, std::vector<Remedy> remedies = {})
      : DataError(std::move(message)), remedies_(std::move(remedies)) {}

  /// The choices that are likely to.
  const std::vector<Remedy>& remedies() const { return remedies_; }

 private:
  std::vector<Remedy> remedies_;
};

/// Past these, a file is refused.
namespace limits {

constexpr Index kLineBytes = 32'000'000;
constexpr Index kRows = 100'000'000;
constexpr Index kColumns = 1'000'000;

}  // namespace limits
}  // namespace bochner
