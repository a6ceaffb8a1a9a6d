#include "core/io/files/csv_text.h"

#include <QRegularExpression>

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

/// It starts with =; or with +, - or @, and then calls a function, refers to a cell, a sheet or a
/// program, or does arithmetic. Neither an exponent's sign nor a phone number's dash is arithmetic.
bool isFormula(std::string_view text) {
  static const QRegularExpression phone(R"(^\+\d[\d ().-]{7,}$)");
  static const QRegularExpression formula(
      R"re(^=.|^[-+@].*([A-Za-z][\w.]*\s*\(|[|!=].|\b[A-Z]{1,3}\$?\d+\b|\d\s*[-/]\s*[\d(]|)re"
      R"re([\w)"]\s*([*^&]|(?<!\d[eE])\+)\s*[\w("]))re",
      QRegularExpression::DotMatchesEverythingOption);
  return text.find_first_of("=+-@") == 0 && !parseNumber(text) &&
         formula.match(toQt(text)).hasMatch() && !phone.match(toQt(text)).hasMatch();
}

}  // namespace

std::string csvField(std::string_view text) {
  std::string field = (isFormula(trimmed(text)) ? "'" : "") + std::string(text);
  if (field.find_first_of(",\"\r\n") == std::string::npos) return field;
  return '"' + toQt(field).replace('"', "\"\"").toStdString() + '"';
}

}  // namespace bochner
