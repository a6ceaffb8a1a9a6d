#pragma once

#include <QDate>
#include <QStringList>

#include "tests/support/workbooks.h"

/// One table, written as each format writes it.
namespace bochner::test {

struct TableCell {
  /// A number's style is a position among those of xlsxWith().
  enum class Type {
    Text,
    Number = 10,
    Date = 1,
    Percentage = 2,
    DateAndTime = 3,
    Time = 4,
    Dressed
  };

  QString text;  ///< As CSV has it.
  Type type = Type::Text;
  double value = 0;  ///< A number; or days, since 30 December 1899 for a date.
};

using TableCells = QList<QList<TableCell>>;

inline QByteArray asCsv(const TableCells& rows) {
  QString csv;
  for (const QList<TableCell>& row : rows) {
    QStringList fields;
    for (const TableCell& cell : row) {
      const bool quoted =
          cell.text.contains(',') || cell.text.contains('"') || cell.text.contains('\n');
      fields << (quoted ? '"' + QString(cell.text).replace('"', "\"\"") + '"' : cell.text);
    }
    csv += fields.join(',') + '\n';
  }
  return csv.toUtf8();
}

inline QByteArray asXlsx(const TableCells& rows) {
  QString xml = "<worksheet><sheetData>";
  for (const QList<TableCell>& row : rows) {
    xml += "<row>";
    for (const TableCell& cell : row) {
      const int style = cell.type == TableCell::Type::Number ? 0 : static_cast<int>(cell.type);
      xml += cell.type == TableCell::Type::Text
                 ? "<c t=\"inlineStr\"><is><t>" + cell.text.toHtmlEscaped() + "</t></is></c>"
                 : QString::asprintf("<c s=\"%d\"><v>%.17g</v></c>", style, cell.value);
    }
    xml += "</row>";
  }
  return QByteArray::fromStdString(
      xlsxWith({{"Data", (xml + "</sheetData></worksheet>").toStdString()}}));
}

inline QString odsValueOf(const TableCell& cell) {
  using Type = TableCell::Type;
  const auto milliseconds = static_cast<qint64>(std::round(86'400'000 * cell.value));
  switch (cell.type) {
    case Type::Text:
      return R"(office:value-type="string")";
    case Type::Date:
    case Type::DateAndTime:
      return R"(office:value-type="date" office:date-value=")" +
             QDateTime::fromString("1899-12-30T00:00:00Z", Qt::ISODate)
                 .addMSecs(milliseconds)
                 .toString("yyyy-MM-ddTHH:mm:ss.zzz") +
             '"';
    case Type::Time:
      return QString::asprintf(R"(office:value-type="time" office:time-value="PT%.3fS")",
                               static_cast<double>(milliseconds) / 1000);
    default:
      return QString::asprintf(R"(office:value-type="%s" office:value="%.17g")",
                               cell.type == Type::Percentage ? "percentage"
                               : cell.type == Type::Dressed  ? "currency"
                                                             : "float",
                               cell.value);
  }
}

inline QByteArray asOds(const TableCells& rows) {
  QString xml = "<office:document-content><table:table table:name=\"Data\">";
  for (const QList<TableCell>& row : rows) {
    xml += "<table:table-row>";
    for (const TableCell& cell : row) {
      const QString shown = cell.type == TableCell::Type::Text ? cell.text : "7";
      xml += "<table:table-cell " + odsValueOf(cell) + "><text:p>" +
             shown.toHtmlEscaped().replace(' ', "<text:s/>").replace('\n', "</text:p><text:p>") +
             "</text:p></table:table-cell>";
    }
    xml += "</table:table-row>";
  }
  return QByteArray::fromStdString(
      odsWith((xml + "</table:table></office:document-content>").toStdString()));
}

}  // namespace bochner::test
