#include <QTemporaryDir>
#include <csignal>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/io/files/atomic_file.h"
#include "core/io/tables/data_file.h"
#include "core/io/workspaces/workspace_file.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class PosixSavingTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  std::filesystem::path at(const char* name) const { return toPath(folder_.path()) / name; }

  /// Saves in a child process that may write only 1,000 bytes. Returns its wait status.
  static int saveWithoutRoom(const std::filesystem::path& path, void (*onOverflow)(int)) {
    const pid_t child = fork();
    if (child == 0) {
      const rlimit limit{1000, 1000};
      setrlimit(RLIMIT_FSIZE, &limit);
      std::signal(SIGXFSZ, onOverflow);
      _exit(messageOf<Error>([&] {
              saveAtomically(path, std::string(5000, 'n'));
            }).contains("Cannot write")
                ? 7
                : 0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
  }

 private slots:
  void theSystemsReasonIsGiven() {
    VERIFY_CONTAINS(messageOf<Error>([] { saveAtomically("/dev/full", "text"); }), "No space left");
    VERIFY_CONTAINS(messageOf<Error>([&] { requireWritable(at("")); }), "Is a directory");
    VERIFY_CONTAINS(messageOf<Error>([] { requireWritable("/proc/model"); }),
                    "Cannot write /proc/model: ");
    requireWritable(at("new"));
    QVERIFY(is_empty(at("")));
  }

  void aFailedSaveLeavesTheEarlierFile() {
    saveAtomically(at("kept"), "old");
    const int refused = saveWithoutRoom(at("kept"), SIG_IGN);
    QCOMPARE(WEXITSTATUS(refused), 7);
    QCOMPARE(file_size(at("kept")), 3U);
    const int killed = saveWithoutRoom(at("kept"), [](int) { raise(SIGKILL); });
    QVERIFY(WIFSIGNALED(killed));
    QCOMPARE(file_size(at("kept")), 3U);
  }

  void aPipeOrALinkIsWrittenThrough() {
    QCOMPARE(mkfifo(at("pipe").c_str(), 0600), 0);
    const int reader = open(at("pipe").c_str(), O_RDONLY | O_NONBLOCK);
    requireWritable(at("pipe"));
    saveAtomically(at("pipe"), "text");
    std::array<char, 9> heard{};
    QCOMPARE(::read(reader, heard.data(), heard.size()), 4);
    close(reader);
    QVERIFY(is_fifo(at("pipe")));

    saveAtomically(at("log"), "kept");
    const int stream = open(at("log").c_str(), O_WRONLY | O_APPEND);
    saveAtomically("/dev/fd/" + std::to_string(stream), "more");
    close(stream);
    QCOMPARE(file_size(at("log")), 8U);

    saveAtomically(at("file"), "old");
    permissions(at("file"), std::filesystem::perms::owner_all);
    create_symlink("file", at("link"));
    saveAtomically(at("link"), "newer");
    QVERIFY(is_symlink(at("link")) && file_size(at("file")) == 5);
    QCOMPARE(status(at("file")).permissions(), std::filesystem::perms::owner_all);
  }

  void aNameThatIsNotUtf8ReachesItsFile() {
    for (const std::string name : {"caf\xe9.csv", "\xef\xbb\xbfé😀", "é\xff\xed\xb2\x80"})
      QCOMPARE(losslessBytes("é" + losslessText(name)), "é" + name);
    saveAtomically(at("caf\xe9.csv"), "x,y\n1,2.5\n2,4\n3,1" + std::string(2'100'000, ' ') + "\n");
    WorkspaceContents contents;
    contents.document.source = readData({DataOrigin::file(at("caf\xe9.csv"))});
    saveAtomically(at("\xe9.bochner"), packWorkspace(contents, at("\xe9.bochner")));
    QCOMPARE(readWorkspace(at("\xe9.bochner")).contents.document.source.dataset()->rows(), 3);
  }
};

BOCHNER_SUITE(PosixSavingTest)

}  // namespace bochner::test

#include "posix_saving_test.moc"
