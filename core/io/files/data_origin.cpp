#include "core/io/files/data_origin.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>

#include "core/base/errors.h"
#include "core/io/files/qt_text.h"
#include "core/platform/paths.h"

namespace bochner {

void takeFingerprint(DataOrigin& origin, const Execution& execution) {
  QFile file(pathToQt(origin.path));
  if (origin.bytes || !QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly)) return;
  QCryptographicHash hash(QCryptographicHash::Sha256);
  const QByteArray first = file.read(Fingerprint::kMostContentBytes);
  const bool small = file.atEnd();
  for (QByteArray chunk = first; !chunk.isEmpty(); chunk = file.read(first.size())) {
    execution.checkStop();
    hash.addData(chunk);
  }
  origin.fingerprint = {hash.result().toHex().toStdString(),
                        small ? std::make_shared<std::string>(first.toStdString()) : nullptr};
}

std::unique_ptr<platform::InputFile> openFile(const DataOrigin& origin) {
  try {
    return std::make_unique<platform::InputFile>(origin.path);
  } catch (const std::system_error& error) {
    refuseUnreadable(origin, error.code().message());
  }
}

void refuseUnreadable(const DataOrigin& origin, const std::string& reason) {
  throw DataError("Cannot read " + platform::textOf(origin.path) + ": " + reason + ".");
}

}  // namespace bochner
