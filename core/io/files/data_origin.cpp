#include "core/io/files/data_origin.h"

#include <QCryptographicHash>
#include <QIODevice>
#include <fstream>

#include "core/base/errors.h"
#include "core/io/files/qt_text.h"
#include "core/platform/paths.h"

namespace bochner {

namespace {

std::string nextBytes(std::ifstream& file, Index most) {
  std::string bytes(most, 0);
  bytes.resize(file.read(bytes.data(), most).gcount());
  return bytes;
}

}  // namespace

void takeFingerprint(DataOrigin& origin, const Execution& execution, Index mostContentBytes) {
  std::error_code unknown;
  if (origin.bytes || !is_regular_file(origin.path, unknown)) return;
  std::ifstream file(origin.path, std::ios::binary);
  if (!file) return;
  QCryptographicHash hash(QCryptographicHash::Sha256);
  auto content = std::make_shared<std::string>();
  constexpr Index kHashedAtOnce = 1 << 20;
  for (std::string chunk; !(chunk = nextBytes(file, kHashedAtOnce)).empty();) {
    execution.checkStop();
    hash.addData(QByteArrayView(chunk));
    if (content && std::ssize(content->append(chunk)) > mostContentBytes) content.reset();
  }
  origin.fingerprint = {hash.result().toHex().toStdString(), content};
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
