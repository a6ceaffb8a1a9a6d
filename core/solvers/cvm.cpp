#include <cmath>
#include <map>

#include "core/features/kernel_map.h"
#include "core/model/pairwise.h"
#include "core/solvers/core_set.h"
#include "core/solvers/margin_problem.h"

namespace bochner {
namespace {

/// The furthest of 59 random rows is among the furthest 5%, 19 times in 20.
constexpr Index kSampleSize = 59;

/// One ball: two classes, or a regression.
class Ball {
 public:
  Ball(const MarginProblem& problem, const Rows& rows, Bounds bounds, const Execution& execution)
      : problem_(problem),
        rows_(rows),
        bounds_(std::move(bounds)),
        execution_(execution),
        inCore_(rows.rows()) {}

  /// False if it did not converge.
  bool grow() {
    constexpr int kMostRounds = 2000;
    const Index count = rows_.rows();
    // One clean sample may be luck, so it ends only when every row in turn has been found inside.
    for (Index clean = 0, rounds = 0; clean < count;) {
      // Several samples share each solve, so that the core set grows by a quarter at a time.
      const Index samples = std::max<Index>(std::ssize(core) / 4, 2);
      const Index sampleSize = std::clamp<Index>(count / samples, 1, kSampleSize);
      const Index looked = std::min(samples * sampleSize, count);
      if (!addFurthest({looked, sampleSize})) {
        clean += looked;
        continue;
      }
      clean = 0;
      if (!solve() || ++rounds == kMostRounds) return false;
      execution_.report(-std::expm1(-static_cast<double>(rounds) / (2 * std::log(count))));
    }
    return true;
  }

  std::vector<Index> core;
  Vector weights;

 private:
  /// Rows are in random order, so the next ones are a sample. False if none lies outside.
  bool addFurthest(Partition samples) {
    std::vector<Index> rows(samples.total);
    for (Index& row : rows) row = next_++ % rows_.rows();
    const KernelMap map(problem_.kernel, picked(rows_, core));
    const Vector scores =
        map.apply(picked(rows_, rows), weights, execution_.quiet()).array() + weights.sum();
    Vector distances = Bounds{bounds_.low(rows), bounds_.high(rows)}.shortfall(scores).cwiseAbs();
    for (Index i = 0; i < samples.total; ++i) {
      if (inCore_[rows[i]]) distances(i) = 0;
    }
    const Index before = std::ssize(core);
    for (Index s = 0; s < samples.count(); ++s) {
      Index furthest = 0;
      if (rowsOf(distances, samples[s]).maxCoeff(&furthest) > kCvmTolerance)
        core.push_back(rows[samples[s].begin + furthest]);
    }
    weights.conservativeResizeLike(Vector::Zero(std::ssize(core)));
    return std::ssize(core) > before;
  }

  /// Rows that end with no weight leave the core set.
  bool solve() {
    const bool solved =
        solveCoreSet(problem_.kernel, picked(rows_, core), {bounds_.low(core), bounds_.high(core)},
                     problem_.cost, kCvmTolerance / 2, weights, execution_.quiet());
    Index kept = 0;
    for (Index i = 0; i < weights.size(); ++i) {
      inCore_[core[i]] = weights(i) != 0;
      if (weights(i) == 0) continue;
      core[kept] = core[i];
      weights(kept++) = weights(i);
    }
    core.resize(kept);
    weights.conservativeResize(kept);
    return solved;
  }

  const MarginProblem& problem_;
  Rows rows_;
  Bounds bounds_;
  const Execution& execution_;
  std::vector<bool> inCore_;
  Index next_ = 0;
};

/// Gathers the balls' weights by row.
class Gatherer {
 public:
  explicit Gatherer(const MarginProblem& problem)
      : problem_(problem),
        expansion_{.offsets = pairwise::absentClassDecisions(problem.targets, problem.classes)} {}

  /// The ball of the classes a < b, or of a regression if both are 0.
  void addBall(Index a, Index b, const std::vector<Index>& rows, Bounds bounds,
               const Execution& execution) {
    Ball ball(problem_,
              std::ssize(rows) < problem_.rows.rows() ? picked(problem_.rows, rows) : problem_.rows,
              std::move(bounds), execution);
    expansion_.converged &= ball.grow();
    expansion_.offsets(a < b ? pairwise::column(a, b, problem_.classes) : 0) = ball.weights.sum();
    for (Index i = 0; i < ball.weights.size(); ++i) {
      const Index row = rows[ball.core[i]];
      const Index other = problem_.targets(row) == static_cast<double>(a) ? b : a;
      weights_[row].emplace_back(other, ball.weights(i));
    }
  }

  Expansion finish() {
    expansion_.weights.setZero(std::ssize(weights_), std::max<Index>(problem_.classes, 1));
    for (const auto& [row, entries] : weights_) {
      for (const auto& [column, weight] : entries)
        expansion_.weights(std::ssize(expansion_.support), column) = weight;
      expansion_.support.push_back(row);
    }
    return std::move(expansion_);
  }

 private:
  const MarginProblem& problem_;
  Expansion expansion_;
  std::map<Index, std::vector<std::pair<Index, double>>> weights_;
};

}  // namespace

Expansion solveCvm(const MarginProblem& problem, const Execution& execution) {
  const Index classes = problem.classes;
  std::vector<std::vector<Index>> rowsOfClass(std::max<Index>(classes, 1));
  for (Index i = 0; i < problem.targets.size(); ++i)
    rowsOfClass[classes == 0 ? 0 : static_cast<Index>(problem.targets(i))].push_back(i);

  Gatherer gatherer(problem);
  if (classes == 0) {
    gatherer.addBall(
        0, 0, rowsOfClass[0],
        {problem.targets.array() - problem.epsilon, problem.targets.array() + problem.epsilon},
        execution);
  }
  for (Index a = 0; a < classes; ++a) {
    for (Index b = a + 1; b < classes; ++b) {
      if (rowsOfClass[a].empty() || rowsOfClass[b].empty()) continue;
      std::vector<Index> rows;
      std::merge(rowsOfClass[a].begin(), rowsOfClass[a].end(), rowsOfClass[b].begin(),
                 rowsOfClass[b].end(), std::back_inserter(rows));
      const Eigen::ArrayX<bool> second = problem.targets(rows).array() == static_cast<double>(b);
      const Vector unbounded = Vector::Constant(second.size(), INFINITY);
      const Index column = pairwise::column(a, b, classes);
      gatherer.addBall(a, b, rows, {second.select(1, -unbounded), second.select(unbounded, -1)},
                       classes > 2 ? execution.quiet() : execution);
      execution.report(static_cast<double>(column + 1) /
                       static_cast<double>(pairwise::columns(classes)));
    }
  }
  return gatherer.finish();
}

}  // namespace bochner
