#include <QDir>
#include <QTemporaryDir>

#include "core/io/files/atomic_file.h"
#include "core/io/tables/data_file.h"
#include "core/io/workspaces/workspace_file.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class SavingTest : public QObject {
  Q_OBJECT

 private slots:
  void aFileIsNeverChangedInPlace() {
    const QTemporaryDir folder;
    QFile held(folder.filePath("kept"));
    saveAtomically(toPath(held.fileName()), "old");
    QVERIFY(held.open(QIODevice::ReadOnly | QIODevice::Unbuffered));
    // Windows will not replace a file that is open.
    const QString refusal =
        messageOf<Error>([&] { saveAtomically(toPath(held.fileName()), "newer"); });
    QCOMPARE(refusal.startsWith("Cannot write"), QSysInfo::kernelType() == "winnt");
    QCOMPARE(held.readAll(), "old");
    held.close();
    saveAtomically(toPath(held.fileName()), "newest");
    QCOMPARE(held.size(), 6);
    QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), {"kept"});
  }

  void aFolderOrAMissingOneIsNamed() {
    const QTemporaryDir folder;
    VERIFY_CONTAINS(messageOf<Error>([&] { requireWritable(toPath(folder.path())); }), "directory");
    VERIFY_CONTAINS(
        messageOf<Error>([&] { saveAtomically(toPath(folder.filePath("no/such")), "new"); }),
        "there is no folder");
  }

  void aWorkspaceFindsItsDataByAPathInAnyScript() {
    const QTemporaryDir folder;
    QDir root(folder.path());
    QVERIFY(root.mkpath("Мои файлы/数据 😀"));
    const auto table = toPath(root.filePath("Мои файлы/数据 😀/größe.csv"));
    saveAtomically(table, "x,y\n1,2.5\n2,4\n3,1" + std::string(2'100'000, ' ') + "\n");
    WorkspaceContents contents;
    contents.document.source = readData({DataOrigin::file(table)});
    const auto workspace = toPath(root.filePath("Мои файлы/π.bochner"));
    saveAtomically(workspace, packWorkspace(contents, workspace));

    QVERIFY(root.rename("Мои файлы", "moved"));
    const DataSource found =
        readWorkspace(toPath(root.filePath("moved/π.bochner"))).contents.document.source;
    QCOMPARE(found.dataset()->rows(), 3);
    QCOMPARE(pathToQt(found.import()->data.path), root.filePath("moved/数据 😀/größe.csv"));
  }
};

BOCHNER_SUITE(SavingTest)

}  // namespace bochner::test

#include "saving_test.moc"
