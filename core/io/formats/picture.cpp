#include "core/io/formats/picture.h"

#include <QBuffer>
#include <QImage>
#include <QImageReader>
#include <cmath>

#include "core/base/errors.h"
#include "core/base/memory_shortage.h"
#include "core/base/text.h"

namespace bochner {
namespace {

QImage decodePicture(ByteStream& bytes, const std::string& name) {
  constexpr double kMostBytes = 200e6;
  constexpr Index kMostPixels = 250'000'000;
  QBuffer content;
  for (std::string_view chunk = bytes.read(); !chunk.empty(); chunk = bytes.read()) {
    content.buffer().append(chunk.data(), std::ssize(chunk));
    if (static_cast<double>(content.size()) > kMostBytes)
      throw DataError(name + " is over " + formatBytes(kMostBytes) + ", too large for a picture.");
  }
  QImageReader reader(&content);
  reader.setAutoTransform(true);
  const std::int64_t pixels = wideProduct(reader.size().width(), reader.size().height());
  if (pixels > kMostPixels)
    throw DataError(name + " has " + counted(pixels, "pixel") + "; the limit is " +
                    formatCount(kMostPixels) + ".");
  // A pixel takes up to eight bytes, and turning or converting the picture makes a copy.
  if (const auto shortage = memoryShortage("Reading " + name, 16 * static_cast<double>(pixels)))
    throw DataError(*shortage);
  QImageReader::setAllocationLimit(8 * kMostPixels / 1'000'000);  // In megabytes.
  QImage image = reader.read();
  if (image.isNull())
    throw DataError(name + " cannot be read as a picture (" + reader.errorString().toStdString() +
                    ").");
  return image;
}

/// From 0 to 1, in 256 levels or, for a deep picture, 65,536. What is transparent shows white
/// paper. Each level stands for the middle of its range, so that even black and white are
/// fractions.
std::string brightnessOf(const QColor& colour, bool deep) {
  const QRgba64 wide = colour.rgba64();
  const double levels = deep ? 65'536 : 256;
  const int grey = deep ? qGray(wide.red(), wide.green(), wide.blue()) : qGray(colour.rgb());
  const double level =
      std::lerp(levels - 1, static_cast<double>(grey), static_cast<double>(colour.alphaF()));
  return formatFixed((level + 0.5) / levels, deep ? 6 : 4);
}

}  // namespace

bool looksLikePicture(std::string_view head) {
  using namespace std::string_view_literals;
  return head.starts_with("\x89PNG") || head.starts_with("\xff\xd8\xff") ||
         head.starts_with("GIF87a") || head.starts_with("GIF89a") ||
         (head.starts_with("BM") && head.size() > 10 && head.substr(6, 4) == "\0\0\0\0"sv);
}

void readPicture(ByteStream& bytes, TableBuilder& builder) {
  constexpr int kLongestSide = 100;
  QImage image = decodePicture(bytes, builder.table().name);
  const bool deep = image.depth() == 64 || image.format() == QImage::Format_Grayscale16;
  if (deep) image.convertTo(QImage::Format_RGBA64);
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
  builder.table().declared.target = 2;
  for (int pixel = 0; pixel < image.width() * image.height(); ++pixel) {
    const int x = pixel % image.width();
    const int y = pixel / image.width();
    const std::array texts{std::to_string(x), std::to_string(y),
                           brightnessOf(image.pixelColor(x, image.height() - 1 - y), deep)};
    builder.addRow(std::array<std::string_view, 3>{texts[0], texts[1], texts[2]}, pixel + 1);
  }
}

}  // namespace bochner
