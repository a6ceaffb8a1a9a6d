#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class UnlabelledCommandTest : public QObject {
  Q_OBJECT

  const QString file_ = writeFile("two.csv", "a,b,c\n9,9,q\n0,0,\n0,1,p\n9,8,\n1,0,\n8,8,\n");

 private slots:
  void everyRowIsKeptInItsPlace() {
    for (const char* method : {"fourier", "binning", "nystroem", "exact"}) {
      QCOMPARE(bochner({"cluster", file_, "--clusters", "2", "--method", method}).out,
               "cluster\n1\n2\n2\n1\n2\n1\n");
      const QStringList lines =
          bochner({"embed", file_, "--components", "3", "--method", method}).out.split('\n');
      QCOMPARE(lines.size(), 8);
      QCOMPARE(lines[0], "component_1,component_2,component_3");
      const auto first = [&](int line) { return lines[line].section(',', 0, 0).toDouble(); };
      QVERIFY(first(1) * first(4) > 0 && first(1) * first(2) < 0);
    }
    QCOMPARE(bochner({"cluster", writeFile("one.csv", "1\n9\n2\n"), "--target", "none"}).out,
             "cluster\n1\n2\n1\n");
    QCOMPARE(bochner({"cluster", writeFile("blank.csv", "a,b\n1,\n9,\n2,\n")}).out,
             "cluster\n1\n2\n1\n");
  }

  void whatCannotBeDoneIsRefused() {
    for (const QStringList& flags :
         {QStringList{"--clusters", "7"}, {"--clusters", "0"}, {"--method", "svm"}}) {
      const Outputs outputs = bochner(QStringList{"cluster", file_} + flags);
      QCOMPARE(outputs.status, 2);
      QVERIFY(outputs.out.isEmpty() && !outputs.err.isEmpty());
    }
  }

  void blankLabelsTrainOnlyWhenAskedTo() {
    QCOMPARE(bochner({"train", file_, "--json"}).json()["data"]["train_rows"], 2);
    const QJsonValue run = bochner({"train", file_, "--semi-supervised", "--json"}).json();
    QCOMPARE(run["data"]["train_rows"], 6);
    QCOMPARE(run["data"]["labelled_rows"], 2);
    QCOMPARE(run["settings"]["smoothness"], 1);
  }

  void lessonsAreListed() {
    QCOMPARE(bochner({"lessons"}).out.count('\n'), 21);
    const Outputs unknown = bochner({"--lesson", "nothing"});
    QCOMPARE(unknown.status, 2);
    VERIFY_CONTAINS(unknown.err, "square-root");
  }
};

BOCHNER_SUITE(UnlabelledCommandTest)

}  // namespace bochner::test

#include "unlabelled_command_test.moc"
