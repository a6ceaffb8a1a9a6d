#include "core/data/row_groups.h"

#include <bit>
#include <unordered_map>

#include "core/base/text.h"

namespace bochner {
namespace {

/// `keyOf` gives a row's key, or nothing for a row that is a group by itself.
template <class Key, class KeyOf>
RowGrouping groupsOfEqualKeys(Index rows, const KeyOf& keyOf) {
  RowGrouping groups{std::vector<Index>(rows)};
  std::unordered_map<Key, Index> known;
  for (Index row = 0; row < rows; ++row) {
    const std::optional<Key> key = keyOf(row);
    groups.groupOfRow[row] =
        key ? known.try_emplace(*key, groups.count).first->second : groups.count;
    groups.count = std::max(groups.count, groups.groupOfRow[row] + 1);
  }
  return groups;
}

}  // namespace

RowGrouping groupsBy(const Column& column, Index rows) {
  if (!column.textOnly)
    return groupsOfEqualKeys<double>(rows, [&](Index row) {
      const double value = column.values[row];
      return std::isnan(value) ? std::nullopt : std::optional(value);
    });
  return groupsOfEqualKeys<std::string>(rows, [&](Index row) -> std::optional<std::string> {
    if (std::isnan(column.values[row])) return std::nullopt;
    return std::string(trimmed(column.textAt(row)));
  });
}

RowGrouping groupsOfCopies(const Dataset& data) {
  const std::vector<std::uint64_t> hashes = hashOfEachRow(data);
  return groupsOfEqualKeys<std::uint64_t>(data.rows(),
                                          [&](Index row) { return std::optional(hashes[row]); });
}

// The hash is a sum over the columns, to which a 0 adds nothing, so a sparse column's zeros are
// never visited.
std::vector<std::uint64_t> hashOfEachRow(const Dataset& data) {
  std::vector<std::uint64_t> hashes(data.rows());
  std::uint64_t salt = 0;
  const auto add = [&](const Column& column) {
    constexpr std::uint64_t kOddMultiplier = 0x9e3779b97f4a7c15;
    salt += kOddMultiplier;
    column.values.list().forEachHeld([&](Index row, double value) {
      std::uint64_t bits = std::bit_cast<std::uint64_t>(value) + salt;
      bits = (bits ^ (bits >> 32)) * kOddMultiplier;
      bits = (bits ^ (bits >> 32)) * kOddMultiplier;
      hashes[row] += value != 0 ? bits ^ (bits >> 32) : 0;
    });
  };
  for (const Column& column : data.inputs) add(column);
  add(data.target);
  return hashes;
}

}  // namespace bochner
