#include "core/features/shared_cells.h"

namespace bochner {

SharedCells::SharedCells(const CellMatrix& cells, const std::vector<Block>& gridColumns,
                         std::vector<std::int32_t> order, const Execution& execution)
    : order_(std::move(order)),
      cells_(largeMatrix<std::int32_t>(cells.rows(), cells.cols())),
      cellCounts_(cells.cols()),
      loneShares_(cells.rows()) {
  execution.forEach(cells.cols(), [&](Index g, int) {
    // Each cell's entry first holds minus its number of rows, and later the cell's new number.
    std::vector<std::int32_t> numbers(gridColumns[g].size);
    const std::int32_t* given = cells.col(g).data();
    std::int32_t* ordered = cells_.col(g).data();
    for (Index i = 0; i < cells.rows(); ++i) --numbers[ordered[i] = given[order_[i]]];
    std::int32_t last = kLoneCells - 1;
    for (Index i = 0; i < cells.rows(); ++i) {
      std::int32_t& number = numbers[ordered[i]];
      // This uses arithmetic instead of branches, which the processor could not predict here.
      const auto isNew = static_cast<std::int32_t>(number < -1);
      last += isNew;
      const auto isLone = static_cast<std::int32_t>(number == -1);
      ordered[i] = number =
          std::max(number, 0) + isNew * last + isLone * static_cast<std::int32_t>(i % kLoneCells);
    }
    cellCounts_[g] = last + 1;
  });
  execution.forEachBlock({cells.rows(), 4096}, [&](Block block, int) {
    Eigen::ArrayXi counts = Eigen::ArrayXi::Zero(block.size);
    for (Index g = 0; g < cells.cols(); ++g) {
      const std::int32_t* ordered = &cells_(block.begin, g);
      for (Index i = 0; i < block.size; ++i) counts(i) += ordered[i] < kLoneCells ? 1 : 0;
    }
    rowsOf(loneShares_, block) = counts.cast<double>() / static_cast<double>(cells.cols());
  });
}

// Two grids are taken at a time, which halves the passes over the vectors.
Vector SharedCells::times(const Eigen::Ref<const Vector>& u, double lambda,
                          const Execution& execution) const {
  const Index grids = cells_.cols();
  // The groups do not depend on the thread count, so neither does the order of the sums.
  const Index groupCount = std::clamp<Index>(2 * (grids / 24), 2, 16);
  const Partition groups{grids, (grids + groupCount - 1) / groupCount};
  std::vector<Vector> parts(groups.count());
  execution.forEach(groups.count(), [&](Index group, int) {
    Vector& part = parts[group] = Vector::Zero(u.size());
    std::vector<double> first;
    std::vector<double> second;
    for (Index g = groups[group].begin; g < groups[group].end(); g += 2) {
      execution.checkStop();
      const Index next = std::min(g + 1, groups[group].end() - 1);
      const std::int32_t* a = cells_.col(g).data();
      const std::int32_t* b = cells_.col(next).data();
      first.assign(cellCounts_[g], 0);
      second.assign(cellCounts_[next], 0);
      for (Index i = 0; i < u.size(); ++i) {
        const double value = u(i);
        first[a[i]] += value;
        second[b[i]] += value;
      }
      std::fill_n(first.begin(), kLoneCells, 0);
      std::fill_n(second.begin(), next == g ? cellCounts_[next] : kLoneCells, 0);
      for (Index i = 0; i < u.size(); ++i) part(i) += first[a[i]] + second[b[i]];
    }
  });
  Vector product(u.size());
  execution.forEachBlock({u.size(), 8192}, [&](Block block, int) {
    auto sums = rowsOf(product, block);
    sums = rowsOf(parts[0], block);
    for (const Vector& part : std::span(parts).subspan(1)) sums += rowsOf(part, block);
    sums = sums.array() / static_cast<double>(grids) +
           (rowsOf(loneShares_, block).array() + lambda) * rowsOf(u, block).array();
  });
  return product;
}

}  // namespace bochner
