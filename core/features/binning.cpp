#include "core/features/binning.h"

#include <cmath>
#include <map>
#include <utility>

#include "core/base/errors.h"
#include "core/base/memory_shortage.h"
#include "core/base/text.h"
#include "core/features/cell_design.h"
#include "core/features/family_table.h"
#include "core/features/grid_map.h"

namespace bochner {

Matrix binningFeatures(const Matrix& x, const Matrix& pitches, const Matrix& shifts) {
  const Index grids = pitches.rows();
  Matrix z = Matrix::Zero(x.rows(), x.rows() * grids);
  Index columns = 0;
  for (Index g = 0; g < grids; ++g) {
    // A grid has infinitely many cells, so only those that hold a point get a column.
    std::map<std::vector<double>, Index> columnOfCell;
    for (Index i = 0; i < x.rows(); ++i) {
      const RowVector cell = ((x.row(i) - shifts.row(g)).array() / pitches.row(g).array()).floor();
      const auto [entry, isNew] = columnOfCell.try_emplace({cell.begin(), cell.end()}, columns);
      if (isNew) ++columns;
      z(i, entry->second) = 1;
    }
  }
  return z.leftCols(columns) / std::sqrt(grids);
}

namespace {

constexpr Index kBlockRows = GridMap::kBlockRows;
constexpr double kBytesPerCell = 40;  // A cell's key, and its slots in the hash table.

using RowBlocks = std::vector<std::optional<BoxedRows>>;

RowBlocks inBlocks(const Rows& rows, const Execution& execution) {
  const Partition partition{rows.rows(), kBlockRows};
  RowBlocks blocks(partition.count());
  execution.forEach(partition.count(),
                    [&](Index b, int) { blocks[b].emplace(rows.block(partition[b])); });
  return blocks;
}

/// Draws the grids numbered `which`, and writes the cell of every row in each of them to `cells`.
void fillGrids(const DrawSettings& settings, const RowBlocks& blocks, Block which,
               std::vector<RandomGrid>& grids, CellMatrix& cells, const Execution& execution) {
  execution.forEach(which.size, [&](Index task, int) {
    const Index g = which.begin + task;
    grids[g] = {settings, g, blocks[0]->rows.cols()};
    for (Index b = 0; b < std::ssize(blocks); ++b) {
      execution.checkStop();
      grids[g].occupy(*blocks[b], &cells(b * kBlockRows, g));
    }
  });
}

/// Throws SettingsError if the occupied cells of all the grids will not fit in memory. Their number
/// depends on the data, so it is extrapolated from the `first` grids.
void requireRoomForCells(std::span<const RandomGrid> first, Index draws) {
  double cells = 0;
  for (const RandomGrid& grid : first) cells += static_cast<double>(grid.occupiedCells());
  cells *= static_cast<double>(draws) / static_cast<double>(first.size());
  const auto shortage =
      memoryShortage("Binning with D = " + formatCount(draws), kBytesPerCell * cells);
  if (shortage) throw SettingsError(*shortage + " Lower D or raise the length scale.");
}

/// Throws SettingsError if a pitch is so small that some row's cell coordinate would overflow.
void requireCoverage(const std::vector<RandomGrid>& grids, const RowBlocks& blocks,
                     double lengthScale) {
  RowVector reach = RowVector::Zero(blocks[0]->rows.cols());
  for (const auto& block : blocks) reach = reach.cwiseMax(block->reach());
  for (const RandomGrid& grid : grids) {
    if (grid.covers(reach)) continue;
    throw SettingsError("length-scale is " + formatNumber(lengthScale) +
                        ", too small to number the cells of inputs as large as " +
                        formatNumber(reach.maxCoeff()) + ". Raise it.");
  }
}

DrawnFeatures drawGrids(const DrawSettings& settings, const Rows& rows,
                        const Execution& execution) {
  std::vector<RandomGrid> grids(settings.draws);
  CellMatrix cells = largeMatrix<std::int32_t>(rows.rows(), settings.draws);
  const Index first = std::min<Index>(settings.draws, 8);
  const RowBlocks blocks = inBlocks(rows, execution.quiet());
  fillGrids(settings, blocks, {0, first}, grids, cells, execution.quiet());
  requireRoomForCells(std::span(grids).first(first), settings.draws);
  fillGrids(settings, blocks, {first, settings.draws - first}, grids, cells, execution);
  requireCoverage(grids, blocks, settings.kernel.finestLength());

  const auto map = std::make_shared<GridMap>(std::move(grids));
  const double rowsPerCell =
      static_cast<double>(cells.size()) / static_cast<double>(map->columns());
  DrawnFeatures drawn{map,
                      std::make_unique<CellDesign>(std::move(cells), map->gridColumns(), rows)};
  if (rowsPerCell < 1.1) {
    drawn.warnings.emplace_back("cells are nearly empty: raise ℓ");
  }
  return drawn;
}

/// Estimates the exponent p in: number of occupied cells ∝ (number of rows)^p. `counts` holds a
/// sample's rows in each cell, and `growth` is the number of all rows over the sample's. By
/// Good–Turing, p is the share of the cells that hold just one row. It falls as the cells fill, so
/// it is lowered for extrapolating beyond the sample.
double powerOfGrowth(const Eigen::Ref<const Eigen::ArrayXd>& counts, double growth) {
  return std::pow(static_cast<double>((counts == 1).count()) / static_cast<double>(counts.size()),
                  growth > 1 ? 1.5 : 1);
}

/// Predicts the cost of binning by drawing the first few grids and filling them with a sample of
/// the rows.
Forecast forecastGrids(const DrawSettings& settings, const Rows& rows) {
  const Index grids = settings.draws <= 16 ? settings.draws : 6;
  const Index sampled = std::min(
      rows.rows(), std::clamp<Index>(nearestWhole(1e6 / (1 + rows.valuesPerRow())), 16, 16'384));
  const BoxedRows sample(rows.first(sampled));
  const auto n = static_cast<double>(rows.rows());
  const double growth = n / static_cast<double>(sampled);
  double cellsPerGrid = 0;
  double singletonCellShare = 0;
  double meanKernelRowSum = 1;
  CellMatrix cells(sampled, grids);
  for (Index g = 0; g < grids; ++g) {
    RandomGrid grid(settings, g, rows.cols());
    grid.occupy(sample, cells.col(g).data());
    Eigen::ArrayXd counts = Eigen::ArrayXd::Zero(grid.occupiedCells());
    for (const std::int32_t cell : cells.col(g)) ++counts(cell);
    const double power = powerOfGrowth(counts, growth);
    const double all = static_cast<double>(counts.size()) * std::pow(growth, power);
    cellsPerGrid += all / static_cast<double>(grids);
    singletonCellShare += power * all / n / static_cast<double>(grids);
    meanKernelRowSum +=
        (counts * (counts - 1)).sum() * growth / static_cast<double>(sampled * grids);
  }
  const auto draws = static_cast<double>(settings.draws);
  const auto inputs = static_cast<double>(rows.cols());
  DesignCosts design = CellDesign::costsOf(n, draws, draws * cellsPerGrid);
  design.meanKernelRowSum = meanKernelRowSum;
  design.singletonCellShare = singletonCellShare;
  if (const auto distinct = grids == settings.draws && design.columns < n
                                ? distinctRows(cells, sampled / 2, Execution().withThreads(1))
                                : std::nullopt) {
    const auto counts = Eigen::ArrayXd::Map(distinct->counts.data(), std::ssize(distinct->counts));
    design.furtherOutput = design.product = static_cast<double>(counts.size()) *
                                            std::pow(growth, powerOfGrowth(counts, growth)) / n *
                                            design.product;
  }
  // These constants were fitted to measured times. A larger table of cells misses the cache more
  // often.
  constexpr double kFlopsPerInput = 8;
  constexpr double kFlopsPerEntry = 300;
  constexpr double kFlopsPerHash = 100;
  constexpr double kScattersPerLookUp = 6;
  constexpr double kCellsPerFurtherScatter = 4000;
  constexpr double kMostFurtherScatters = 60;
  constexpr double kFlopsPerPitch = 800;
  const Work hashingRow{
      draws * ((rows.isSparse() ? kFlopsPerEntry : kFlopsPerInput) * rows.valuesPerRow() +
               kFlopsPerHash),
      draws * (kScattersPerLookUp +
               std::min(cellsPerGrid / kCellsPerFurtherScatter, kMostFurtherScatters))};
  const double perGrid = sizeof(RandomGrid) + 256 + 24 * inputs +
                         sizeof(std::int32_t) * n * (design.columns > n ? 2 : 1);
  return {design, n * hashingRow + Work{draws * inputs * kFlopsPerPitch}, hashingRow,
          draws * perGrid + kBytesPerCell * design.columns};
}

}  // namespace

constinit const Family kBinning{
    .id = "binning",
    .name = "Binning",
    .help =
        "Random grids: two points are alike as often as they share a cell. Best for rough "
        "problems with many rows.",
    .drawName = "grid",
    .drawsName = "grids",
    .requirement = "sharp peak. Random grids can only make kernels that have one",
    .takes = [](const KernelShape& shape) { return shape.pitch != nullptr; },
    .drawMap = drawGrids,
    .variance = [](double k, double /*kAtDouble*/) { return k * (1 - k); },
    .drawEstimateRange = 1,
    .forecastMap = forecastGrids,
    .dense = false,
};

}  // namespace bochner
