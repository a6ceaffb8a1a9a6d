#include "core/features/grid_map.h"

#include <algorithm>
#include <cmath>

#include "core/features/cell_design.h"

namespace bochner {

namespace {

/// The runs of consecutive equal keys.
std::vector<Block> runsOf(const std::vector<std::uint64_t>& keys) {
  std::vector<Block> runs;
  for (Index i = 0; i < std::ssize(keys); ++i) {
    if (i == 0 || keys[i] != keys[i - 1]) runs.push_back({i, 0});
    ++runs.back().size;
  }
  return runs;
}

/// The values that a change really alters, input by input.
class Moves {
 public:
  explicit Moves(const FeatureMap::Change& change) : change_(change), ofInput_(change.inputs.size) {
    for (Index m = 0; m < change.inputs.size; ++m) {
      for (Index i = 0; i < change.after.rows(); ++i) {
        if (change.after(i, m) == change.before(i, m)) continue;
        ofInput_[m].rows.push_back(i);
        ofInput_[m].span.include(change.before(i, m));
        ofInput_[m].span.include(change.after(i, m));
      }
    }
  }

  /// What the change adds to each row's key in this grid. `shifts` is left empty if all are 0.
  void findShifts(const RandomGrid& grid, std::vector<std::uint64_t>& shifts) const {
    shifts.clear();
    for (Index m = 0; m < change_.inputs.size; ++m) {
      const auto part = [&](double value) {
        return grid.partOfKey(change_.inputs.begin + m, value);
      };
      const auto& [rows, span] = ofInput_[m];
      if (rows.empty() || part(span.low) == part(span.high)) continue;
      shifts.resize(change_.chosen.size());
      for (const Index i : rows)
        shifts[i] += part(change_.after(i, m)) - part(change_.before(i, m));
    }
  }

 private:
  struct OfInput {
    std::vector<Index> rows;
    Interval span;
  };

  const FeatureMap::Change& change_;
  std::vector<OfInput> ofInput_;
};

}  // namespace

GridMap::GridMap(std::vector<RandomGrid> grids) : grids_(std::move(grids)) {
  Index next = 0;
  for (const RandomGrid& grid : grids_) {
    gridColumns_.push_back({next, grid.occupiedCells()});
    next += grid.occupiedCells();
  }
}

Matrix GridMap::apply(const Rows& rows, const Matrix& weights, const Execution& execution) const {
  Matrix scores = Matrix::Zero(rows.rows(), weights.cols());
  execution.forEachBlock({rows.rows(), kBlockRows}, [&](Block block, int) {
    const BoxedRows boxed(rows.block(block));
    std::vector<std::int32_t> cells(block.size);
    for (std::size_t g = 0; g < grids_.size(); ++g) {
      execution.checkStop();
      grids_[g].locate(boxed, cells.data());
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

// When no input changes along both axes of the plane, each cell covers a rectangle of the lattice,
// and a point's key is the sum of one part for each axis. So each cell adds ± its weight at just
// the four corners of its rectangle, and running sums along both axes then fill the rectangles in.
Matrix GridMap::applyOnPlane(const Plane& plane, const Matrix& weights,
                             const Execution& execution) const {
  if (!plane.alongInputs()) return FeatureMap::applyOnPlane(plane, weights, execution);
  const Matrix bottomEdge = plane.acrossParts().rowwise() + plane.v(0) * plane.up;
  const Matrix leftEdge = plane.upParts().rowwise() + plane.acrossParts().row(0);
  const BoxedRows bottom(bottomEdge);
  const BoxedRows left(leftEdge);
  const Index width = bottomEdge.rows() + 1;
  Matrix corners = Matrix::Zero(weights.cols(), width * (leftEdge.rows() + 1));
  for (std::size_t g = 0; g < grids_.size(); ++g) {
    execution.checkStop();
    const std::vector<std::uint64_t> across = grids_[g].keysOf(bottom);
    const std::vector<std::uint64_t> up = grids_[g].keysOf(left);
    const std::vector<Block> columns = runsOf(across);
    for (const Block y : runsOf(up)) {
      for (const Block x : columns) {
        const std::int32_t cell = grids_[g].cellOf(across[x.begin] + up[y.begin] - up[0]);
        if (cell == RandomGrid::kEmpty) continue;
        const auto weight = weights.row(gridColumns_[g].begin + cell).transpose();
        corners.col(x.begin + y.begin * width) += weight;
        corners.col(x.end() + y.begin * width) -= weight;
        corners.col(x.begin + y.end() * width) -= weight;
        corners.col(x.end() + y.end() * width) += weight;
      }
    }
  }
  Matrix scores(plane.size(), weights.cols());
  for (Index output = 0; output < weights.cols(); ++output) {
    Vector line = Vector::Zero(width - 1);
    for (Index j = 0; j < leftEdge.rows(); ++j) {
      double sum = 0;
      for (Index i = 0; i + 1 < width; ++i) line(i) += sum += corners(output, i + j * width);
      scores.col(output).segment(j * line.size(), line.size()) =
          line / std::sqrt(static_cast<double>(grids_.size()));
    }
  }
  return scores;
}

// A row's key is a sum over its inputs, so a change replaces only those inputs' parts of it. Most
// grids do not cut a given input at all, and most rows stay in their cells.
FeatureMap::Rescorer GridMap::rescorerOf(const Rows& rows, const Matrix& weights,
                                         const Execution& execution) const {
  const BoxedRows boxed(rows);
  std::vector<std::vector<std::uint64_t>> keys;
  for (const RandomGrid& grid : grids_) {
    execution.checkStop();
    keys.push_back(grid.keysOf(boxed));
  }
  return [this, keys = std::move(keys), plain = apply(rows, weights, execution),
          scaled = Matrix(weights / std::sqrt(grids_.size()))](const Change& change) {
    Matrix scores = plain(change.chosen, Eigen::all);
    if (change.inputs.size == 0) return scores;
    const Moves moves(change);
    std::vector<std::uint64_t> shifts;
    for (std::size_t g = 0; g < grids_.size(); ++g) {
      const auto add = [&](Index i, std::uint64_t key, double sign) {
        if (const std::int32_t cell = grids_[g].cellOf(key); cell != RandomGrid::kEmpty)
          scores.row(i) += sign * scaled.row(gridColumns_[g].begin + cell);
      };
      moves.findShifts(grids_[g], shifts);
      for (Index i = 0; i < std::ssize(shifts); ++i) {
        if (shifts[i] == 0) continue;
        add(i, keys[g][change.chosen[i]], -1);
        add(i, keys[g][change.chosen[i]] + shifts[i], 1);
      }
    }
    return scores;
  };
}

/// At worst, finding a row's cell again takes about as long as hashing ten inputs does.
double GridMap::rescoringCostShare(double /*changed*/) const {
  return std::min(1.0, 10 / static_cast<double>(grids_[0].lattice().offsets.size()));
}

Matrix GridMap::innerProducts(const Rows& rows, const Execution& execution) const {
  const BoxedRows boxed(rows);
  CellMatrix cells(rows.rows(), grids_.size());
  execution.quiet().forEach(cells.cols(),
                            [&](Index g, int) { grids_[g].locate(boxed, cells.col(g).data()); });
  // Two rows in unoccupied cells share no column, so one side's kEmpty is changed to stop them from
  // matching.
  const CellMatrix unmatched =
      (cells.array() == RandomGrid::kEmpty).select(cells.array() - 1, cells);
  return sharedCellFractions(cells, unmatched, execution);
}

}  // namespace bochner
