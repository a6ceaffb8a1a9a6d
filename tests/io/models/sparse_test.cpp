#include "core/io/models/model_file.h"
#include "core/io/models/prediction.h"
#include "core/settings/fields.h"
#include "core/validation/validator.h"
#include "tests/support/data.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace bochner::test {

class SparseTest : public QObject {
  Q_OBJECT

  /// Mostly zeros, beside a column that is far from 0, one of flags, and one that is always 0.
  static Matrix table() {
    Matrix values = (randomMatrix(90, 300, 1).array() > 0.92)
                        .select((50 * randomMatrix(90, 300, 2)).array().round() / 8, 0);
    values.col(1) = (1e4 + 20 * randomMatrix(90, 1, 3).array()).round();
    values.col(2) = (randomMatrix(90, 1, 4).array() > -0.5).cast<double>();
    values.col(3).setZero();
    values(0, 299) = 1;
    return values;
  }

  static QByteArray textOf(bool libsvm) {
    const Matrix values = table();
    const Vector targets = values.rightCols(200).rowwise().sum() + 0.1 * randomMatrix(90, 1, 5);
    QByteArray text = libsvm ? "" : "label";
    for (Index m = 0; !libsvm && m < values.cols(); ++m)
      text += ",x" + QByteArray::number(qint64{m});
    for (Index i = 0; i < values.rows(); ++i) {
      text += (text.isEmpty() ? "" : "\n") + QByteArray::number(targets(i));
      for (Index m = 0; m < values.cols(); ++m) {
        if (libsvm && values(i, m) == 0) continue;
        text += (libsvm ? ' ' + QByteArray::number(qint64{m + 1}) + ':' : QByteArray(",")) +
                QByteArray::number(values(i, m));
      }
    }
    return text + '\n';
  }

  static Document documentOf(bool libsvm, const char* method = "exact",
                             const char* kernel = "laplacian") {
    Document document{readData({inMemory(textOf(libsvm)), {}, {.target = "label"}}), {}};
    document.settings.draws = 24;
    fields::kMethods.set(document.settings, method);
    fields::kKernel.set(document.settings, kernel);
    return document;
  }

  static std::shared_ptr<const PreparedData> filledIn(const PreparedData& data) {
    const auto dense = std::make_shared<PreparedData>(data);
    for (Examples* part : {&dense->train, &dense->test})
      part->inputs = Matrix(part->inputs.dense());
    return dense;
  }

 private slots:
  void everyScalingLeavesTheZerosOutAndGivesTheDenseValues() {
    Document sparse = documentOf(true);
    Document dense = documentOf(false);
    QVERIFY(sparse.source.dataset()->inputs.at(9).values.list().isSparse());
    for (const Scaling* scaling : kScalings) {
      if (scaling == &kLearnedScaling) continue;  // It transforms rows that are encoded already.
      sparse.settings.data.scaling = dense.settings.data.scaling = scaling;
      const Setup run = setupOf(sparse);
      const Examples& train = run.data->train;
      VERIFY_BELOW(train.inputs.valuesPerRow(), 16);
      VERIFY_BELOW(
          largestDifference(train.inputs.dense(), setupOf(dense).data->train.inputs.dense()),
          1e-11);
      const Matrix given = table()(train.sourceRows, Eigen::all);
      const std::vector<Input>& inputs = run.data->schema->encoder.inputs();
      const auto scaled = [&](Index i, Index m) { return inputs[m].transform.scaled(given(i, m)); };
      VERIFY_BELOW(largestDifference(train.inputs.dense(),
                                     Matrix::NullaryExpr(given.rows(), given.cols(), scaled)),
                   1e-12);
    }
  }

