#include "ui/plot/page.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <qcustomplot.h>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/layout.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/figure_csv.h"
#include "core/platform/paths.h"
#include "ui/plot/figure_renderer.h"

namespace bochner {
namespace {

constexpr double kLayoutPoints = 10;
constexpr QSizeF kSmallestPlot(280, 250);
constexpr int kCaptionMargin = 10;

/// Plots are laid out as on the screen, in pixels with 10-point text, and then scaled as a whole.
class PageLayout {
 public:
  PageLayout(const NamedSheet& named, const PageStyle& style)
      : theme_(Theme::of(style.dark)),
        caption_(style.captioned ? toQt(named.caption) : QString()),
        heading_(toQt(onOneLine(named.heading))) {
    QFont font = plot_.font();
    font.setPointSizeF(kLayoutPoints);
    font.setHintingPreference(QFont::PreferNoHinting);
    plot_.setFont(font);
    pixelsPerInch_ = screenResolution() * kLayoutPoints / style.textPoints;
    style.height ? layOutWithin(named.sheet, style.width, *style.height)
                 : layOutDownwards(named.sheet, style.width);
  }

  int screenResolution() const { return plot_.logicalDpiY(); }
  QSize size() const { return size_; }
  QSizeF inches() const { return inches_; }

  /// The device has the screen's resolution, so that text has the size that it was measured at.
  void paint(QPaintDevice& device, double scale) {
    QCPPainter painter(&device);
    paint(painter, scale);
  }

  void paint(QCPPainter& painter, double scale) {
    painter.setMode(QCPPainter::pmNonCosmetic);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, size_).adjusted(0, 0, 1, 1), theme_.paper);
    for (const auto& [figure, place] : plots_) {
      render(*figure, theme_, place.size(), sharedRoom(*figure, place), plot_);
      painter.save();
      painter.translate(place.topLeft());
      plot_.toPainter(&painter, place.width(), place.height());
      painter.restore();
      plot_.clearItems();
    }
    painter.setPen(theme_.text);
    QFont bold = plot_.font();
    bold.setBold(true);
    bold.setPointSizeF(1.3 * kLayoutPoints);
    painter.setFont(bold);
    painter.drawText(QRect(0, 0, size_.width(), headingHeight()), Qt::AlignCenter, heading_);
    painter.setFont(plot_.font());
    painter.drawText(QRect(kCaptionMargin, size_.height() - captionHeight(),
                           size_.width() - 2 * kCaptionMargin, captionHeight()),
                     Qt::TextWordWrap | Qt::AlignVCenter, caption_);
  }

 private:
  /// What the plots in the same row, with the same axes, need.
  QMargins sharedRoom(const Figure& figure, const QRect& place) const {
    QMargins room;
    for (const auto& [other, itsPlace] : plots_) {
      if (itsPlace.top() == place.top() && other->x == figure.x)
        room = room | captionRoom(*other, plot_.font(), itsPlace.size());
    }
    return room;
  }

  int headingHeight() const {
    return heading_.isEmpty() ? 0 : 2 * QFontMetrics(plot_.font()).height();
  }

  int captionHeight() const {
    if (caption_.isEmpty()) return 0;
    const QRect room(0, 0, size_.width() - 2 * kCaptionMargin, 0);
    return QFontMetrics(plot_.font()).boundingRect(room, Qt::TextWordWrap, caption_).height() +
           kCaptionMargin;
  }

  void addRow(std::span<const Figure> row, int across, int top, int height) {
    const int width =
        std::min(size_.width() / across, static_cast<int>(height * widestShape(row[0])));
    int left = (size_.width() - width * static_cast<int>(row.size())) / 2;
    for (const Figure& figure : row)
      plots_.emplace_back(&figure, QRect(std::exchange(left, left + width), top, width, height));
  }

  void layOutWithin(const Sheet& sheet, double width, double height) {
    double shares = 0;
    for (const std::vector<Figure>& row : sheet) shares += row[0].ownRow.value_or(1);
    for (const std::vector<Figure>& row : sheet) {
      const double across = row[0].ownRow ? 3.2 : static_cast<double>(row.size());
      pixelsPerInch_ =
          std::max({pixelsPerInch_, kSmallestPlot.width() * across / width,
                    kSmallestPlot.height() * (row[0].ownRow ? 0.75 : 1) * shares / height});
    }
    inches_ = {width, height};
    size_ = (inches_ * pixelsPerInch_).toSize();
    const int room = size_.height() - captionHeight() - headingHeight();
    for (int top = headingHeight(); const std::vector<Figure>& row : sheet) {
      const auto own = static_cast<int>(room * row[0].ownRow.value_or(1) / shares);
      // Maps that keep their shape cannot fill a tall row, so they stand in its middle.
      const int count = static_cast<int>(row.size());
      const int used =
          row[0].x.sharedUnits ? std::min(own, size_.width() / count * 17 / 20 + 90) : own;
      addRow(row, count, std::exchange(top, top + own) + (own - used) / 2, used);
    }
  }

