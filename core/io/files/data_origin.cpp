#include "core/io/files/data_origin.h"

#include <QByteArray>
#include <fstream>

#include <nettle/sha2.h>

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
  sha256_ctx hash{};  // Qt's own is ten times slower, and slower than reading the table.
  sha256_init(&hash);
  auto content = std::make_shared<std::string>();
  constexpr Index kHashedAtOnce = 1 << 20;
  for (std::string chunk; !(chunk = nextBytes(file, kHashedAtOnce)).empty();) {
    execution.checkStop();
    sha256_update(&hash, chunk.size(), reinterpret_cast<const std::uint8_t*>(chunk.data()));
    if (content && std::ssize(content->append(chunk)) > mostContentBytes) content.reset();
  }
  QByteArray digest(SHA256_DIGEST_SIZE, 0);
  sha256_digest(&hash, SHA256_DIGEST_SIZE, reinterpret_cast<std::uint8_t*>(digest.data()));
  origin.fingerprint = {digest.toHex().toStdString(), content};
}

std::unique_ptr<platform::InputFile> openFile(const DataOrigin& origin) {
  const InputClaim claim(origin.path);  // The origin of standard input has no claim of its own.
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
