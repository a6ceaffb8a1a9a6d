#include "core/io/formats/header_names.h"

#include <cmath>
#include <map>

namespace bochner {
namespace {

bool isYear(const Cell& cell) {
  const double value = cell.number.value;
  return cell.kind == Cell::Kind::Number && !cell.number.mark && value >= 1700 && value <= 2200;
}

/// Whether the cell is a year, a date or a measure with a unit, and few of its column are.
bool isUnlikeColumn(const Cell& cell, Index column, const HeadRows& body) {
  const auto isAlike = [&](const Cell& other) {
    if (cell.kind == Cell::Kind::Date) return other.kind == Cell::Kind::Date;
    if (cell.unit.empty()) return !isYear(cell) || isYear(other);
    return !other.unit.empty() || isFlag(cell.unit) || isCurrency(cell.unit);
  };
  Index numbers = 0;
  Index alike = 0;
  for (const HeadRow& row : body) {
    if (column >= row.size() || !row.cells[column].numeric()) continue;
    ++numbers;
    alike += isAlike(row.cells[column]) ? 1 : 0;
  }
  return numbers > 0 ? 2 * alike < numbers : isYear(cell) || cell.kind == Cell::Kind::Date;
}

bool holdsNames(const HeadRow& row, const HeadRows& body) {
  std::vector<double> years;
  Index unlike = 0;
  for (Index j = 0; j < row.size(); ++j) {
    if (isYear(row.cells[j])) years.push_back(row.cells[j].number.value);
    if (row.cells[j].numeric() && isUnlikeColumn(row.cells[j], j, body)) ++unlike;
  }
  // Measurements may happen to lie among the years, but not in such steps.
  constexpr double kLongestStep = 25;
  const auto leaps = [](double a, double b) { return std::abs(b - a) > kLongestStep; };
  const bool steady = std::adjacent_find(years.begin(), years.end(), leaps) == years.end();
  const bool beside = row.numbers() > 1 || row.filled() > row.numbers();
  if (std::ssize(years) == row.numbers() && years.size() > 2 && steady)
    return 2 * unlike > row.numbers();
  return unlike == row.numbers() && beside && (steady || years.size() > 4);
}

std::string joinedName(const std::string& upper, const std::string& lower) {
  return upper.empty() || lower.empty() || upper == lower ? (lower.empty() ? upper : lower)
                                                          : upper + ' ' + lower;
}

}  // namespace

void findNamesAmongNumbers(HeadRows& rows, const HeadRows& body) {
  for (HeadRow& row : rows) {
    if (row.numbers() == 0) continue;
    // A short row, such as "Updated, 2024-01-05", may still be above the table.
    const bool isShort = row.filled() <= 2 && row.filled() < body[0].filled();
    if ((!isShort || row.numbers() > 1) && holdsNames(row, body)) {
      for (Cell& cell : row.cells) cell.kind = cell.numeric() ? Cell::Kind::Word : cell.kind;
      return;
    }
    if (!isShort) return;
  }
}

void addNamesBelow(std::vector<std::string>& names, const HeadRow& lower) {
  names.resize(std::max(std::ssize(names), lower.extent()));
  const std::vector<std::string> upper = names;
  const auto continues = [&](Index j) {
    return j < std::ssize(upper) && upper[j].empty() && !lower.fieldAt(j).empty();
  };
  std::string group;
  for (Index j = 0; j < std::ssize(names); ++j) {
    if (!continues(j)) group = upper[j];
    if (continues(j) || continues(j + 1)) names[j] = joinedName(group, lower.fieldAt(j));
  }
}

void addGroupsAbove(std::vector<std::string>& names, const HeadRow& upper) {
  if (upper.filled() < 2) return;  // It is a title.
  names.resize(std::max(std::ssize(names), upper.extent()));
  std::map<std::string, Index> uses;
  for (const std::string& name : names) ++uses[name];
  std::string group;
  for (Index j = 0; j < std::ssize(names); ++j) {
    if (!upper.fieldAt(j).empty()) group = upper.fieldAt(j);
    if (names[j].empty()) {
      names[j] = upper.fieldAt(j);
    } else if (uses[names[j]] > 1) {
      names[j] = joinedName(group, names[j]);
    }
  }
}

}  // namespace bochner
