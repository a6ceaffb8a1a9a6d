#include "core/io/formats/picture.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <cmath>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {

bool looksLikePicture(std::string_view head) {
  using namespace std::string_view_literals;
  return head.starts_with("\x89PNG") || head.starts_with("\xff\xd8\xff") ||
         head.starts_with("GIF87a") || head.starts_with("GIF89a") ||
         (head.starts_with("BM") && head.size() > 10 && head.substr(6, 4) == "\0\0\0\0"sv);
}

void readPicture(ByteStream& bytes, TableBuilder& builder) {
  constexpr int kLongestSide = 100;
  constexpr double kMostBytes = 200e6;
  const std::string name = builder.table().name;
  QBuffer content;
  for (std::string_view chunk = bytes.read(); !chunk.empty(); chunk = bytes.read()) {
    content.buffer().append(chunk.data(), std::ssize(chunk));
    if (static_cast<double>(content.size()) > kMostBytes)
      throw DataError(name + " is over " + formatBytes(kMostBytes) + ", too large for a picture.");
  }
  QImageReader reader(&content);
  reader.setAutoTransform(true);
  QImage image = reader.read();
  if (image.isNull())
    throw DataError(name + " cannot be read as a picture (" + reader.errorString().toStdString() +
                    ").");
  if (std::max(image.width(), image.height()) > kLongestSide) {
    const QSize size =
        image.size().scaled(kLongestSide, kLongestSide, Qt::KeepAspectRatio).expandedTo({1, 1});
    image = image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    builder.note("the picture was shrunk to " + formatCount(size.width()) + " × " +
                 formatCount(size.height()) + " pixels.");
  }

  builder.table().layout.format = Format::Picture;
  builder.table().layout.namedColumns = true;
  builder.nameColumns({"x", "y", "brightness"});
  builder.table().declaredTarget = 2;
  for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
    const int x = pixel % image.width();
    const int y = pixel / image.width();
    // What is transparent shows white paper. Each level stands for the middle of its range, so that
    // even black and white are numbers.
    const QColor colour = image.pixelColor(x, image.height() - 1 - y);
    const double level = std::lerp(255.0, static_cast<double>(qGray(colour.rgb())),
                                   static_cast<double>(colour.alphaF()));
    const std::array texts{std::to_string(x), std::to_string(y),
                           formatFixed((level + 0.5) / 256, 4)};
    builder.addRow(std::array<std::string_view, 3>{texts[0], texts[1], texts[2]}, pixel + 1);
  }
}

}  // namespace bochner
