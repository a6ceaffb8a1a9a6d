#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "tests/cli/command.h"
#include "tests/support/suite.h"

namespace bochner::test {

class PrintedCommandTest : public QObject {
  Q_OBJECT

  static QString outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    process.waitForFinished(-1);
    return process.readAllStandardOutput();
  }

 private slots:
  void theReportsCommandRunsWhenCopied_data() {
    QTest::addColumn<QString>("folder");
    QTest::addColumn<QString>("target");
    QTest::addColumn<int>("inputs");
    QTest::newRow("plain") << "data"
                           << "y" << 2;
    QTest::newRow("long path") << QString("field-office-").repeated(15) << "y" << 2;
    QTest::newRow("spaces") << QString("my  own data ").repeated(12) << "it's the  cost $k" << 2;
    QTest::newRow("alphabets") << "données/данные/数据"
                               << "λ שלום" << 2;
    QTest::newRow("longer than a page") << "data"
                                        << "y" << 60;
  }

  void theReportsCommandRunsWhenCopied() {
    if (QStandardPaths::findExecutable("pdftotext").isEmpty()) QSKIP("This needs pdftotext.");
    QFETCH(QString, folder);
    QFETCH(QString, target);
    QFETCH(int, inputs);
    const QTemporaryDir root;
    QFile data(root.filePath(folder + "/a.csv"));
    QVERIFY(QDir(root.path()).mkpath(folder) && data.open(QIODevice::WriteOnly));
    QStringList arguments{data.fileName(), "--target", target,     "--method", "fourier", "-D", "8",
                          "--seed",        "3",        "--lambda", "0.25"};
    QString text = target;
    for (int j = 0; j < inputs; ++j) {
      const QString name = QString(j < 2 ? 1 : 100, 'x') + QString::number(j);
      text += ',' + name;
      if (j >= 2) arguments << "--ignore" << name;
    }
    for (int i = 0; i < 30; ++i) {
      text += '\n' + QString::number(std::sin(i));
      for (int j = 0; j < inputs; ++j) text += ',' + QString::number(std::cos(i * (j + 2)));
    }
    data.write(text.toUtf8());
    data.close();
    const QString pdf = root.filePath("report.pdf");
    QCOMPARE(bochner(QStringList{"report", "-o", pdf} + arguments).status, 0);
    const QJsonValue expected = bochner(QStringList{"train", "--json"} + arguments).json();
    QVERIFY(expected["results"][0]["test_error"].isDouble());

    for (const QStringList& options : {QStringList(), QStringList{"-layout"}}) {
      const QString command = QRegularExpression(R"(bochner train (.*\\\n)*.*)")
                                  .match(outputOf("pdftotext", options + QStringList{pdf, "-"}))
                                  .captured();
      const QString script = R"(bochner() { "$BOCHNER" "$@" --json; }; )" + command;
      const QJsonValue run = Outputs{0, outputOf("bash", {"-c", script}), {}}.json();
      QVERIFY2(run["settings"] == expected["settings"], qPrintable(command));
      QCOMPARE(run["results"][0]["test_error"], expected["results"][0]["test_error"]);
    }
  }
};

BOCHNER_SUITE(PrintedCommandTest)

}  // namespace bochner::test

#include "posix_printed_command_test.moc"
