#include <QDir>
#include <QTemporaryDir>

#include "core/io/workspaces/student_work.h"
#include "tests/cli/command.h"
#include "tests/support/suite.h"

namespace bochner::test {

class MarkTest : public QObject {
  Q_OBJECT

  std::optional<QTemporaryDir> folder_;

  void put(const QString& name, const std::string& content) {
    QFile file(folder_->filePath(name));
    QVERIFY(QFileInfo(file).dir().mkpath(".") && file.open(QIODevice::WriteOnly));
    file.write(QByteArray::fromStdString(content));
  }

  Outputs mark() {
    return bochner({"mark", folder_->filePath("lab.bochner-lesson"), folder_->path()});
  }

  static QString rowsOf(const Outputs& outputs) { return outputs.out.section('\n', 1); }

 private slots:
  void init() {
    folder_.emplace();
    put("lab.bochner-lesson",
        R"({"format": "bochner-lesson", "version": 2, "title": "Lab", "steps": [
      {"title": "Waves", "choices": ["Yes", "No"], "right": 1, "answer": {}},
      {"title": "Bins", "choices": ["Yes", "No"], "right": 2, "answer": {}}]})");
  }

  void aStepThatWasSkippedScoresNothing() {
    put("ann.json", packWork({"Lab", "Ann", {{"Waves", {"Yes"}}}}));
    put("ann.PDF", "%PDF");
    const Outputs outputs = mark();
    QCOMPARE(rowsOf(outputs), "ann.json,Ann,1,2,Yes,1,,0,0,\n");
    QCOMPARE(outputs.err, "");
  }

  void aStepWithAnotherTitleIsNamedAndNotScored() {
    put("bo.json", packWork({"Lab", "Bo", {{"Waves", {"Yes"}}, {"Binning", {"No"}}}}));
    const Outputs outputs = mark();
    VERIFY_CONTAINS(outputs.err, R"(bo.json: Your copy has no step "Binning".)");
    QCOMPARE(rowsOf(outputs),
             R"(bo.json,Bo,,2,Yes,1,,,0,"Your copy has no step ""Binning"". The answer: ""No"".")"
             "\n");
  }

  void aRewordedChoiceAndAnUnaskedAnswerAreNamed() {
    put("cy.json", packWork({"Lab", "Cy", {{"Waves", {"Yes!"}}, {"Bins", {"No", "Because"}}}}));
    const Outputs outputs = mark();
    VERIFY_CONTAINS(outputs.err, R"(cy.json: Your copy's step "Waves" has no choice "Yes!".)");
    VERIFY_CONTAINS(outputs.err, R"("Bins" asks for no written answer)");
    VERIFY_CONTAINS(rowsOf(outputs), "cy.json,Cy,,2,Yes!,,No,1,0,");
    VERIFY_CONTAINS(rowsOf(outputs), "Because");
  }

  void filesWithoutTheJsonAreNamed() {
    put("di/work.pdf", "%PDF");
    put("ed.zip", "PK");
    const Outputs none = mark();
    QCOMPARE(none.status, 1);
    VERIFY_CONTAINS(
        none.err,
        "di/work.pdf: The PDF holds no answers that can be marked and has no JSON file beside it.");
    VERIFY_CONTAINS(none.err, "ed.zip is not");

    put("ann/work.json", packWork({"Lab", "Ann"}));
    VERIFY_CONTAINS(mark().out,
                    "\ndi/work.pdf,,,,,,,,,The PDF holds no answers that can be marked and has no "
                    "JSON file beside it.\n");
  }
};

BOCHNER_SUITE(MarkTest)

}  // namespace bochner::test

#include "mark_test.moc"
