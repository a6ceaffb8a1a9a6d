#include <QResource>

#include "core/io/models/model_export.h"

namespace bochner {

// The code is the same for every model, and the model follows it in Base64, so no user's text is
// code.
std::string exportPython(const SavedModel& saved) {
  constexpr qsizetype kLineLength = 100;
  SavedModel needed = saved;
  needed.posterior = nullptr;
  needed.region.reset();
  const QByteArray encoded = QByteArray::fromStdString(packModel(needed)).toBase64();
  QByteArray lines;
  for (qsizetype begin = 0; begin < encoded.size(); begin += kLineLength)
    lines += encoded.mid(begin, kLineLength) + '\n';
  return QResource(":/export/model.py")
      .uncompressedData()
      .replace("@MODEL@\n", lines)
      .toStdString();
}

}  // namespace bochner
