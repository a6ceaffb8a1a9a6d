#include "core/platform/shell.h"

#include <QProcess>
#include <QStandardPaths>

#include "core/base/text.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class ShellTest : public QObject {
  Q_OBJECT

  using Shell = platform::Shell;

  static std::vector<std::string> awkwardWords() {
    std::vector<std::string> words{
        "cost $k",     "$(echo no)", "${x}",      "`echo no`", "it's",      "say \"so\"",
        "“a” „b ‘c’",  "a;b|c&d",    "%PATH% 5%", "a,b",       "@a",        "*",
        "#1",          "{a,b}",      "a  b ",     "",          "tab\there", "two\nlines",
        "back\\slash", "-1.5",       "-a.b",      "-a:b",      "1e-06",     "007",
        "1kb",         "=ls",        "é数😀",      "--flag",    "a!b",       std::string(200, '7')};
    words.push_back(join(words, " "));
    return words;
  }

  /// Has a real shell pass the words to printf, from one line and from printed lines.
  static void verifyWordsArrive(Shell shell, const QString& program, const QStringList& options,
                                std::vector<std::string> words) {
    const QByteArray expected = QByteArray::fromStdString("[" + join(words, "][") + "]");
    words.insert(words.begin(), {"printf", "[%s]"});
    const std::vector<std::string> printed = platform::printedCommand(words, 40, shell);
    for (const std::string& line : printed) QCOMPARE_LE(line.size(), 40U);
    for (const std::string& command : {platform::commandLine(words, shell), join(printed, "\n")}) {
      QProcess process;
      process.start(program, options + QStringList{writeFile("command.ps1",
                                                             QByteArray::fromStdString(command))});
      QVERIFY(process.waitForFinished(-1));
      QCOMPARE(process.readAllStandardError(), "");
      QCOMPARE(process.readAllStandardOutput(), expected);
    }
  }

  static bool canRun(const QString& program) {
    return platform::nativeShell() == Shell::Posix &&
           !QStandardPaths::findExecutable(program).isEmpty();
  }

 private slots:
  void powerShellExpandsNothing() {
    const auto typed = [](const char* word) {
      return toQt(platform::quotedForShell(word, Shell::PowerShell));
    };
    QCOMPARE(typed("C:/data/a.csv"), "C:/data/a.csv");
    QCOMPARE(typed("a,b"), "\"a,b\"");
    QCOMPARE(typed("cost $k"), "\"cost `$k\"");
    QCOMPARE(typed("$(calc)"), "\"`$(calc)\"");
    QCOMPARE(typed("a`n"), "\"a``n\"");
    QCOMPARE(typed("5\" “nail”"), "\"5\"\" `“nail`”\"");
    QCOMPARE(typed("%PATH%"), "\"%PATH`%\"");
    QCOMPARE(typed("a\nb"), "\"a$([char]10)b\"");
    QCOMPARE(typed("-a.b"), "\"-a.b\"");
  }

  void printedLinesBreakBetweenFlags() {
    const std::vector<std::string> words{"bochner", "train",  "a.csv", "--target",
                                         "y",       "--seed", "1"};
    QCOMPARE(toQt(join(platform::printedCommand(words, 31, Shell::Posix), "\n")),
             "bochner train a.csv \\\n--target y --seed 1");
    QCOMPARE(toQt(join(platform::printedCommand(words, 31, Shell::PowerShell), "\n")),
             "bochner train a.csv `\n--target y --seed 1");
  }

  void bashPassesEveryWordOn() {
    if (!canRun("bash")) QSKIP("This needs bash.");
    std::vector<std::string> words = awkwardWords();
    words.emplace_back("caf\xe9.csv");
    verifyWordsArrive(Shell::Posix, "bash", {}, words);
  }

  void powerShellPassesEveryWordOn() {
    if (!canRun("pwsh")) QSKIP("This needs pwsh, and printf.");
    verifyWordsArrive(Shell::PowerShell, "pwsh", {"-NoProfile", "-File"}, awkwardWords());
  }
};

BOCHNER_SUITE(ShellTest)

}  // namespace bochner::test

#include "shell_test.moc"
