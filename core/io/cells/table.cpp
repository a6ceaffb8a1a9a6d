#include "core/io/cells/table.h"

#include "core/base/parse_number.h"
#include "core/base/text.h"

namespace bochner {

std::optional<Index> findByNameOrNumber(const std::string& wanted, Index count,
                                        const std::function<const std::string&(Index)>& nameAt) {
  for (Index k = 0; k < count; ++k) {
    if (nameAt(k) == wanted) return k;
  }
  const double number = parseNumber(wanted).value_or(0);
  if (number < 1 || number > static_cast<double>(count) || number != std::floor(number)) return {};
  return static_cast<Index>(number) - 1;
}

std::optional<Index> Table::findColumn(const std::string& wanted) const {
  return findByNameOrNumber(wanted, width(),
                            [this](Index j) -> const std::string& { return nameOf(j); });
}

Index Table::requireColumn(const std::string& wanted) const {
  if (const std::optional<Index> found = findColumn(wanted)) return *found;
  std::vector<std::string> names(width());
  for (Index j = 0; j < width(); ++j) names[j] = nameOf(j);
  throw SettingsError(name + " has no column " + inQuotes(wanted) + ". Its " +
                      counted(width(), "column") + ": " + quotedList(names) + ".");
}

Message Table::describe(const Message& fault, Index line) const {
  return name + (layout.format == Format::Workbook ? ", row " : ", line ") + formatCount(line) +
         ": " + fault;
}

}  // namespace bochner
