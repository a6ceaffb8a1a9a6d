#include <QImage>
#include <QRegularExpression>
#include <QTemporaryDir>

#include "core/io/tables/data_file.h"
#include "core/io/workspaces/lesson_file.h"
#include "core/io/workspaces/workspace_file.h"
#include "tests/cli/command.h"
#include "tests/support/aliases.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

/// No subcommand replaces a file that it reads.
class InputsKeptTest : public QObject {
  Q_OBJECT

  /// The arguments end with the flag that names the output.
  struct Writer {
    QStringList arguments;
    QString ending;
  };

  static inline const QByteArray kTable = "x,y\n0,1.5\n1,2\n2,0.5\n3,-1\n4,2.5\n5,0\n6,1\n7,3\n";

  static std::vector<Writer> writersOfData(const QStringList& data) {
    return {{QStringList{"train"} + data + QStringList{"--save-model"}, ".csv"},
            {QStringList{"tune"} + data + QStringList{"--save-model"}, ".bochner"},
            {QStringList{"plot", "maps"} + data + QStringList{"-o"}, ".csv"},
            {QStringList{"plot", "maps"} + data + QStringList{"-o"}, ".png"},
            {QStringList{"report"} + data + QStringList{"-o"}, ".pdf"}};
  }

  /// Nothing on standard output shows that no work was done.
  static void verifyRefused(const Writer& writer, const QString& input,
                            const QString& standardInput = {}) {
    const QByteArray before = bytesIn(input);
    for (const QString& alias : aliasesOf(input, writer.ending)) {
      const Outputs outputs = bochner(writer.arguments + QStringList{alias}, {}, standardInput);
      VERIFY_CONTAINS(outputs.err, "Cannot write " + alias);
      VERIFY_CONTAINS(outputs.err, "would be lost");
      QCOMPARE(outputs.status, 2);
      QCOMPARE(outputs.out, "");
      QVERIFY(bytesIn(input) == before && bytesIn(alias) == before);
    }
  }

 private slots:
  void dataTestFilesAndPictures() {
    const QString data = writeFile("a.csv", kTable);
    const QString test = writeFile("t.csv", kTable);
    const QString picture = writeFile("p.png", {});
    QImage image(8, 8, QImage::Format_Grayscale8);
    image.fill(Qt::gray);
    QVERIFY(image.save(picture));
    for (const Writer& writer : writersOfData({data})) verifyRefused(writer, data);
    for (const Writer& writer : writersOfData({data, "--test", test})) verifyRefused(writer, test);
    for (const Writer& writer : writersOfData({picture})) verifyRefused(writer, picture);
    for (const Writer& writer : writersOfData({"-"})) verifyRefused(writer, data, data);
  }

  void aWorkspaceAndTheDataThatItRefersTo() {
    const QString data = writeFile("large.csv", kTable + "8,1" + QByteArray(2'100'000, ' ') + '\n');
    WorkspaceContents contents;
    contents.document.source = readData({DataOrigin::file(toPath(data))});
    const QString workspace =
        writeFile("w.bochner", QByteArray::fromStdString(packWorkspace(contents, toPath(data))));
    for (const Writer& writer : writersOfData({workspace})) {
      verifyRefused(writer, workspace);
      verifyRefused(writer, data);
    }
  }

  void aModelALessonAndThePapersData() {
    const QString model =
        writeFile("m.py", bytesIn(FIXTURES "saved/version-1-fourier.bochner-model"));
    verifyRefused({{"export", model, "-o"}, ".py"}, model);
    const QString lesson =
        writeFile("l.bochner-lesson", QByteArray::fromStdString(*lessonNamed("1").bytes));
    verifyRefused({{"lessons", "--student-copy", lesson, "-o"}, ".bochner-lesson"}, lesson);
    const QString forest = writeFile("covtype.data", kTable);
    verifyRefused({{"reproduce", QFileInfo(forest).path(), "-o"}, ".csv"}, forest);
  }

  void everySubcommandThatWritesIsTestedAbove() {
    QStringList writers;
    const QRegularExpression listed(R"(^  (\w+)  )", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : listed.globalMatch(bochner({"--help"}).out)) {
      const QString help = bochner({match.captured(1), "--help"}).out;
      if (help.contains("--output <") || help.contains("--save-model <"))
        writers << match.captured(1);
    }
    writers.sort();
    QCOMPARE(writers.join(' '), "export lessons plot report reproduce train tune");
  }

  void anEqualCopyOfAnInputIsReplaced() {
    const QString copy = writeFile("copy.csv", kTable);
    QCOMPARE(bochner({"plot", "maps", writeFile("a.csv", kTable), "-o", copy}).status, 0);
    QVERIFY(bytesIn(copy) != kTable);
  }
};

BOCHNER_SUITE(InputsKeptTest)

}  // namespace bochner::test

#include "inputs_kept_test.moc"