  void everyMethodGivesWhatItGivesOnFilledRows() {
    const std::vector<std::pair<const char*, const char*>> cases{{"fourier", "gaussian"},
                                                                 {"fourier-phase", "laplacian"},
                                                                 {"quasi", "cauchy"},
                                                                 {"orthogonal", "matern32"},
                                                                 {"fourier", "gaussian+linear"},
                                                                 {"neurons", "relu"},
                                                                 {"sketch", "polynomial"},
                                                                 {"binning", "laplacian"},
                                                                 {"nystroem", "matern12"},
                                                                 {"exact", "gaussian"},
                                                                 {"exact", "hat"},
                                                                 {"exact", "cauchy"},
                                                                 {"exact", "relu+periodic"},
                                                                 {"svm", "gaussian"},
                                                                 {"cvm", "laplacian"}};
    for (const auto& [method, kernel] : cases) {
      const Fits run = train(documentOf(true, method, kernel));
      const FitKey key = run.keyOf(*run.trained[0].method);
      FitKey onFilled = key;
      onFilled.features.data = filledIn(*run.data);
      const Fit& fit = *run.trained[0].fit;
      VERIFY_BELOW(
          largestDifference(fit.test.scores, fitFromScratch(onFilled, Execution()).test.scores),
          1e-7);
      if (!key.features.method->takesLambda()) continue;
      const auto validated = [](const FitKey& of) {
        return Validator(of.features.data, planFolds(*of.features.data)).scores(of, Execution());
      };
      VERIFY_BELOW(largestDifference(validated(key), validated(onFilled)), 1e-7);
    }
  }

  void aSavedModelKeepsItsRowsSparseAndPredicts() {
    for (const char* method : {"exact", "nystroem", "fourier"}) {
      Document document = documentOf(true, method);
      document.settings.draws = 50;
      const Fits run = train(document);
      MethodFit result = run.trained[0];
      result.posterior = posteriorOf(run.keyOf(*result.method), Execution());
      const SavedModel saved =
          readModel(DataOrigin::memory("m", packModel(savedModelOf(run, result))));
      if (saved.posterior->isDual()) QVERIFY(saved.posterior->rows == run.data->train.inputs);
      const Examples& test = run.data->test;
      VERIFY_BELOW(largestDifference(deviationsOf(saved.posterior, saved.model.map, Execution())(
                                         test.inputs, Execution()),
                                     deviationsOf(result.posterior, result.fit->model.map,
                                                  Execution())(test.inputs.dense(), Execution())),
                   1e-7);
      Matrix scores;
      predictInBlocks(saved.model, readForModel(saved, inMemory(textOf(true)), {}, Execution()),
                      Execution(), [&](const PredictedBlock& block) {
                        QVERIFY(block.inputs.isSparse());
                        scores = block.predicted.scores;
                      });
      VERIFY_BELOW(largestDifference(scores(test.sourceRows, Eigen::all), result.fit->test.scores),
                   1e-9);
    }
  }

  void damagedSparseCentresAreRefused() {
    const Fits run = train(documentOf(true));
    const ZipEntries whole =
        unpackZip(DataOrigin::memory("m", packModel(savedModelOf(run, run.trained[0]))), "model",
                  Execution());
    for (const char* name : {"centres_counts.npy", "centres_inputs.npy"}) {
      ZipEntries entries = whole;
      entries.at(name).back() = 1;
      VERIFY_CONTAINS(
          messageOf<DataError>([&] { readModel(DataOrigin::memory("m", packZip(entries, true))); }),
          "do not agree");
    }
  }

  void aWideFileKeepsEveryCellInItsPlace() {
    QByteArray text;
    for (int row = -1; row < 30; ++row) {
      for (int j = 0; j < 1200; ++j) {
        text += row < 0  ? "c" + QByteArray::number(j)
                : j == 5 ? QByteArray(row == 7 ? "\"NA\"" : "EU")
                         : QByteArray::number(0.5 + j + 2000 * row, 'f', 1);
        text += j < 1199 ? ',' : '\n';
      }
    }
    const Dataset data = read(text);
    QCOMPARE(data.inputs.at(5).textAt(7), "NA");
    for (Index row = 0; row < 30; ++row) {
      for (const Index j : {0, 1, 64, 65, 1198})
        QCOMPARE(data.inputs.at(j).values[row], 0.5 + static_cast<double>(j + 2000 * row));
    }
  }
};

BOCHNER_SUITE(SparseTest)

}  // namespace bochner::test

#include "sparse_test.moc"
