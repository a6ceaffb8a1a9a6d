#include "core/io/data_file.h"

#include "core/base/errors.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class DataFileTest : public QObject {
  Q_OBJECT

  static Dataset read(const QByteArray& content) {
    return readDataFile(writeFile("data.csv", content).toStdString(), Execution());
  }

  static QString refusalOf(const QByteArray& content) {
    return messageOf<DataError>([&] { read(content); });
  }

 private slots:
  void readsNumbersAndLabels() {
    const Dataset data = read("x,\"y, z\",label\r\n1.5,-2e3,cat\r\n\r\n3, 4,dog\r\n");
    QCOMPARE(data.rows(), 2);
    QCOMPARE(data.inputs.at(1).name, "y, z");
    QCOMPARE(data.inputs[1].values[0], -2000.0);
    QCOMPARE(data.target.categories, (std::vector<std::string>{"cat", "dog"}));
    QCOMPARE(read("1,2,+1\n3,4,-1").targetSpellings.at(1), "+1");
  }

  void namesTheCauseOfAFailure() {
    VERIFY_CONTAINS(refusalOf("x,y\n1,2\n3\n"), "line 3 has 1 field");
    VERIFY_CONTAINS(refusalOf("x,y\n1,2\ninf,3\n"), "line 3 has “inf” in column “x”");
    VERIFY_CONTAINS(refusalOf("x,y\n"), "no rows");
    VERIFY_CONTAINS(messageOf<DataError>([] { readDataFile("/no/such.csv", Execution()); }),
                    "No such file");
  }
};

BOCHNER_SUITE(DataFileTest)

}  // namespace bochner::test

#include "data_file_test.moc"
