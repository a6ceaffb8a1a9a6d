#include "core/analyses/column_tests.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "core/base/geometry.h"
#include "core/base/text.h"

namespace bochner {
namespace {

constexpr Index kFewestRowsToJudge = 20;

/// The rows that share one value of an input.
struct ValueGroup {
  double input = 0;
  std::vector<double> targets{};

  double size() const { return static_cast<double>(targets.size()); }
  double mean() const { return std::accumulate(targets.begin(), targets.end(), 0.0) / size(); }

  /// The commonest target, and how many rows have another.
  std::pair<double, double> majority() const {
    std::map<double, double> counts;
    for (const double target : targets) ++counts[target];
    const auto most =
        std::max_element(counts.begin(), counts.end(),
                         [](const auto& a, const auto& b) { return a.second < b.second; });
    return {most->first, size() - most->second};
  }

  double squaresAround(double centre) const {
    double sum = 0;
    for (const double target : targets) sum += (target - centre) * (target - centre);
    return sum;
  }
};

/// In order, with the missing values last.
std::vector<ValueGroup> groupsOf(const std::vector<double>& inputs,
                                 const std::vector<double>& targets) {
  std::vector<std::pair<double, double>> pairs(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i)
    pairs[i] = {std::isnan(inputs[i]) ? INFINITY : inputs[i], targets[i]};
  std::sort(pairs.begin(), pairs.end());
  std::vector<ValueGroup> groups;
  for (const auto& [input, target] : pairs) {
    if (groups.empty() || groups.back().input != input) groups.push_back({input});
    groups.back().targets.push_back(target);
  }
  return groups;
}

/// The rows missed by each value's majority, as a share of those that a constant misses. Along
/// numbers, every change of class beyond the fewest possible costs half a row.
double shareOfMisses(const std::vector<ValueGroup>& groups, bool categorical,
                     const ValueGroup& all) {
  const double constant = all.majority().second;
  double misses = 0;
  std::unordered_set<double> seen;
  double last = NAN;
  for (const ValueGroup& group : groups) {
    const auto [label, others] = group.majority();
    const bool returns = !seen.insert(label).second && label != last;
    // One row says nothing of its category, nor of a class that no other row has.
    misses += others + (group.size() > 1 ? 0
                        : categorical    ? constant / all.size()
                        : returns        ? 0.5
                                         : 0);
    last = label;
  }
  // A few rows of a rare class may lie at one end by chance.
  constexpr double kFewestMisses = 5;
  return constant >= kFewestMisses ? misses / constant : 1;
}

/// 1 − R², where a row is predicted by the others with its value, or else by the line between its
/// neighbours.
double shareOfSquares(const std::vector<ValueGroup>& groups, bool categorical,
                      const ValueGroup& all) {
  const double mean = all.mean();
  double squares = 0;
  for (std::size_t k = 0; k < groups.size(); ++k) {
    const ValueGroup& group = groups[k];
    if (group.size() > 1) {
      squares += group.squaresAround(group.mean()) * group.size() / (group.size() - 1);
    } else if (categorical) {
      squares += group.squaresAround(mean);
    } else if (k > 0 && k + 1 < groups.size()) {
      const Interval between{groups[k - 1].mean(), groups[k + 1].mean()};
      squares += group.squaresAround(
          between.at(Interval{groups[k - 1].input, groups[k + 1].input}.fractionOf(group.input)));
    }
  }
  return squares / all.squaresAround(mean);
}

bool isAllNines(double value) {
  const std::string digits = formatExact(std::abs(value));
  return std::abs(value) >= 99 && digits.find_first_not_of("9.") == std::string::npos;
}

/// `rest` is the range of the other values.
bool standsApart(double value, Index uses, Interval rest) {
  const double gap = value < rest.low ? rest.low - value : value - rest.high;
  if (isAllNines(value))
    return value < 0 ? rest.low >= 0 || gap > rest.length() : uses > 1 && gap > 3 * rest.length();
  return value <= -9 && value == std::floor(value) && uses >= 3 && gap > 3 * rest.length();
}

}  // namespace

std::optional<double> likelyMissingMark(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  Interval all;
  for (const double value : values) all.include(value);
  for (const double end : {all.low, all.high}) {
    Interval rest;
    Index uses = 0;
    for (const double value : values) value == end ? void(++uses) : rest.include(value);
    if (rest.length() > 0 && std::ssize(values) - uses >= 5 && standsApart(end, uses, rest))
      return end;
  }
  return std::nullopt;
}

bool determines(const std::vector<double>& inputs, bool categorical,
                const std::vector<double>& targets, Task task) {
  constexpr double kFewMisses = 0.02;
  constexpr double kFewSquares = 0.005;
  if (std::ssize(inputs) < kFewestRowsToJudge) return false;
  const std::vector<ValueGroup> groups = groupsOf(inputs, targets);
  const ValueGroup all{0, targets};
  return task == Task::Classification ? shareOfMisses(groups, categorical, all) <= kFewMisses
                                      : shareOfSquares(groups, categorical, all) <= kFewSquares;
}

bool identifiesRows(const Column& column, bool named) {
  const Index rows = column.values.size();
  if (rows < kFewestRowsToJudge || column.values.list().isSparse()) return false;
  if (column.categorical()) return 10 * std::ssize(column.categories) >= 9 * rows;
  const Index sample = std::min<Index>(rows, 2000);
  std::unordered_set<double> distinct;
  for (Index i = 0; i < sample; ++i) {
    if (column.values[i] != std::floor(column.values[i])) return false;
    distinct.insert(column.values[i]);
    if (10 * (i + 1 - std::ssize(distinct)) > sample) return false;
  }
  Interval range;
  for (Index i = 0; i < rows; ++i) range.include(column.values[i]);
  return named || std::abs(range.length() + 1 - static_cast<double>(rows)) <=
                      0.05 * static_cast<double>(rows);
}

bool hasWordAmong(const std::string& name, const std::set<std::string>& words) {
  std::string word;
  for (std::size_t i = 0; i <= name.size(); ++i) {
    const auto letter = static_cast<unsigned char>(name[i]);
    const bool starts = i > 0 && std::isupper(letter) != 0 &&
                        std::islower(static_cast<unsigned char>(name[i - 1])) != 0;
    if ((starts || std::isalpha(letter) == 0) && words.contains(std::exchange(word, {})))
      return true;
    if (std::isalpha(letter) != 0) word += static_cast<char>(std::tolower(letter));
  }
  return false;
}

}  // namespace bochner
