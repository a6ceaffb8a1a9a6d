#include <QDir>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <numbers>

#include "bochner/predictor.h"
#include "core/base/random.h"
#include "core/data/split.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/csv_text.h"
#include "core/io/models/model_export.h"
#include "core/io/models/prediction.h"
#include "core/io/models/prediction_table.h"
#include "core/settings/fields.h"
#include "tests/support/data.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ModelTest : public QObject {
  Q_OBJECT

  static QByteArray table(Index rows, std::uint32_t seed) {
    const Matrix x = randomMatrix(rows, 2, seed);
    QByteArray text = "a,colour,b,kind\n";
    for (Index i = 0; i < rows; ++i) {
      text += QByteArray::number(x(i, 0)) + (i % 3 == 0 ? ",red," : ",blue,") +
              (i == 5 ? "" : QByteArray::number(100 * x(i, 1))) +
              (x(i, 0) < -0.3 ? ",=1+1\n"
               : x(i, 1) < 0  ? ",<b>x\n"
                              : ",\"c,d\"\n");
    }
    return text;
  }

  static Fits trained(const std::string& method, const std::string& target = "kind") {
    Settings settings = Document::opening().settings;
    settings.draws = 20;
    fields::kMethods.set(settings, method);
    if (method == "orthogonal") fields::kKernel.set(settings, "matern32");
    if (method == "neurons") fields::kKernel.set(settings, "relu");
    if (method == "sketch") fields::kKernel.set(settings, "polynomial");
    return train(
        {readData({inMemory(table(90, 1)), inMemory(table(30, 2)), {.target = target}}), settings});
  }

  static std::string fileOf(const std::string& method) {
    const Fits run = trained(method);
    return packModel(savedModelOf(run, run.trained[0]));
  }

  static SavedModel open(const std::string& bytes) {
    return readModel(DataOrigin::memory("m", bytes));
  }

  static QString predicted(const SavedModel& saved, const QByteArray& rows) {
    std::string text;
    writePredictions(saved, readForModel(saved, inMemory(rows), {}, Execution()), {}, Execution(),
                     [&](const std::string& part) { text += part; });
    return toQt(text);
  }

  static QString refusalAfter(const std::function<void(ZipEntries&)>& change) {
    ZipEntries entries =
        unpackZip(DataOrigin::memory("m", fileOf("binning")), "model", Execution());
    change(entries);
    return messageOf<DataError>([&] { open(packZip(entries, true)); });
  }

  static QByteArray contentOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
  }

 private slots:
  void everyMethodScoresTheSameAfterSaving() {
    for (const Method& method : allMethods()) {
      for (const char* target : {"kind", "colour", "a"}) {
        const Fits run = trained(std::string(method.id), target);
        const SavedModel saved = open(packModel(savedModelOf(run, run.trained[0])));
        const Dataset rows = readForModel(saved, inMemory(table(30, 2)), {}, Execution());
        const std::vector<Index> order = shuffledIndices(30, {Purpose::Split, 0, 1});
        Matrix scores;
        predictInBlocks(saved.model, rows, Execution(), [&](const PredictedBlock& block) {
          scores = block.predicted.scores(order, Eigen::all);
        });
        VERIFY_BELOW(largestDifference(scores, testScores(run, method)), 1e-9);
      }
    }
  }

  void columnsAreMatchedByNameOrElseByPosition() {
    const SavedModel saved = open(fileOf("fourier"));
    const QString expected = predicted(saved, "a,colour,b,kind\n0.5,red,20,x\n-0.9,blue,,\n");
    QCOMPARE(expected.count('\n'), 3);
    QCOMPARE(predicted(saved, "note,b,colour,a\nhello,20,red,0.5\nthere,,blue,-0.9\n"), expected);
    QCOMPARE(predicted(saved, "0.5,red,20\n-0.9,blue,\n"), expected);
    QCOMPARE(predicted(saved, "0.5,red,20,c\n-0.9,blue,,c\n"), expected);
    VERIFY_CONTAINS(messageOf<DataError>([&] { predicted(saved, "a,colour\n1,red\n2,red\n"); }),
                    "“b”");
    VERIFY_CONTAINS(messageOf<DataError>([&] { predicted(saved, "1,2\n3,4\n"); }), "2 columns");
  }

  void aLoneColumnIsNotCutAtSpacesOrDecimalCommas() {
    ImportReport training;
    readData({inMemory("my x;y\n1,5;2\n2,25;4\n")}, training, Execution());
    for (const char* rows : {"my x\n0,5\n7,25\n", "0,5\n7,25\n"})
      QCOMPARE(valuesOf(readInputs(inMemory(rows), {}, training, Execution()).inputs.at(0)),
               "0.5 7.25");
  }

  void aNewCategoryIsCounted() {
    const SavedModel saved = open(fileOf("exact"));
    VERIFY_CONTAINS(
        notesOf(readForModel(saved, inMemory("a,colour,b\n0,green,1\n1,pink,1\n1,red,1\n"), {},
                             Execution())),
        "zeros 2 values");
  }

  void labelsStayText() {
    const SavedModel saved = open(fileOf("exact"));
    const QByteArray rows = "a,colour,b\n-0.9,red,1\n0.8,red,80\n";
    VERIFY_CONTAINS(predicted(saved, rows), "\n\"c,d\",");
    VERIFY_CONTAINS(predicted(saved, rows), "\n'=1+1,");
    QVERIFY(!toQt(exportPython(saved)).contains("<b>x"));
  }

  void aCutOrAlteredFileIsRefusedOrUnchanged() {
    const std::string whole = fileOf("fourier");
    for (std::size_t at = 0; at < whole.size(); at += 13) {
      QVERIFY(!messageOf<DataError>([&] { open(whole.substr(0, at)); }).isEmpty());
      std::string altered = whole;
      altered[at] ^= 0x10;
      std::string again = whole;
      messageOf<DataError>([&] { again = packModel(open(altered)); });
      QVERIFY(again == whole);
    }
  }

  void faultsAreNamed() {
    const auto edit = [](const char* key, const QJsonValue& value) {
      return [=](ZipEntries& entries) {
        QJsonObject manifest = QJsonDocument::fromJson(entries["manifest.json"].c_str()).object();
        manifest[key] = value;
        entries["manifest.json"] = QJsonDocument(manifest).toJson().toStdString();
      };
    };
    VERIFY_CONTAINS(refusalAfter(edit("version", qint64{kModelBundle.version + 1})),
                    "newer Bochner");
    VERIFY_CONTAINS(refusalAfter(edit("format", "bochner-workspace")), "but a workspace");
    VERIFY_CONTAINS(refusalAfter(edit("target", 3)), "target should be an object");
    VERIFY_CONTAINS(refusalAfter([](ZipEntries& entries) { entries.erase("keys.npy"); }),
                    "“keys.npy” is missing");
    VERIFY_CONTAINS(
        refusalAfter([](ZipEntries& entries) { entries["weights.npy"] = entries["shifts.npy"]; }),
        "weights has the wrong size");
    VERIFY_CONTAINS(messageOf<DataError>([] { open("a,b\n1,2\n"); }), "not a Bochner model");
  }

  /// The expected scores were computed from these files by NumPy.
  void filesOfEveryVersionStillPredict() {
    const QFileInfoList files = QDir(FIXTURES "saved").entryInfoList({"*.bochner-model"});
    QCOMPARE_GE(files.size(), 5);
    for (const QFileInfo& file : files) {
      const SavedModel saved = readModel(DataOrigin::file(file.filePath().toStdString()));
      const Dataset expected =
          read(contentOf(file.path() + '/' + file.baseName() + ".csv"), {.noTarget = true});
      predictInBlocks(
          saved.model,
          readForModel(saved, DataOrigin::file(FIXTURES "saved/rows.csv"), {}, Execution()),
          Execution(), [&](const PredictedBlock& block) {
            const Matrix& scores = block.predicted.scores;
            QCOMPARE(scores.rows(), expected.rows());
            VERIFY_BELOW(largestDifference(
                             scores, Matrix::NullaryExpr(scores.rows(), scores.cols(),
                                                         [&](Index i, Index j) {
                                                           return expected.inputs.at(j).values[i];
                                                         })),
                         1e-9);
          });
    }
  }

  void theLibraryTrainsSavesAndLoads() {
    const std::vector<double> rows{0, 1, 2, 3};
    const std::vector<double> targets{5, 7, 4, 9};
    const QTemporaryDir folder;
    const std::string path = folder.filePath("m.bochner-model").toStdString();
    Predictor::regression(rows, targets, {.method = "exact", .lengthScale = 0.5, .lambda = 1e-9})
        .save(path);
    const Predictor loaded = Predictor::load(path);
    VERIFY_BELOW(largestDifference(Vector::Map(loaded.predict(rows).data(), 4),
                                   Vector::Map(targets.data(), 4)),
                 1e-6);
    VERIFY_CONTAINS(
        messageOf<std::runtime_error>([&] { loaded.predict(std::vector<double>{INFINITY}); }),
        "out of range");
  }

  void probabilitiesAndTheThresholdAreSaved() {
    for (const char* target : {"kind", "colour"}) {
      Settings settings = trained("fourier").settings;
      settings.judging = {.probabilities = true, .threshold = 0.3};
      const Fits run = train({trained("fourier", target).source, settings});
      const Predictions again = open(packModel(savedModelOf(run, run.trained[0])))
                                    .model.predict(run.data->test.inputs, Execution());
      VERIFY_BELOW(largestDifference(again.probabilities, run.trained[0].fit->test.probabilities),
                   1e-12);
      QCOMPARE(again.values, run.trained[0].fit->test.values);
    }
  }

  void everyRidgeKeepsItsUncertainty() {
    for (const Method& method : allMethods()) {
      if (!method.takesLambda()) continue;
      const Fits run = trained(std::string(method.id), "a");
      MethodFit result = run.trained[0];
      result.posterior = posteriorOf(run.keyOf(method), Execution());
      const SavedModel saved = open(packModel(savedModelOf(run, result)));
      const Matrix rows = run.data->test.inputs.dense();
      VERIFY_BELOW(largestDifference(deviationsOf(saved.posterior, saved.model.map, Execution())(
                                         rows, Execution()),
                                     deviationsOf(result.posterior, result.fit->model.map,
                                                  Execution())(rows, Execution())),
                   1e-7);
    }
  }

  void theRegionHoldsEveryTrainingRowButNoHole() {
    const Vector angles = std::numbers::pi * randomMatrix(30'000, 1, 1);
    Matrix ring(angles.size(), 2);
    ring << angles.array().cos(), angles.array().sin();
    ring.bottomRows(1) *= 1.5;
    const TrainingRegion region = TrainingRegion::around(ring, Execution());
    QVERIFY(!region.excludes(ring, Execution()).any());
    QVERIFY(!region.excludes(1.1 * ring.topRows(100), Execution()).any());
    QVERIFY(region.excludes(Matrix{{0, 0}, {3, 0}}, Execution()).all());
  }

  /// NumPy computed these from the files too.
  void filesOfVersionThreeKeepTheirProbabilitiesAndDeviations() {
    const auto firstRow = [](const char* name, const PredictionColumns& columns) {
      const SavedModel saved = readModel(DataOrigin::file(std::string(FIXTURES "saved/") + name));
      QString text;
      writePredictions(
          saved, readForModel(saved, DataOrigin::file(FIXTURES "saved/rows.csv"), {}, Execution()),
          columns, Execution(), [&](const std::string& part) { text += toQt(part); });
      return text.section('\n', 1, 1).split(',');
    };
    const QStringList calibrated =
        firstRow("version-3-calibrated.bochner-model", {.probabilities = true});
    QCOMPARE(calibrated.at(0), "yes");
    VERIFY_NEAR(calibrated.at(3).toDouble(), 0.3071131465735048, 1e-9);
    VERIFY_NEAR(
        firstRow("version-3-uncertain.bochner-model", {.deviations = true}).at(1).toDouble(),
        1.2280800595931085, 1e-9);
  }

  void aSumKeepsItsScoresAndItsUncertainty() {
    for (const auto& [method, kernel] :
         {std::pair("fourier", "gaussian + linear(amplitude=0.3) + periodic(period=2, decay=3)"),
          {"binning", "hat(amplitude=2) + laplacian(length-scale=9)"},
          {"sketch", "polynomial(degree=3) + polynomial(amplitude=2)"},
          {"neurons", "relu(amplitude=2) + linear"},
          {"quasi", "linear"},
          {"exact", "relu + wave(length-scale=2, amplitude=0.1)"}}) {
      Settings settings;
      settings.draws = 60;
      fields::kMethods.set(settings, method);
      fields::kKernel.set(settings, kernel);
      const Fits run = train({readData({inMemory(table(90, 1)), {}, {.target = "a"}}), settings});
      MethodFit result = run.trained[0];
      result.posterior = posteriorOf(run.keyOf(*result.method), Execution());
      const SavedModel saved = open(packModel(savedModelOf(run, result)));
      const Matrix rows = run.data->test.inputs.dense();
      VERIFY_BELOW(
          largestDifference(saved.model.scores(rows, Execution()), result.fit->test.scores), 1e-9);
      VERIFY_BELOW(largestDifference(deviationsOf(saved.posterior, saved.model.map, Execution())(
                                         rows, Execution()),
                                     deviationsOf(result.posterior, result.fit->model.map,
                                                  Execution())(rows, Execution())),
                   1e-9);
    }
  }
};

BOCHNER_SUITE(ModelTest)

}  // namespace bochner::test

#include "model_test.moc"
