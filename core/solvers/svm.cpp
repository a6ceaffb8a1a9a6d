#include <atomic>
#include <cmath>
#include <cstdio>
#include <numeric>

#include <libsvm/svm.h>

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/kernels/kernel_table.h"
#include "core/model/pairwise.h"
#include "core/platform/memory.h"
#include "core/platform/stoppable_work.h"
#include "core/solvers/margin_problem.h"

namespace bochner {
namespace {

constexpr svm_node kEndOfRow{-1, 0};

/// The rows as LIBSVM takes them, sorted by class: it numbers classes as it meets them.
class Nodes {
 public:
  Nodes(const MarginProblem& problem, const Execution& execution)
      : order(problem.rows.rows()), rows(order.size()) {
    std::iota(order.begin(), order.end(), 0);
    if (problem.classes > 0) {
      std::stable_sort(order.begin(), order.end(),
                       [&](Index a, Index b) { return problem.targets(a) < problem.targets(b); });
    }
    targets = problem.targets(order);
    if (svmNeedsKernelMatrix(problem.kernel)) {
      listKernelValues(problem, execution);
    } else if (problem.rows.isSparse()) {
      listEntries(problem.rows);
    } else {
      listInputs(problem.rows.dense(), execution);
    }
  }

  std::vector<Index> order;
  std::vector<svm_node*> rows;
  Vector targets;

 private:
  void allocate(Index nodesPerRow) {
    storage_ = std::make_unique_for_overwrite<svm_node[]>(nodesPerRow * rows.size());
    platform::adviseHugePages(storage_.get(), sizeof(svm_node) * nodesPerRow * rows.size());
  }

  void listInputs(const ConstMatrixRef& inputs, const Execution& execution) {
    allocate(inputs.cols() + 1);
    svm_node* next = storage_.get();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      execution.checkStop();
      rows[i] = next;
      for (int m = 0; m < inputs.cols(); ++m) {
        if (const double value = inputs(order[i], m); value != 0) *next++ = {m + 1, value};
      }
      *next++ = kEndOfRow;
    }
  }

  /// The Gaussian kernel does not change if the background is taken from every row.
  void listEntries(const Rows& inputs) {
    allocate(nearestWhole(inputs.valuesPerRow()) + 2);
    svm_node* next = storage_.get();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i] = next;
      const SparseRow row = inputs.entries(order[i]);
      for (std::size_t k = 0; k < row.inputs.size(); ++k)
        *next++ = {row.inputs[k] + 1, row.differences[k]};
      *next++ = kEndOfRow;
    }
  }

  /// Each row is its own number from 1, then its kernel value with every row.
  void listKernelValues(const MarginProblem& problem, const Execution& execution) {
    const Index count = std::ssize(rows);
    allocate(count + 2);
    const OwnedRows sorted = picked(problem.rows, order);
    execution.forEachBlock({count, 16}, [&](Block block, int) {
      const Matrix values = problem.kernel(sorted, sorted.block(block));
      for (Index i = block.begin; i < block.end(); ++i) {
        svm_node* next = rows[i] = &storage_[i * (count + 2)];
        *next++ = {0, static_cast<double>(i + 1)};
        for (int j = 0; j < count; ++j) *next++ = {j + 1, values(j, i - block.begin)};
        *next = kEndOfRow;
      }
    });
  }

  std::unique_ptr<svm_node[]> storage_;
};

/// What LIBSVM's messages tell of its progress, and whether anyone still listens.
struct Status {
  std::atomic<Index> thousandsOfSteps;
  std::atomic<bool> gaveUp;
  std::atomic<bool> overran;
  std::atomic<bool> abandoned;
};

/// LIBSVM's callback takes no context.
thread_local const std::function<void(const char*)>* listener = nullptr;

/// A host program's own calls of LIBSVM print as they do by default.
void passOn(const char* message) {
  listener != nullptr ? (*listener)(message) : void(std::fputs(message, stdout));
}

void takeNote(const char* message, Status& status) {
  constexpr int kStepsAtWhichItGivesUp = 10'000'000;
  if (std::string_view(message) == ".") ++status.thousandsOfSteps;
  if (int steps = 0; std::sscanf(message, " optimization finished, #iter = %d", &steps) == 1 &&
                     steps >= kStepsAtWhichItGivesUp) {
    status.gaveUp = true;
  }
}

using SvmModel = std::unique_ptr<svm_model, void (*)(svm_model*)>;

/// If `hear` throws, the solver's work arrays leak: some tens of bytes a row.
SvmModel trainLibsvm(const svm_problem& problem, const svm_parameter& parameters,
                     const std::function<void(const char*)>& hear) {
  listener = &hear;
  const std::shared_ptr<void> forget(nullptr, [](void*) { listener = nullptr; });
  svm_set_print_string_function(passOn);
  return {svm_train(&problem, &parameters),
          [](svm_model* model) { svm_free_and_destroy_model(&model); }};
}

