#include "ui/plot/sheet_image.h"

#include <QBuffer>

#include <qcustomplot.h>

#include "ui/plot/figure_renderer.h"

namespace bochner {

QByteArray sheetAsPng(const Sheet& sheet, QSize size) {
  constexpr int kPixelRatio = 2;
  const Theme& theme = Theme::of(false);
  QImage image(kPixelRatio * size, QImage::Format_RGB32);
  image.setDevicePixelRatio(kPixelRatio);
  image.fill(theme.paper);
  QCPPainter painter(&image);
  painter.setMode(QCPPainter::pmNonCosmetic);
  QCustomPlot plot;
  for (int down = 0; const std::vector<Figure>& row : sheet) {
    for (int across = 0; const Figure& figure : row) {
      const QSize cell(size.width() / static_cast<int>(row.size()),
                       size.height() / static_cast<int>(sheet.size()));
      render(figure, theme, cell, plot);
      painter.save();
      painter.translate(across++ * cell.width(), down * cell.height());
      plot.toPainter(&painter, cell.width(), cell.height());
      painter.restore();
    }
    ++down;
  }
  painter.end();
  QBuffer bytes;
  image.save(&bytes, "PNG");
  return bytes.data();
}

}  // namespace bochner
