#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class InspectTest : public QObject {
  Q_OBJECT

  const QString file_ = writeFile(
      "people.csv", "id;town;age;grade\n7;Oslo;31;1\n8;Bern;?;2\n9;Oslo;45;\n4;Riga;28;2\n");

 private slots:
  void jsonSaysHowTheFileIsRead() {
    const Outputs outputs = bochner({"inspect", file_, "--json"});
    QCOMPARE(outputs.status, 0);
    const QJsonObject expected{{"rows", 3},
                               {"inputs", 4},
                               {"task", "classification"},
                               {"target", "grade"},
                               {"classes", QJsonArray{"1", "2"}},
                               {"separator", ";"},
                               {"header", true}};
    for (const QString& key : expected.keys()) QCOMPARE(outputs.json()[key], expected[key]);
    QCOMPARE(outputs.json()["columns"][0]["role"], "ignored");
    VERIFY_CONTAINS(outputs.err, "1 row without a target");
    VERIFY_CONTAINS(bochner({"inspect", file_}).out, "id: ignored (an id)");
  }

  void flagsChangeTheReading() {
    const auto inspect = [&](const QString& flags) {
      return bochner(QStringList{"inspect", file_, "--json"} + flags.split(' '));
    };
    QCOMPARE(inspect("--target town").json()["classes"], (QJsonArray{"Bern", "Oslo", "Riga"}));
    QCOMPARE(inspect("--target 3 --task regression").json()["task"], "regression");
    QCOMPARE(inspect("--ignore town --numeric id").json()["inputs"], 2);
    QCOMPARE(inspect("--categorical age,2").json()["inputs"], 6);
    QCOMPARE(inspect("--target none").json()["rows"], 4);
    QVERIFY(inspect("--target none").json()["task"].isNull());
    QCOMPARE(
        inspect("--separator ; --header yes --encoding ISO-8859-1 --decimal comma").json()["rows"],
        3);
    for (const char* flags :
         {"--target height", "--ignore 9", "--header maybe", "--separator ab", "--encoding none"}) {
      QCOMPARE(inspect(flags).status, 2);
    }
    QCOMPARE(inspect("--separator tab").status, 1);
    QCOMPARE(bochner({"train", file_, "--target", "none"}).status, 2);
  }

  void builtinSetsCanBeInspectedAndTrained() {
    QCOMPARE(bochner({"inspect", "builtin:moons", "--points", "50", "--json"}).json()["rows"], 50);
    VERIFY_CONTAINS(bochner({"inspect", "builtin:iris"}).out, "Fisher");
    VERIFY_BELOW(
        bochner({"train", "builtin:iris", "--json"}).json()["results"][1]["test_error"].toDouble(1),
        0.11);
  }
};

BOCHNER_SUITE(InspectTest)

}  // namespace bochner::test

#include "inspect_test.moc"
