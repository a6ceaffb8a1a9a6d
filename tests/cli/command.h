#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace bochner::test {

struct Outputs {
  int status = -1;
  QString out;
  QString err;

  QJsonValue json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

/// Runs the real program, with no display. Its standard input is `input`, or else `inputFile`.
inline Outputs bochner(const QStringList& arguments, const QByteArray& input = {},
                       const QString& inputFile = {}) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
    environment.remove(name);
  QProcess process;
  process.setProcessEnvironment(environment);
  if (!inputFile.isEmpty()) process.setStandardInputFile(inputFile);
  process.start(environment.value("BOCHNER"), arguments);
  if (inputFile.isEmpty()) process.write(input);
  process.closeWriteChannel();
  const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
  return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
          process.readAllStandardError()};
}

}  // namespace bochner::test
