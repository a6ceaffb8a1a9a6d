#include <QRandomGenerator>

#include "tests/cli/command.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"
#include "tests/support/table_files.h"

namespace bochner::test {

class UnchangedCellsTest : public QObject {
  Q_OBJECT

  using Type = TableCell::Type;

  /// RFC 4180, with nothing trimmed.
  static QList<QStringList> recordsOf(const QString& csv) {
    QList<QStringList> records{{""}};
    bool quoted = false;
    for (qsizetype i = 0; i < csv.size(); ++i) {
      if (csv[i] == '"' && !(quoted && csv[i + 1] == '"')) {
        quoted = !quoted;
      } else if (!quoted && csv[i] == ',') {
        records.back() << "";
      } else if (!quoted && csv[i] == '\n') {
        records << QStringList{""};
      } else {
        records.back().back() += csv[csv[i] == '"' ? ++i : i];
      }
    }
    records.removeLast();
    return records;
  }

  /// Each # is a random digit.
  static QString filledIn(QString pattern, QRandomGenerator& random) {
    for (QChar& letter : pattern) letter = letter == '#' ? QChar('0' + random.bounded(10)) : letter;
    return pattern;
  }

  static TableCell number(double value, Type type = Type::Number) {
    return {QString::number(value, 'g', QLocale::FloatingPointShortest), type, value};
  }

  static TableCells awkwardTable(QRandomGenerator& random) {
    const QStringList codes =
        QString(
            "####E0#|#.#0|#.#|+44########|00###|1###################|-0|.#|#.|#e#|#.##E-0#|#,#0|"
            "1,###|0x1F|NA|N/A|nan|-|TRUE|true|+ve|-ve|@home|+1 (555) "
            "###|0#/0#/20##|#:0#|##%|$#.#0|"
            "(##)| A#|B# |a\"b|two\nlines|é#|e\u0301|inf|1e999|0.1################|Total|")
            .split('|');
    const QStringList numbers =
        QString("#.#0|+#.#|#.###e+00|#.#E-0#|-.##|#|#.000|0.0000#|0.################1").split('|');
    const auto anyOf = [&](const QStringList& patterns) {
      return TableCell{filledIn(patterns[random.bounded(patterns.size())], random)};
    };
    TableCells rows{{{"name"}, {"code"}, {"spelled"}, {"x"}, {"y"}}};
    for (int i = 0; i < 150; ++i) {
      rows.push_back({anyOf(codes), anyOf(codes), anyOf(numbers), number(random.bounded(999) / 8.0),
                      number(random.bounded(999) / 4.0)});
    }
    rows.back()[0].text = QStringList{"Max", "Min", "Mean", "SD"}[random.bounded(4)];
    return rows;
  }

