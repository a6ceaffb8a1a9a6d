#include "core/io/models/saved_rows.h"

namespace bochner {

void writeRows(BundleWriter& writer, const std::string& name, const Rows& rows) {
  if (!rows.isSparse()) return writer.add(name, rows.dense());
  UInt64Matrix counts(rows.rows(), 1);
  for (Index i = 0; i < rows.rows(); ++i) counts(i) = rows.entries(i).inputs.size();
  UInt64Matrix inputs(counts.sum(), 1);
  Matrix differences(inputs.size(), 1);
  for (Index i = 0, first = 0; i < rows.rows(); ++i) {
    const SparseRow row = rows.entries(i);
    std::copy(row.inputs.begin(), row.inputs.end(), inputs.data() + first);
    std::copy(row.differences.begin(), row.differences.end(), differences.data() + first);
    first += std::ssize(row.inputs);
  }
  writer.add(name + "_background", rows.background());
  writer.addWords(name + "_counts", counts);
  writer.addWords(name + "_inputs", inputs);
  writer.add(name + "_differences", differences);
}

OwnedRows readSavedRows(const Bundle& bundle, const std::string& name, Index inputs) {
  if (!bundle.hasArray(name + "_background")) return bundle.matrix(name, {std::nullopt, inputs});
  const UInt64Matrix counts = bundle.words(name + "_counts", {std::nullopt, 1});
  const UInt64Matrix places = bundle.words(name + "_inputs", {std::nullopt, 1});
  const Matrix differences = bundle.matrix(name + "_differences", {places.size(), 1});
  const std::string fault = "the counts and inputs of its " + name + " do not agree";
  SparseTable table{bundle.matrix(name + "_background", {1, inputs})};
  table.differences.assign(differences.data(), differences.data() + differences.size());
  std::span<const std::uint64_t> left(places.data(), places.size());
  for (const std::uint64_t count : counts.col(0)) {
    if (count > left.size()) bundle.refuse(fault);
    const auto own = left.first(static_cast<std::size_t>(count));
    if (std::adjacent_find(own.begin(), own.end(), std::greater_equal()) != own.end() ||
        (count > 0 && own.back() >= static_cast<std::uint64_t>(inputs)))
      bundle.refuse(fault);
    for (const std::uint64_t input : own) table.inputs.push_back(static_cast<std::int32_t>(input));
    table.endRow();
    left = left.subspan(own.size());
  }
  if (!left.empty()) bundle.refuse(fault);
  return table;
}

}  // namespace bochner
