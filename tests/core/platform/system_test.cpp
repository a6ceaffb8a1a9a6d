#include <QDir>
#include <QTemporaryDir>
#include <csignal>

#include "core/analyses/fits.h"
#include "core/platform/control_groups.h"
#include "tests/support/data.h"
#include "tests/support/suite.h"

namespace bochner::test {

class SystemTest : public QObject {
  Q_OBJECT

  static platform::GroupLimits limitsWith(const std::map<QString, QByteArray>& files) {
    const QTemporaryDir root;
    for (const auto& [name, content] : files) {
      QDir().mkpath(QFileInfo(root.filePath(name)).path());
      QFile file(root.filePath(name));
      if (file.open(QIODevice::WriteOnly)) file.write(content);
    }
    return platform::readGroupLimits(toPath(root.filePath("own")), toPath(root.path()));
  }

 private slots:
  void theTightestLimitOfAGroupAndItsParentsCounts() {
    const auto second = limitsWith({{"own", "0::/a/b\n"},
                                    {"a/memory.max", "5000\n"},
                                    {"a/b/memory.max", "max\n"},
                                    {"a/cpu.max", "max 100000\n"},
                                    {"a/b/cpu.max", "150000 100000\n"},
                                    {"other/memory.max", "1\n"}});
    QCOMPARE(second.bytes, 5000.0);
    QCOMPARE(second.cores, 1.5);
    // In a container, the group that is named is often mounted as the root.
    const auto first = limitsWith({{"own", "4:memory:/docker/x\n3:cpu,cpuacct:/docker/x\n"},
                                   {"memory/memory.limit_in_bytes", "7000\n"},
                                   {"cpu,cpuacct/cpu.cfs_quota_us", "-1\n"},
                                   {"cpu,cpuacct/cpu.cfs_period_us", "100\n"},
                                   {"cpu,cpuacct/docker/cpu.cfs_quota_us", "300\n"},
                                   {"cpu,cpuacct/docker/cpu.cfs_period_us", "100\n"}});
    QCOMPARE(first.bytes, 7000.0);
    QCOMPARE(first.cores, 3.0);
    QVERIFY(std::isinf(limitsWith({}).bytes));
  }

#ifndef _WIN32
  void theSvmTrainsWhenChildrenLeaveNoStatus() {
    Document document = smallDocument();
    document.settings.methods = {&methodOf(kSvm)};
    const Matrix expected = testScores(train(document), methodOf(kSvm));
    const auto restore =
        qScopeGuard([earlier = std::signal(SIGCHLD, SIG_IGN)] { std::signal(SIGCHLD, earlier); });
    QCOMPARE(testScores(train(document), methodOf(kSvm)), expected);
  }
#endif
};

BOCHNER_SUITE(SystemTest)

}  // namespace bochner::test

#include "system_test.moc"