  /// Numbers under any format, dates, times of day and flags.
  static TableCells formattedTable(QRandomGenerator& random) {
    TableCells rows{{{"a"}, {"day"}, {"moment"}, {"time"}, {"flag"}, {"kind"}, {"y"}}};
    const auto anyNumber = [&] {
      constexpr std::array kFormats{Type::Number, Type::Percentage, Type::Dressed};
      return number(random.bounded(2000) / 1000.0, kFormats.at(random.bounded(3)));
    };
    for (int i = 0; i < 60; ++i) {
      const int day = random.bounded(61, 50'000);
      const int milliseconds = random.bounded(86'400'000);
      const QString date = QDate(1899, 12, 30).addDays(day).toString(Qt::ISODate);
      const QString time = QTime(0, 0).addMSecs(milliseconds).toString(Qt::ISODateWithMs);
      const int kind = random.bounded(4);
      rows.push_back({anyNumber(),
                      {date, Type::Date, static_cast<double>(day)},
                      {date + ' ' + time, Type::DateAndTime, day + milliseconds / 86'400e3},
                      {time, Type::Time, milliseconds / 86'400e3},
                      {i % 3 == 0 ? "TRUE" : "FALSE"},
                      kind < 2 ? number(kind) : TableCell{kind == 2 ? "some" : "many"},
                      anyNumber()});
    }
    return rows;
  }

  static QStringList filesOf(const TableCells& rows) {
    return {writeFile("table.csv", asCsv(rows)), writeFile("table.xlsx", asXlsx(rows)),
            writeFile("table.ods", asOds(rows))};
  }

  static void compareLastColumns(const Outputs& outputs, const TableCells& rows) {
    QVERIFY2(outputs.status == 0, qPrintable(outputs.err));
    const QList<QStringList> records = recordsOf(outputs.out);
    QCOMPARE(records.size(), rows.size());
    for (qsizetype i = 0; i < rows.size(); ++i) {
      QStringList written;
      for (const TableCell& cell : rows[i]) written << cell.text;
      QCOMPARE(records[i].last(written.size()), written);
    }
  }

 private slots:
  void everyCellComesOutAsItWentIn() {
    const QString model = writeFile("awkward.bochner-model", "");
    for (quint32 seed = 0; seed < 3; ++seed) {
      QRandomGenerator random(seed);
      const TableCells rows = awkwardTable(random);
      for (const QString& file : filesOf(rows)) {
        const QStringList flags{file,       "--method", "fourier",       "-D",  "8",
                                "--ignore", "name",     "--categorical", "code"};
        compareLastColumns(bochner(QStringList{"rows"} + flags), rows);
        QCOMPARE(bochner(QStringList{"train", "--save-model", model} + flags).status, 0);
        compareLastColumns(bochner({"predict", model, file, "--keep", "all"}), rows);
      }
    }
  }

  void oneTableGivesOneModelInEveryFormat() {
    const QString model = writeFile("formats.bochner-model", "");
    QRandomGenerator random(7);
    const QStringList files = filesOf(formattedTable(random));
    QList<QStringList> expected;
    for (const QString& training : files) {
      const Outputs trained = bochner({"train", training, "--json", "--save-model", model});
      QCOMPARE(trained.json()["data"]["inputs"].toInt(), 4 + 2 + 4);
      for (const QString& rows : files) {
        const QList<QStringList> predicted = recordsOf(bochner({"predict", model, rows}).out);
        if (expected.isEmpty()) expected = predicted;
        QCOMPARE(predicted.size(), 61);
        for (qsizetype i = 1; i < predicted.size(); ++i)
          VERIFY_NEAR(predicted[i][0].toDouble(), expected[i][0].toDouble(), 1e-6);
      }
    }
  }

  void everyCsvGuardsFormulasAndNothingElse() {
    const QStringList formulas{"=1+1", "@SUM(A1)", "+1+1", "-2+3+cmd|' /C calc'!A0", "+A1", "-1/2"};
    const QStringList labels =
        formulas + QStringList{"+ve", "-ve", "+++", "@home", "-5%", "+1-555-0100"};
    TableCells rows{{{"x"}, {"y"}}};
    for (int i = 0; i < 120; ++i) rows.push_back({number(i % 12 + i / 1200.0), {labels[i % 12]}});
    const QString file = writeFile("labels.csv", asCsv(rows));
    const QString model = writeFile("labels.bochner-model", "");
    const QStringList flags{file, "--method", "exact", "--length-scale", "0.05"};
    QCOMPARE(bochner(QStringList{"train", "--save-model", model} + flags).status, 0);
    const QList<QStringList> listed = recordsOf(bochner(QStringList{"rows"} + flags).out);
    const QList<QStringList> predicted = recordsOf(bochner({"predict", model, file}).out);
    for (int i = 0; i < labels.size(); ++i) {
      const QString expected = (formulas.contains(labels[i]) ? "'" : "") + labels[i];
      QCOMPARE(listed.at(i + 1).last(), expected);
      QCOMPARE(predicted.at(i + 1).first(), expected);
    }
    VERIFY_CONTAINS(bochner({"sweep", file, "--vary", "positive==1+1,+ve"}).out, "\n'=1+1,");
  }
};

BOCHNER_SUITE(UnchangedCellsTest)

}  // namespace bochner::test

#include "unchanged_cells_test.moc"
