#include <QJsonArray>
#include <numeric>

#include "core/analyses/fits.h"
#include "core/analyses/unsupervised_fit.h"
#include "core/base/stopwatch.h"
#include "core/explain/input_explanation.h"
#include "core/features/wave_map.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/data_file.h"
#include "core/kernels/kernel_table.h"
#include "core/linalg/blas.h"
#include "core/linalg/rounded_gram.h"
#include "core/linalg/simd.h"
#include "core/linalg/wave_pass.h"
#include "core/processes/kernel_fit.h"
#include "core/settings/fields.h"
#include "core/settings/kernel_text.h"
#include "core/settings/learning_mode.h"
#include "core/training/fit.h"
#include "tests/bench/measurements.h"

namespace bochner::bench {
namespace {

template <class Work>
double bestGigaflops(double operations, const Work& work) {
  double best = 0;
  for (int repeat = 0; repeat < 5; ++repeat) {
    const Stopwatch stopwatch;
    work();
    best = std::max(best, operations / stopwatch.seconds() / 1e9);
  }
  return best;
}

/// A large square product on every core at once.
template <class Real>
double gemmRate(const Execution& execution) {
  constexpr Index kSide = 1920;
  const MatrixOf<Real> a = MatrixOf<Real>::Random(kSide, kSide);
  std::vector<MatrixOf<Real>> products(execution.threads(), a);
  return bestGigaflops(2.0 * kSide * kSide * kSide * execution.threads(), [&] {
    execution.forEach(execution.threads(),
                      [&](Index i, int) { blas::multiply(blas::Product::ABt, a, a, products[i]); });
  });
}

double gramRate(const Execution& execution) {
  constexpr Index kRows = 50 * kGramBlockRows;
  constexpr Index kColumns = 1000;
  const Matrix targets = Matrix::Ones(kRows, 1);
  const auto constant = [](Block, RefOf<float> out) { out.setConstant(0.03F); };
  return bestGigaflops(1.0 * kRows * kColumns * (kColumns + 1),
                       [&] { accumulateRounded(constant, kColumns, targets, execution); });
}

}  // namespace

QJsonObject blasRates(const QStringList& /*none*/) {
  const Execution execution;
  return {{"kernels", toQt(blas::kernelName())},  {"simd", toQt(simd::targets().at(0).name)},
          {"threads", execution.threads()},       {"sgemm", gemmRate<float>(execution)},
          {"dgemm", gemmRate<double>(execution)}, {"gram", gramRate(execution)}};
}

QJsonObject components(const QStringList& dataFile) {
  Document document{
      readData({DataOrigin::file(dataFile.at(0).toStdString()), {}, {.noTarget = true}}), {}};
  document.settings.draws = 512;
  document.settings.unlabelled.components = 5;
  const Setup run = Stages().prepare(document, Execution(), RowUse::EveryRow);
  const UnsupervisedKey key =
      unsupervisedKey(run, *run.settings.methods[0], LearningMode::Components);
  double seconds = INFINITY;
  for (int repeat = 0; repeat < 5; ++repeat) {
    const Stopwatch stopwatch;
    fitUnsupervised(key, Execution());
    seconds = std::min(seconds, stopwatch.seconds());
  }
  return {{"seconds", seconds}, {"length", run.settings.lengthScale.value()}};
}

QJsonObject fusedPass(const QStringList& dataFile) {
  const Execution execution;
  const Setup run =
      Stages().prepare({readData({DataOrigin::file(dataFile.at(0).toStdString())}), {}}, execution);
  const DenseRows rows = run.data->train.inputs.dense();
  constexpr Index kDraws = 2048;
  const WavePass pass(rows,
                      drawWaves({{kGaussian, 1.5}, kDraws}, rows.cols(), execution).frequencies, {},
                      1, execution);
  const Matrix v = Matrix::Random(2 * kDraws, 1);
  const double operations =
      static_cast<double>(rows.rows() * kDraws) * WavePass::operationsPerWave(rows);
  return {{"gigaflops", bestGigaflops(operations, [&] { pass.normalProduct(v, {}, execution); })}};
}

QJsonObject importance(const QStringList& dataFile) {
  Document document{readData({DataOrigin::file(toPath(dataFile.at(0)))}), {}};
  document.settings.methods.resize(1);
  double best = INFINITY;
  QJsonArray means;
  for (int repeat = 0; repeat < 4; ++repeat) {
    Stages stages;
    train(document, stages);
    const Stopwatch stopwatch;
    const InputExplanation found = rankInputs({{document}}, stages, Execution());
    best = std::min(best, stopwatch.seconds());
    const Importances& importances = *found.leadingImportances();
    if (importances.rows != found.data->test.rows())
      throw Error("Only some test rows were shuffled.");
    for (Index column = means.size(); column < importances.rises.rows(); ++column)
      means.append(importances.mean(column));
  }
  return {{"seconds", best}, {"importances", means}};
}

QJsonObject evidenceFit(const QStringList& dataKernelLambda) {
  const DataSource source = readData({DataOrigin::file(dataKernelLambda.at(0).toStdString())});
  const Examples rows =
      prepare(*source.dataset(), nullptr, {.testFraction = 0, .scaling = &kNoScaling}, Execution())
          .train;
  const FittedKernel start{parseKernel(dataKernelLambda.at(1).toStdString()),
                           dataKernelLambda.at(2).toDouble()};
  const Stopwatch stopwatch;
  const FittedKernel fitted = climbEvidence(
      start, {}, rows.inputs.dense(), rows.targets.array() - rows.targets.mean(), 100, Execution());
  return {{"seconds", stopwatch.seconds()}, {"log_evidence", fitted.evidence.logarithm()}};
}

QJsonObject load(const QStringList& dataFile) {
  const Stopwatch stopwatch;
  const DataSource source = readData({DataOrigin::file(dataFile.at(0).toStdString())});
  return {{"seconds", stopwatch.seconds()}, {"rows", qint64{source.dataset()->rows()}}};
}

QJsonObject exactRidge(const QStringList& trainTestLengthLambda) {
  const QStringList& arguments = trainTestLengthLambda;
  const Execution execution;
  const auto file = [&](int i) { return DataOrigin::file(arguments.at(i).toStdString()); };
  Document document{readData({file(0), file(1)}), {}};
  document.settings.methods = {&exactMethod()};
  document.settings.lengthScale = arguments.at(2).toDouble();
  document.settings.lambda = arguments.at(3).toDouble();
  const Fits run = train(document);

  const Fit& fit = *run.trained[0].fit;
  std::vector<Index> inFileOrder(document.source.testDataset->rows());
  std::iota(inFileOrder.begin(), inFileOrder.end(), 0);
  const Vector scores = fit.model.scores(
      fit.model.schema->encoder.encode(*document.source.testDataset, inFileOrder, execution),
      execution);
  QJsonArray array;
  for (const double score : scores) array.append(score);
  return {{"seconds", fit.seconds.train()}, {"scores", array}};
}

}  // namespace bochner::bench
