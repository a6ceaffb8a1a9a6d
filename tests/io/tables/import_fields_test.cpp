#include "core/io/tables/import_fields.h"

#include "core/io/cells/import_options.h"
#include "core/io/reports/flag_wording.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ImportFieldsTest : public QObject {
  Q_OBJECT

 private slots:

  void everyOptionSurvivesItsFlag() {
    const ImportOptions given{
        .encoding = "windows-1252",
        .separator = ';',
        .header = false,
        .decimalMark = DecimalMark::Comma,
        .target = "y",
        .roles = {
            {"a", ColumnRole::Ignored}, {"b", ColumnRole::Category}, {"c", ColumnRole::Number}}};
    ImportOptions copy;
    for (const ImportField& field : importFields()) field.set(copy, field.get(given, {}));
    QVERIFY(copy.encoding == given.encoding && copy.separator == given.separator &&
            copy.header == given.header && copy.decimalMark == given.decimalMark &&
            copy.target == given.target && copy.roles == given.roles);
  }

  void aMessageNamesItsSettingOnlyOnTheCommandLine() {
    const Message message =
        "Choose another separator" + pointingAt("separator") + ", not (--this).";
    QCOMPARE(message.text(), "Choose another separator, not (--this).");
    QCOMPARE(withFlags("No. " + message),
             "No. Choose another separator (--separator), not (--this).");
  }
};

BOCHNER_SUITE(ImportFieldsTest)

}  // namespace bochner::test

#include "import_fields_test.moc"