svm_parameter parametersOf(const MarginProblem& problem) {
  svm_parameter parameters{};
  parameters.svm_type = problem.classes > 0 ? C_SVC : EPSILON_SVR;
  parameters.kernel_type = svmNeedsKernelMatrix(problem.kernel) ? PRECOMPUTED : RBF;
  if (parameters.kernel_type == RBF)
    parameters.gamma = kGaussian.gamma(problem.kernel.terms()[0].lengthScale);
  parameters.cache_size = kSvmCacheBytes / (1 << 20);
  parameters.eps = 1e-3;
  parameters.C = problem.cost;
  parameters.p = problem.epsilon;
  parameters.shrinking = 1;
  return parameters;
}

/// A row's weight against each other class, in that class's column; for regression, in column 0.
/// LIBSVM's decisions are Σ coefficient·k − ρ, and positive for the first class of a pair.
void copyModel(const svm_model& model, Index classes, const Nodes& nodes, MatrixRef weights,
               Eigen::Ref<RowVector> offsets) {
  const auto rowOf = [&](int support) { return nodes.order[model.sv_indices[support] - 1]; };
  if (classes == 0) {
    for (int s = 0; s < model.l; ++s) weights(rowOf(s), 0) = model.sv_coef[0][s];
    offsets(0) = -model.rho[0];
    return;
  }
  const double* rho = model.rho;
  for (int a = 0, s = 0; a < model.nr_class; ++a) {
    for (int b = a + 1; b < model.nr_class; ++b)
      offsets(pairwise::column(model.label[a], model.label[b], classes)) = *rho++;
    for (const int end = s + model.nSV[a]; s < end; ++s) {
      for (int k = 0; k < model.nr_class - 1; ++k)
        weights(rowOf(s), model.label[k < a ? k : k + 1]) = -model.sv_coef[k][s];
    }
  }
}

Expansion expansionOf(const ConstMatrixRef& weights) {
  Expansion expansion;
  for (Index i = 0; i < weights.rows(); ++i) {
    if (weights.row(i).any()) expansion.support.push_back(i);
  }
  expansion.weights = weights(expansion.support, Eigen::all);
  return expansion;
}

}  // namespace

bool svmNeedsKernelMatrix(const Kernel& kernel) {
  return !kernel.is(kGaussian);
}

Expansion solveSvm(const MarginProblem& problem, const Execution& execution) {
  const auto nodes = std::make_shared<Nodes>(problem, execution.quiet());
  const Index rows = problem.rows.rows();
  const Index others = std::max<Index>(problem.classes, 1);
  const Index pairs = pairwise::columns(problem.classes);
  const std::shared_ptr<void> statusMemory = platform::sharedMemory(sizeof(Status));
  const std::shared_ptr<void> answer =
      platform::sharedMemory(sizeof(double) * (rows * others + pairs));
  auto* status = new (statusMemory.get()) Status{};
  auto weights = Matrix::Map(static_cast<double*>(answer.get()), rows, others);
  auto offsets = RowVector::Map(weights.data() + weights.size(), pairs);
  offsets = pairwise::absentClassDecisions(problem.targets, problem.classes);

  const auto reportProgress = [&] {
    // The number of steps is not known beforehand, but is usually of the order of the rows.
    execution.report(-std::expm1(-4000.0 * static_cast<double>(status->thousandsOfSteps + 1) /
                                 static_cast<double>(rows * std::max<Index>(others - 1, 1))));
    execution.checkStop();
  };
  // LIBSVM reports every thousand steps, or more often if there are fewer rows than that.
  const std::int64_t mostReports =
      wideProduct(problem.mostStepsPerRow, others * std::max<Index>(rows / 1000, 1));
  const char* const overrun =
      "The SVM does not converge with this kernel. Lower C, or choose a larger ℓ for a linear "
      "term.";
  // This may outlive the call, and so owns all that it uses.
  auto train = [nodes, statusMemory, status, answer, weights, offsets, classes = problem.classes,
                mostReports, overrun,
                parameters = parametersOf(problem)](const std::function<void()>& heard) mutable {
    const auto hear = [&](const char* message) {
      takeNote(message, *status);
      if (status->abandoned) throw Cancelled();
      status->overran = mostReports > 0 && status->thousandsOfSteps > mostReports;
      if (status->overran) throw SettingsError(overrun);
      heard();
    };
    const svm_problem given{static_cast<int>(weights.rows()), nodes->targets.data(),
                            nodes->rows.data()};
    copyModel(*trainLibsvm(given, parameters, hear), classes, *nodes, weights, offsets);
  };
  const Stopwatch running;
  const auto wait = [&] {
    execution.pause(std::clamp(running.seconds() / 50, 1e-4, 0.05));
    reportProgress();
  };
  const std::shared_ptr<void> abandon(nullptr, [status](void*) { status->abandoned = true; });
  // LIBSVM can be stopped only every thousand steps, which may be minutes apart. A guest has to
  // wait for that, as it may leave no process or thread behind.
  try {
    if (execution.isGuest()) {
      train(reportProgress);
    } else if (!platform::runStoppably([train]() mutable { train([] {}); }, wait)) {
      if (status->overran) throw SettingsError(overrun);
      throw Error("LIBSVM ended without an answer; memory may have run out.");
    }
  } catch (const std::system_error& error) {
    throw Error("Cannot start LIBSVM: " + error.code().message() + ".");
  }

  Expansion expansion = expansionOf(weights);
  expansion.offsets = offsets;
  expansion.converged = !status->gaveUp;
  return expansion;
}

}  // namespace bochner
