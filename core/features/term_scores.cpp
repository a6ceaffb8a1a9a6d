#include "core/features/term_scores.h"

#include "core/features/grid_map.h"
#include "core/features/kernel_map.h"
#include "core/features/neuron_map.h"
#include "core/features/product_map.h"
#include "core/features/sum_map.h"
#include "core/features/wave_map.h"
#include "core/kernels/kernel_table.h"

namespace bochner {
namespace {

class TermScorer final : public MapVisitor {
 public:
  TermScorer(const Kernel& kernel, const Matrix& points, const Execution& execution)
      : scores(Matrix::Zero(points.rows(), std::ssize(kernel.terms()))),
        points_(points),
        execution_(execution) {
    for (Index t = 0; const KernelTerm& term : kernel.terms())
      (term.shape->isLinear ? linear_ : drawn_).push_back(t++);
  }

  void visit(const WaveMap& map, const Matrix& weights) override { deal(map, weights); }
  void visit(const GridMap& map, const Matrix& weights) override { deal(map, weights); }
  void visit(const NeuronMap& map, const Matrix& weights) override { deal(map, weights); }
  void visit(const ProductMap& map, const Matrix& weights) override { deal(map, weights); }

  void visit(const KernelMap& map, const Matrix& weights) override {
    for (Index t = 0; const KernelTerm& term : map.kernel().terms())
      scores.col(t++) =
          KernelMap(Kernel({term}), map.centres()).apply(points_, weights, execution_);
  }

  void visit(const SumParts& sum, const Matrix& weights) override {
    if (sum.drawn) sum.drawn->accept(*this, sum.onDrawn(weights));
    if (linear_.empty()) return;
    const Vector onInputs = sum.onInputs(weights);
    scores.col(linear_[0]) =
        (points_ * onInputs.head(points_.cols())).array() + onInputs(Eigen::last);
  }

  Matrix scores;

 private:
  void deal(const FeatureMap& map, const Matrix& weights) {
    Matrix dealt = Matrix::Zero(weights.rows(), std::ssize(drawn_));
    for (Index column = 0; const Index draw : drawOfEachColumn(map)) {
      dealt(column, draw % dealt.cols()) = weights(column, 0);
      ++column;
    }
    scores(Eigen::all, drawn_) = map.apply(points_, dealt, execution_);
  }

  const Matrix& points_;
  const Execution& execution_;
  std::vector<Index> drawn_;
  std::vector<Index> linear_;
};

}  // namespace

Matrix termScores(const FeatureMap& map, const Vector& weights, const Kernel& kernel,
                  const Matrix& points, const Execution& execution) {
  TermScorer scorer(kernel, points, execution);
  map.accept(scorer, weights);
  return std::move(scorer.scores);
}

}  // namespace bochner