  void layOutDownwards(const Sheet& sheet, double width) {
    const bool wide =
        std::ranges::any_of(sheet, [](const auto& row) { return row[0].ownRow.has_value(); });
    pixelsPerInch_ = std::max(pixelsPerInch_, (wide ? 3 : 1) * kSmallestPlot.width() / width);
    size_ = {static_cast<int>(std::lround(width * pixelsPerInch_)), headingHeight()};
    const int most = std::max(1, static_cast<int>(size_.width() / kSmallestPlot.width()));
    for (const std::vector<Figure>& row : sheet) {
      const int count = static_cast<int>(row.size());
      const int lines = (count + most - 1) / most;
      const int across = (count + lines - 1) / lines;
      const int height = row[0].ownRow ? static_cast<int>(0.24 * size_.width() * *row[0].ownRow)
                                       : std::clamp(size_.width() / across * 9 / 10, 290,
                                                    size_.width() * 3 / 5 + 120);
      for (int first = 0; first < count; first += across) {
        addRow(std::span(row).subspan(first, std::min(across, count - first)), across,
               size_.height(), height);
        size_.rheight() += height;
      }
    }
    size_.rheight() += captionHeight();
    inches_ = {width, size_.height() / pixelsPerInch_};
  }

  const Theme& theme_;
  QString caption_;
  QString heading_;
  QCustomPlot plot_;
  double pixelsPerInch_ = 0;
  QSize size_;
  QSizeF inches_;
  std::vector<std::pair<const Figure*, QRect>> plots_;
};

QString titleOf(const NamedSheet& named) {
  return toQt(named.name);
}

void writePdf(const NamedSheet& named, const PageStyle& style, QIODevice& bytes) {
  PageLayout page(named, style);
  QPdfWriter writer(&bytes);
  writer.setTitle(titleOf(named));
  writer.setCreator("Bochner");
  writer.setResolution(page.screenResolution());
  const QSize points = (72 * page.inches()).toSize();
  writer.setPageLayout({QPageSize(points, {}, QPageSize::ExactMatch), QPageLayout::Portrait, {}});
  page.paint(writer, page.screenResolution() * points.width() / 72.0 / page.size().width());
}

QByteArray svgOf(const NamedSheet& named, const PageStyle& style) {
  PageLayout page(named, style);
  QBuffer bytes;
  QSvgGenerator generator;
  generator.setOutputDevice(&bytes);
  generator.setTitle(titleOf(named).toHtmlEscaped());
  generator.setDescription("Made with Bochner");
  generator.setResolution(page.screenResolution());
  generator.setSize((page.inches() * page.screenResolution()).toSize());
  generator.setViewBox(QRect({}, page.size()));
  page.paint(generator, 1);
  // XML has no way to write most control characters.
  static const QRegularExpression forbidden(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
  return QString::fromUtf8(bytes.data()).replace(forbidden, "�").toUtf8();
}

}  // namespace

FigureFormat figureFormatOf(const std::filesystem::path& file) {
  const auto found = std::find(kFigureEndings.begin(), kFigureEndings.end(),
                               pathToQt(file.extension()).toLower().toStdString());
  if (found == kFigureEndings.end())
    throw SettingsError(inQuotes(platform::textOf(file.filename())) +
                        " must end in .png, .pdf, .svg or .csv.");
  return static_cast<FigureFormat>(found - kFigureEndings.begin());
}

QSizeF pageSizeOf(const NamedSheet& named, const PageStyle& style) {
  return PageLayout(named, style).inches();
}

void paintPage(const NamedSheet& named, const PageStyle& style, QCPPainter& painter) {
  PageLayout page(named, style);
  painter.save();
  page.paint(painter, page.screenResolution() * style.width / page.size().width());
  painter.restore();
}

QImage pageImage(const NamedSheet& named, const PageStyle& style) {
  constexpr double kMostPixels = 1e8;
  constexpr double kInchesPerMetre = 1 / 0.0254;
  PageLayout page(named, style);
  const QSizeF pixels = page.inches() * style.dotsPerInch;
  if (pixels.width() * pixels.height() > kMostPixels ||
      std::max(pixels.width(), pixels.height()) > 32'000) {
    throw SettingsError(
        "The image would be " + formatCount(std::llround(pixels.width())) + " × " +
        formatCount(std::llround(pixels.height())) +
        " pixels; the limit is 100 million, and 32,000 a side. Lower the size or the resolution.");
  }
  QImage image(pixels.toSize(), QImage::Format_RGB32);
  if (image.isNull()) throw Error("Memory ran out.");
  const auto setResolution = [&](double dotsPerInch) {
    image.setDotsPerMeterX(static_cast<int>(std::lround(dotsPerInch * kInchesPerMetre)));
    image.setDotsPerMeterY(image.dotsPerMeterX());
  };
  setResolution(page.screenResolution());
  page.paint(image, pixels.width() / page.size().width());
  setResolution(style.dotsPerInch);
  return image;
}

std::string pageFile(const NamedSheet& named, const PageStyle& style, FigureFormat format) {
  if (format == FigureFormat::Csv) return sheetAsCsv(named.sheet);
  if (format == FigureFormat::Svg) return svgOf(named, style).toStdString();
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  if (format == FigureFormat::Pdf) writePdf(named, style, bytes);
  if (format == FigureFormat::Png) pageImage(named, style).save(&bytes, "PNG");
  return bytes.data().toStdString();
}

}  // namespace bochner
