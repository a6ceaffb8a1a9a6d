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

/// The separators that are tried. When two fit a file equally well, the earlier is taken.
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

enum class ColumnRole { Number, Category, Ignored, Target };
constexpr std::array<std::string_view, 4> kRoleIds{"number", "category", "ignored", "target"};

/// What the user has said about a file. Whatever is absent is found from the file.
/// A column is given by its name, or else its number from 1.
struct ImportOptions {
  std::optional<std::string> encoding{};
  std::optional<char> separator{};
  std::optional<bool> header{};
  /// If set, the other of point and comma groups thousands.
  std::optional<DecimalMark> decimalMark{};
  std::optional<std::string> target{};
  bool noTarget = false;
  /// Whether the target is a class, so that words among its numbers are labels and not mistakes.
  bool targetIsClass = false;
  std::map<std::string, ColumnRole> roles{};
  bool keepsBlankTargets = false;  ///< Whether to keep the rows whose target is blank.
  /// The sheet of a workbook: its name, or else its number from 1.
  std::optional<std::string> sheet{};
  /// The texts that mark a missing value, in place of the usual ones.
  std::optional<std::vector<std::string>> missing{};
  std::optional<DateOrder> dates{};  ///< The order of dates that could be read in two ways.
};

/// All that is needed to read a data set again.
struct Import {
  DataOrigin data;
  std::optional<DataOrigin> test{};
  ImportOptions options{};
};

/// A fault that another choice of ImportOptions may mend. Its message says which.
class AmbiguousData : public DataError {
 public:
  explicit AmbiguousData(Message message, std::vector<Remedy> remedies = {})
      : DataError(std::move(message)), remedies_(std::move(remedies)) {}

  /// The choices that are likely to mend the fault.
  const std::vector<Remedy>& remedies() const { return remedies_; }

 private:
  std::vector<Remedy> remedies_;
};

/// The limits past which a file is refused.
namespace limits {

constexpr Index kLineBytes = 32'000'000;
constexpr Index kRows = 100'000'000;
constexpr Index kColumns = 1'000'000;

}  // namespace limits
}  // namespace bochner
