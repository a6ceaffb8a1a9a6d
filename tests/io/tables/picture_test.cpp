#include <QBuffer>
#include <QImage>

#include "tests/support/files.h"

namespace bochner::test {

class PictureTest : public QObject {
  Q_OBJECT

  static QByteArray savedAs(const QImage& image, const char* format) {
    QBuffer buffer;
    image.save(&buffer, format);
    return buffer.data();
  }

 private slots:
  void sixteenBitsKeepEveryLevel() {
    QImage image(100, 1, QImage::Format_Grayscale16);
    for (int x = 0; x < 100; ++x) reinterpret_cast<quint16*>(image.bits())[x] = 3 * x;
    const Numbers brightness = read(savedAs(image, "PNG")).target.values;
    for (int x = 0; x < 100; ++x) VERIFY_NEAR(brightness[x], (3 * x + 0.5) / 65'536, 1e-6);
  }

  void aLargePhotographIsShrunkAndAVastOneIsRefused() {
    QImage image(8000, 6000, QImage::Format_Mono);
    image.fill(1);
    QByteArray file = savedAs(image, "BMP");
    QCOMPARE(read(file).rows(), 100 * 75);
    file[23] = 0x7D;  // The height's second byte, which makes it 32,112.
    VERIFY_CONTAINS(refusalOf(file), "256,896,000 pixels; the limit is 250,000,000");
  }
};

BOCHNER_SUITE(PictureTest)

}  // namespace bochner::test

#include "picture_test.moc"
