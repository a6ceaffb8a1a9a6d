#include <QApplication>
#include <QJsonDocument>
#include <QSettings>
#include <QTemporaryDir>
#include <iostream>
#include <map>

#include "core/platform/memory.h"
#include "tests/bench/measurements.h"

int main(int argc, char** argv) {
  using namespace bochner::bench;
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
  bochner::platform::keepFreedBlocks(32 << 20);  // As the program does.
  const QApplication application(argc, argv);
  const QTemporaryDir settings;
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope,
                     settings.path());  // Leaves the user's recent files alone.
  const std::map<QString, QJsonObject (*)(const QStringList&)> measurements{
      {"animation", animation},
      {"blas", blasRates},
      {"components", components},
      {"drag", dragBump},
      {"evidence", evidenceFit},
      {"exact", exactRidge},
      {"fused", fusedPass},
      {"heatmap", heatMap},
      {"importance", importance},
      {"firstbars", firstBars},
      {"load", load},
      {"pictures", pictures},
      {"redraw", redraw},
      {"responsiveness", responsiveness},
      {"values", sideBySide},
      {"wide", wideWindow}};
  try {
    const QStringList arguments = QApplication::arguments();
    const QJsonObject result = measurements.at(arguments.value(1))(arguments.mid(2));
    std::cout << QJsonDocument(result).toJson().toStdString();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
