#include "ui/plot/report_pdf.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QFontMetricsF>
#include <QPdfWriter>
#include <QTextDocument>

#include <qcustomplot.h>

#include "core/io/files/qt_text.h"
#include "core/platform/shell.h"
#include "ui/plot/page.h"

namespace bochner {
namespace {

QString escaped(const std::string& text) {
  return toQt(text).toHtmlEscaped();
}

QString tableHtml(const std::vector<std::vector<std::string>>& table) {
  QString html = "<table cellspacing=0 cellpadding=4>";
  for (std::size_t i = 0; i < table.size(); ++i) {
    html += i % 2 == 0 ? "<tr bgcolor=#f0f0f0>" : "<tr>";
    for (std::size_t j = 0; j < table[i].size(); ++j)
      html += QString("<%1 align=%2>").arg(i == 0 ? "th" : "td", j == 0 ? "left" : "right") +
              escaped(table[i][j]) + "&nbsp;&nbsp;";
  }
  return html + "</table>";
}

/// Lays blocks one under another, and starts a new page for one that does not fit.
class ReportPages {
 public:
  ReportPages(QIODevice& bytes, const ModelReport& report) : writer_(&bytes) {
    writer_.setTitle(toQt(report.title));
    if (!report.metadata.empty())
      writer_.setDocumentXmpMetadata(QByteArray::fromStdString(report.metadata));
    writer_.setCreator("Bochner");
    writer_.setResolution(QWidget().logicalDpiY());
    writer_.setPageLayout({QPageSize(QPageSize::A4),
                           QPageLayout::Portrait,
                           {16, 16, 16, 16},
                           QPageLayout::Millimeter});
    painter_.begin(&writer_);
  }

  /// It stays on the same page as the row of plots that comes next.
  void addText(const QString& html, const std::vector<Figure>& next = {}) {
    constexpr double kSpaceAfter = 6;
    QTextDocument document;
    QFont font = document.defaultFont();
    font.setPointSizeF(9);
    font.setHintingPreference(QFont::PreferNoHinting);
    document.setDefaultFont(font);
    QTextOption option = document.defaultTextOption();
    option.setUseDesignMetrics(true);
    document.setDefaultTextOption(option);
    document.setDocumentMargin(0);
    document.setHtml(html);
    document.setTextWidth(writer_.width());
    const double length = std::min<double>(document.size().height(), writer_.height());
    makeRoom(length + kSpaceAfter + (next.empty() ? 0 : heightOf(next)));
    document.setPageSize(QSizeF(writer_.width(), writer_.height()));
    for (int page = 0; page < document.pageCount(); ++page) {
      if (page > 0) makeRoom(length);
      painter_.save();
      painter_.translate(0, top_ - page * length);
      QAbstractTextDocumentLayout::PaintContext context;
      context.palette.setColor(QPalette::Text, Qt::black);
      context.clip = QRectF(0, page * length, writer_.width(), length);
      painter_.setClipRect(context.clip);
      document.documentLayout()->draw(&painter_, context);
      painter_.restore();
      top_ += length + kSpaceAfter;
    }
  }

  /// A command shrinks to fit one page, since a page break would be copied along with its lines.
  void addCommand(const std::vector<std::string>& words) {
    constexpr std::size_t kColumns = 88;
    const std::vector<std::string> lines = platform::printedCommand(words, kColumns);
    QFont font("DejaVu Sans Mono");
    font.setStyleHint(QFont::Monospace,
                      QFont::PreferNoShaping);  // A ligature copies as one letter.
    font.setPointSizeF(9);
    font.setHintingPreference(QFont::PreferNoHinting);
    const QFontMetricsF metrics(font, &writer_);
    QSizeF size(0, metrics.lineSpacing() * static_cast<double>(lines.size()));
    for (const std::string& line : lines)
      size.setWidth(std::max(size.width(), metrics.horizontalAdvance(toQt(line))));
    const double scale =
        std::min({1.0, writer_.width() / size.width(), writer_.height() / size.height()});
    makeRoom(scale * size.height());
    painter_.save();
    painter_.translate(0, top_);
    painter_.scale(scale, scale);
    painter_.setFont(font);
    painter_.setPen(QColor(Qt::black));
    for (double baseline = metrics.ascent(); const std::string& line : lines) {
      painter_.drawText(QPointF(0, baseline), toQt(line));
      baseline += metrics.lineSpacing();
    }
    painter_.restore();
    top_ += scale * size.height();
  }

  void addPlots(const std::vector<Figure>& row) {
    makeRoom(heightOf(row));
    painter_.save();
    painter_.translate(0, top_);
    paintPage({{}, {row}}, styleFor(row), painter_);
    painter_.restore();
    top_ += heightOf(row);
  }

  void addPicture(const QImage& picture) {
    const QSizeF size =
        QSizeF(picture.size()).scaled(writer_.width(), 0.6 * writer_.height(), Qt::KeepAspectRatio);
    makeRoom(size.height());
    painter_.setRenderHint(QPainter::LosslessImageRendering);
    painter_.drawImage(QRectF({0, top_}, size), picture);
    top_ += size.height();
  }

  void addGap() { top_ += writer_.resolution() / 8.0; }

 private:
  PageStyle styleFor(const std::vector<Figure>& row) const {
    constexpr std::size_t kMostAcross = 3;
    PageStyle style{.width = static_cast<double>(writer_.width()) / writer_.resolution(),
                    .textPoints = 7.5};
    if (row.size() <= kMostAcross) style.height = row.size() == kMostAcross ? 2.7 : 3.1;
    return style;
  }

  double heightOf(const std::vector<Figure>& row) const {
    return writer_.resolution() * pageSizeOf({{}, {row}}, styleFor(row)).height();
  }

  void makeRoom(double height) {
    if (top_ == 0 || top_ + height <= writer_.height()) return;
    writer_.newPage();
    top_ = 0;
  }

  QPdfWriter writer_;
  QCPPainter painter_;
  double top_ = 0;
};

}  // namespace

std::string reportPdf(const ModelReport& report) {
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  {
    ReportPages pages(bytes, report);
    pages.addText("<h1>" + escaped(report.title) + "</h1>");
    for (const ModelReport::Section& section : report.sections) {
      QString html = "<h2>" + escaped(section.heading) + "</h2>";
      if (!section.table.empty()) html += tableHtml(section.table);
      for (const std::string& paragraph : section.paragraphs)
        html += "<p style='margin: 4px 0; white-space: pre-wrap'>" + escaped(paragraph) + "</p>";
      pages.addGap();
      pages.addText(html, section.sheet.empty() ? std::vector<Figure>() : section.sheet[0]);
      if (!section.command.empty()) pages.addCommand(section.command);
      for (const std::vector<Figure>& row : section.sheet) {
        if (!row.empty()) pages.addPlots(row);
      }
      for (const std::string& png : section.pictures)
        pages.addPicture(QImage::fromData(QByteArray::fromStdString(png), "PNG"));
    }
  }
  return bytes.data().toStdString();
}

}  // namespace bochner
