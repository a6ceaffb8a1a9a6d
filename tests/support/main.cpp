#include <QApplication>
#include <QDir>
#include <QSettings>
#include <QTemporaryDir>
#include <iostream>
#include <map>

#include "tests/support/suite.h"

namespace bochner::test {
namespace {

auto& suites() {
  static std::map<std::string, std::function<std::unique_ptr<QObject>()>> all;
  return all;
}

}  // namespace

bool addSuite(const std::filesystem::path& file, std::function<std::unique_ptr<QObject>()> make) {
  return suites().emplace(file.stem().string(), std::move(make)).second;
}

}  // namespace bochner::test

int main(int argc, char** argv) {
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
#ifdef __EMSCRIPTEN__
  const QCoreApplication application(argc, argv);  // Node has no page to draw on.
#else
  const QApplication application(argc, argv);
#endif
  const QTemporaryDir settings;
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
  qputenv("XDG_DATA_HOME", settings.path().toLocal8Bit());
  // Windows keeps a program's data under this name.
  QCoreApplication::setOrganizationName(QDir(settings.path()).dirName());
  const auto& suites = bochner::test::suites();
  const auto suite = suites.find(argc > 1 ? argv[1] : "");
  if (suite == suites.end()) {
    std::cerr << "Name a suite:\n";
    for (const auto& [name, make] : suites) std::cerr << "  " << name << '\n';
    return 2;
  }
  return QTest::qExec(suite->second().get(), argc - 1, argv + 1);
}
