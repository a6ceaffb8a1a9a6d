#include "tests/support/data.h"

#include <QFile>
#include <QTemporaryDir>

#include "core/base/random.h"
#include "core/data/dataset.h"
#include "core/data/generators.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/validation.h"

namespace bochner::test {

Matrix randomMatrix(Index rows, Index columns, std::uint32_t seed) {
  RandomStream random(Purpose::Probe, seed, 1);
  return Matrix::NullaryExpr(rows, columns, [&] { return 2 * random.uniform() - 1; });
}

double largestDifference(const Matrix& a, const Matrix& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) return INFINITY;
  return (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

Matrix mirrored(const Matrix& lower) {
  return lower.selfadjointView<Eigen::Lower>();
}

Matrix featuresOf(const FeatureMap& map, const Matrix& rows) {
  return map.apply(rows, Matrix::Identity(map.columns(), map.columns()), Execution());
}

DataSource sourceOf(const Matrix& inputs, const Vector& targets) {
  Dataset data{"test data"};
  for (Index j = 0; j < inputs.cols(); ++j) {
    data.inputs.push_back({"x" + std::to_string(j + 1)});
    for (const double value : inputs.col(j)) data.inputs.back().values.append(value);
  }
  data.target.name = "y";
  for (const double value : targets) data.target.values.append(value);
  return {LoadedRows{std::make_shared<Dataset>(std::move(data))}};
}

Vector smoothTarget(const Matrix& inputs) {
  return (2 * inputs.rowwise().sum().array()).sin() + 0.5 * inputs.col(0).array();
}

Settings everyRidge() {
  Settings settings;
  settings.kernel = kLaplacian;
  for (const Method& method : allMethods())
    settings.setUses(method, method.takesLambda() && !kernelProblem(method, kLaplacian));
  return settings;
}

Document smallDocument(const char* generator) {
  Document document{{findGenerator(generator)}, everyRidge()};
  document.settings.generated.points = 120;
  document.settings.draws = 32;
  return document;
}

const KernelShape& shapeOf(std::string_view id) {
  const KernelShape* shape = findKernelShape(id);
  if (shape == nullptr) qFatal("There is no kernel %s", std::string(id).c_str());
  return *shape;
}

Setup setupOf(const Document& document, RowUse rowUse) {
  return Stages().prepare(document, Execution(), rowUse);
}

Matrix testScores(const Fits& run, const Method& method) {
  return run.find(method)->fit->model.scores(run.data->test.inputs, Execution());
}

QString writeFile(const QString& name, const QByteArray& content) {
  static const QTemporaryDir folder;
  QFile file(folder.filePath(name));
  if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size()) {
    qFatal("Cannot write %s", qPrintable(name));
  }
  return file.fileName();
}

}  // namespace bochner::test
