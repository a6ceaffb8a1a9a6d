#include "ui/plot/captions_painter.h"

#include <QFontMetrics>

#include "core/base/text.h"
#include "core/io/qt_text.h"
#include "ui/plot/marks.h"

namespace bochner {
namespace {

constexpr int kMargin = 10;
constexpr int kGap = 3;
constexpr int kEntryGap = 10;

int lineHeight(const QFont& font) {
  return QFontMetrics(font).height() + 1;
}

}  // namespace

CaptionsPainter::CaptionsPainter(const Figure& figure, const Theme& theme, const QFont& font,
                                 int width)
    : figure_(figure), theme_(theme), title_(font), small_(smallFont(font)), width_(width) {
  title_.setBold(true);
  title_.setPointSizeF(1.1 * font.pointSizeF());
}

QFont CaptionsPainter::smallFont(const QFont& font) {
  QFont small = font;
  small.setPointSizeF(0.92 * font.pointSizeF());
  return small;
}

int CaptionsPainter::subtitleLines() const {
  static const QString kLongest = "test error 88.8% · agrees with exact on 100.0%";
  return QFontMetrics(small_).horizontalAdvance(kLongest) + 2 * kMargin > width_ ? 2 : 1;
}

int CaptionsPainter::headerHeight() const {
  return 4 * kGap + lineHeight(title_) + (subtitleLines() + 1) * lineHeight(small_);
}

void CaptionsPainter::drawHeader(QPainter& painter) const {
  QRect row(kMargin, 2 * kGap, width_ - 2 * kMargin, lineHeight(title_));
  const auto drawLine = [&](const QString& text) {
    painter.drawText(row, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, row.width()));
    row = {row.left(), row.bottom() + 1, row.width(), lineHeight(small_)};
  };
  painter.setFont(title_);
  painter.setPen(theme_.colour(figure_.titleInk));
  drawLine(toQt(figure_.title));

  painter.setFont(small_);
  painter.setPen(theme_.muted);
  const QString subtitle = toQt(figure_.subtitle);
  if (subtitleLines() == 2) drawLine(subtitle.section(" · ", 0, 0));
  drawLine(subtitleLines() == 2 ? subtitle.section(" · ", 1) : subtitle);
  drawLegend(painter, row.translated(0, 1));
}

void CaptionsPainter::drawLegend(QPainter& painter, QRect row) const {
  for (const HeatLayer& heat : figure_.heat) {
    if (heat.hasColourBar()) row.setLeft(drawColourBar(painter, heat, row) + kEntryGap);
  }
  const QFontMetrics metrics(small_);
  for (Index left = std::ssize(figure_.legend); const LegendEntry& entry : figure_.legend) {
    const QString name = metrics.elidedText(toQt(entry.name), Qt::ElideRight, width_ / 2);
    const int symbolWidth = entry.symbol == LegendEntry::Symbol::Line ? 14 : 9;
    const int width = symbolWidth + kGap + metrics.horizontalAdvance(name);
    const QString more = QString("+%1").arg(left--);
    painter.setPen(theme_.text);
    if (width + (left > 0 ? kEntryGap + metrics.horizontalAdvance(more) : 0) >
        row.width() + kMargin) {
      return painter.drawText(row, Qt::AlignVCenter | Qt::TextDontClip, more);
    }
    painter.drawText(row.adjusted(symbolWidth + kGap, 0, kMargin, 0),
                     Qt::AlignVCenter | Qt::TextSingleLine, name);
    drawSymbol(painter, entry, QRectF(row.left(), row.top(), symbolWidth, row.height()));
    row.setLeft(row.left() + width + kEntryGap);
  }
}

/// Returns where it ends.
int CaptionsPainter::drawColourBar(QPainter& painter, const HeatLayer& heat,
                                   const QRect& row) const {
  int x = row.left();
  const auto drawLimit = [&](double value) {
    const QString text = toQt(formatNumber(value, 2)).replace('-', u'−');
    painter.setPen(theme_.text);
    painter.drawText(row.adjusted(x - row.left(), 0, 0, 0), Qt::AlignVCenter, text);
    x += painter.fontMetrics().horizontalAdvance(text) + kGap;
  };
  drawLimit(heat.scale.low);
  const QRect bar(x, row.center().y() - 4, row.width() / 4, 9);
  QLinearGradient gradient(bar.topLeft(), bar.topRight());
  for (int k = 0; k <= 8; ++k) gradient.setColorAt(k / 8.0, theme_.shade(heat.palette, k / 8.0));
  painter.setPen(theme_.border);
  painter.setBrush(gradient);
  painter.drawRect(bar);
  x += bar.width() + kGap + 1;
  drawLimit(heat.scale.high);
  return x;
}

void CaptionsPainter::drawSymbol(QPainter& painter, const LegendEntry& entry,
                                 const QRectF& box) const {
  const QPointF middle = box.center();
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  if (entry.symbol == LegendEntry::Symbol::Line) {
    painter.setPen(linePen(entry.ink, entry.dash == Dash::Solid ? 2.2 : 1.4, entry.dash, theme_));
    painter.drawLine(QPointF(box.left(), middle.y()), QPointF(box.right(), middle.y()));
  } else if (entry.symbol == LegendEntry::Symbol::Swatch) {
    painter.fillRect(QRectF(box.left(), middle.y() - 4.5, 9, 9), theme_.colour(entry.ink));
  } else {
    const bool outlined = entry.symbol == LegendEntry::Symbol::OutlinedMarker;
    drawMarkers(painter, {{}, entry.ink, 8, outlined}, {middle}, theme_);
  }
  painter.restore();
}

void CaptionsPainter::drawCaveats(QPainter& painter, const QRect& plotArea) const {
  constexpr int kFlags = Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap;
  if (figure_.caveats.empty()) return;
  const QString text = toQt(join(figure_.caveats, "\n"));
  painter.setFont(smallFont(small_));
  const QRect box = painter.boundingRect(plotArea.adjusted(4, 2, -4, 0), kFlags, text);
  painter.fillRect(box.adjusted(-3, -1, 3, 1), theme_.colour({Ink::Role::Paper, 0, 0.8}));
  painter.setPen(theme_.text);
  painter.drawText(box, kFlags, text);
}

}  // namespace bochner
