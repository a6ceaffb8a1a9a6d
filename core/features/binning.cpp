#include <cmath>
#include <utility>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/features/cell_design.h"
#include "core/features/family_table.h"
#include "core/features/random_grid.h"

namespace bochner {
namespace {

constexpr Index kBlockRows = 1600;

/// z(x) has √(1/D) in the column of x's cell in each grid, if a training row occupies that cell.
class BinningMap final : public FeatureMap {
 public:
  explicit BinningMap(std::vector<RandomGrid> grids) : grids_(std::move(grids)) {
    Index next = 0;
    for (const RandomGrid& grid : grids_) {
      gridColumns_.push_back({next, grid.occupiedCells()});
      next += grid.occupiedCells();
    }
  }

  const std::vector<Block>& gridColumns() const { return gridColumns_; }
  Index columns() const override { return gridColumns_.back().end(); }

  Matrix apply(const ConstMatrixRef& rows, const Matrix& weights,
               const Execution& execution) const override {
    Matrix scores = Matrix::Zero(rows.rows(), weights.cols());
    execution.forEachBlock({rows.rows(), kBlockRows}, [&](Block block, int) {
      std::vector<std::int32_t> cells(block.size);
      for (std::size_t g = 0; g < grids_.size(); ++g) {
        execution.checkStop();
        grids_[g].locate(rowsOf(rows, block), cells.data());
        for (Index output = 0; output < weights.cols(); ++output) {
          const double* ofGrid = &weights(gridColumns_[g].begin, output);
          double* sums = &scores(block.begin, output);
          for (Index i = 0; i < block.size; ++i) {
            if (cells[i] != RandomGrid::kEmpty) sums[i] += ofGrid[cells[i]];
          }
        }
      }
    });
    return scores / std::sqrt(static_cast<double>(grids_.size()));
  }

  Matrix innerProducts(const ConstMatrixRef& rows, const Execution& execution) const override {
    CellMatrix cells(rows.rows(), grids_.size());
    execution.quiet().forEach(cells.cols(),
                              [&](Index g, int) { grids_[g].locate(rows, cells.col(g).data()); });
    // Two rows in unoccupied cells share no column.
    const CellMatrix unmatched =
        (cells.array() == RandomGrid::kEmpty).select(cells.array() - 1, cells);
    return sharedCellFractions(cells, unmatched, execution);
  }

 private:
  std::vector<RandomGrid> grids_;
  std::vector<Block> gridColumns_;
};

/// Draws the given grids and puts every row into them.
void fillGrids(const DrawSettings& settings, const ConstMatrixRef& rows, Block which,
               std::vector<RandomGrid>& grids, CellMatrix& cells, const Execution& execution) {
  // Several grids share each pass over the rows.
  const Index gridsPerTask = std::clamp<Index>(which.size / (4L * execution.threads()), 1, 4);
  const Partition blocks{rows.rows(), kBlockRows};
  execution.forEachBlock({which.size, gridsPerTask}, [&](Block task, int) {
    task.begin += which.begin;
    for (Index g = task.begin; g < task.end(); ++g) grids[g] = {settings, g, rows.cols()};
    for (Index b = 0; b < blocks.count(); ++b) {
      execution.checkStop();
      for (Index g = task.begin; g < task.end(); ++g) {
        grids[g].occupy(rowsOf(rows, blocks[b]), &cells(blocks[b].begin, g));
      }
    }
  });
}

/// How many cells are occupied depends on the data, so the first grids stand for the rest.
void requireRoomForCells(std::span<const RandomGrid> first, Index draws) {
  constexpr double kBytesPerCell = 64;  // Its key, its table slots, its weight, a solver's vectors.
  double cells = 0;
  for (const RandomGrid& grid : first) cells += static_cast<double>(grid.occupiedCells());
  cells *= static_cast<double>(draws) / static_cast<double>(first.size());
  const auto shortage =
      memoryShortage("Binning with D = " + formatCount(draws), kBytesPerCell * cells);
  if (shortage) throw SettingsError(*shortage + " Lower D or raise the length scale.");
}

void requireCoverage(const std::vector<RandomGrid>& grids, const ConstMatrixRef& rows,
                     double lengthScale, const Execution& execution) {
  RowVector reach(rows.cols());
  execution.quiet().forEach(rows.cols(),
                            [&](Index m, int) { reach(m) = rows.col(m).cwiseAbs().maxCoeff(); });
  for (const RandomGrid& grid : grids) {
    if (grid.covers(reach)) continue;
    throw SettingsError("length-scale is " + formatNumber(lengthScale) +
                        ", too small to number the cells of inputs as large as " +
                        formatNumber(reach.maxCoeff()) + ". Raise it.");
  }
}

DrawnFeatures draw(const DrawSettings& settings, const ConstMatrixRef& rows,
                   const Execution& execution) {
  std::vector<RandomGrid> grids(settings.draws);
  CellMatrix cells = largeMatrix<std::int32_t>(rows.rows(), settings.draws);
  const Index first = std::min<Index>(settings.draws, 8);
  fillGrids(settings, rows, {0, first}, grids, cells, execution.quiet());
  requireRoomForCells(std::span(grids).first(first), settings.draws);
  fillGrids(settings, rows, {first, settings.draws - first}, grids, cells, execution);
  requireCoverage(grids, rows, settings.kernel.lengthScale, execution);

  const auto map = std::make_shared<BinningMap>(std::move(grids));
  const double rowsPerCell =
      static_cast<double>(cells.size()) / static_cast<double>(map->columns());
  DrawnFeatures drawn{map, std::make_unique<CellDesign>(std::move(cells), map->gridColumns())};
  if (rowsPerCell < 1.1) {
    drawn.warnings.emplace_back("cells are nearly empty: raise ℓ");
  }
  return drawn;
}

double memory(const ProblemSize& size) {
  const double perGrid = sizeof(RandomGrid) + 256 + 24 * size.inputs + 8 * size.outputs;
  return size.draws * (sizeof(std::int32_t) * size.rows + perGrid) +
         sizeof(double) * size.rows * (size.outputs + 5);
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
    .requirement = "grid distribution, as it is not a mixture of hats",
    .supports = [](const Kernel& kernel) { return kernel.pitch != nullptr; },
    .draw = draw,
    .variance = [](double k, double /*kAtDouble*/) { return k * (1 - k); },
    .memory = memory,
};

}  // namespace bochner
