#include <QDirIterator>
#include <QRegularExpression>

#include "tests/support/suite.h"

namespace bochner::test {

/// Holds the sources to the table of folders in docs/architecture.md.
class LayoutTest : public QObject {
  Q_OBJECT

  static QStringList capturesIn(const QString& path, const QString& pattern) {
    QFile file("../" + path);
    if (!file.open(QIODevice::ReadOnly)) qFatal("Cannot read %s.", qPrintable(path));
    QStringList found;
    const QRegularExpression expression(pattern, QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : expression.globalMatch(file.readAll()))
      found << match.captured(1);
    return found;
  }

  static QStringList sources() {
    QStringList paths;
    for (const char* top : {"../core", "../ui", "../app"}) {
      for (QDirIterator each(top, {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
           each.hasNext();)
        paths << each.next().mid(3);
    }
    return paths;
  }

  const QStringList folders_ =
      capturesIn("docs/architecture.md", "^\\| `((?:core|ui|app)[a-z/]*)` \\|");

  /// The position in the table of the folder that holds the file, or −1.
  qsizetype rankOf(const QString& path) const {
    for (qsizetype rank = 0; rank < folders_.size(); ++rank) {
      if (path.startsWith(folders_[rank] + "/")) return rank;
    }
    return -1;
  }

 private slots:
  void aFolderUsesOnlyThoseAboveIt() {
    QSet<qsizetype> used;
    for (const QString& path : sources()) {
      QVERIFY2(rankOf(path) >= 0, qPrintable(path + " is in no folder of the table."));
      used << rankOf(path);
      for (const QString& included : capturesIn(path, "^#include \"([^\"]+)\""))
        QVERIFY2(rankOf(included) <= rankOf(path), qPrintable(path + " includes " + included));
    }
    QCOMPARE(used.size(), folders_.size());
  }

  void withinCoreOnlyIoIncludesQt() {
    for (const QString& path : sources()) {
      if (path.startsWith("core/") && !path.startsWith("core/io/"))
        QVERIFY2(capturesIn(path, "^#include <(Q\\w+)").isEmpty(), qPrintable(path));
    }
  }
};

BOCHNER_SUITE(LayoutTest)

}  // namespace bochner::test

#include "layout_test.moc"
