#include "ui/plot/captions_painter.h"

#include <QFontMetrics>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/marks.h"

namespace bochner {
namespace {

constexpr int kMargin = 10;
constexpr int kGap = 3;
constexpr int kEntryGap = 10;

int lineHeight(const QFont& font) {
  return QFontMetrics(font).height() + 1;
}

/// A legend's symbols grow with its type, in whole steps.
int symbolScale(const QFont& font) {
  return std::max(1, (lineHeight(font) + 4) / 16);
}

int symbolWidth(const LegendEntry& entry, const QFont& font) {
  return symbolScale(font) * (entry.symbol == LegendEntry::Symbol::Line ? 14 : 9);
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

void CaptionsPainter::draw(QPainter& painter, const QRect& plotArea) const {
  QRect row(kMargin, 2 * kGap, width_ - 2 * kMargin, lineHeight(title_));
  const auto drawLine = [&](const QString& text, QFont font) {
    // A little smaller is better than cut short.
    const double fit = row.width() / (QFontMetricsF(font).horizontalAdvance(text) + 8);
    font.setPointSizeF(font.pointSizeF() * std::clamp(fit, 0.75, 1.0));
    painter.setFont(font);
    painter.drawText(row, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, row.width()));
    row = {row.left(), row.bottom() + 1, row.width(), lineHeight(small_)};
  };
  painter.setPen(theme_.colour(figure_.titleInk));
  drawLine(toQt(figure_.title), title_);

  painter.setPen(theme_.muted);
  const QString subtitle = toQt(figure_.subtitle);
  if (subtitleLines() == 2) drawLine(subtitle.section(" · ", 0, 0), small_);
  drawLine(subtitleLines() == 2 ? subtitle.section(" · ", 1) : subtitle, small_);
  painter.setFont(small_);
  drawLegend(painter, row.adjusted(0, 1, kMargin, 1), plotArea);
  drawCaveats(painter, plotArea);
}

QString CaptionsPainter::nameOf(const LegendEntry& entry) const {
  return QFontMetrics(small_).elidedText(toQt(entry.name), Qt::ElideRight, width_ / 2);
}

int CaptionsPainter::widthOf(const LegendEntry& entry) const {
  return symbolWidth(entry, small_) + kGap + QFontMetrics(small_).horizontalAdvance(nameOf(entry));
}

std::size_t CaptionsPainter::countFitting(std::span<const LegendEntry> entries, int width) const {
  std::size_t count = 0;
  for (; count < entries.size() && widthOf(entries[count]) <= width; ++count) {
    width -= widthOf(entries[count]) + kEntryGap;
  }
  return count;
}

void CaptionsPainter::drawEntries(QPainter& painter, std::span<const LegendEntry> entries,
                                  QRect row) const {
  for (const LegendEntry& entry : entries) {
    painter.setPen(theme_.text);
    painter.drawText(row.adjusted(symbolWidth(entry, small_) + kGap, 0, 0, 0),
                     Qt::AlignVCenter | Qt::TextSingleLine, nameOf(entry));
    drawSymbol(painter, entry,
               QRectF(row.left(), row.top(), symbolWidth(entry, small_), row.height()));
    row.setLeft(row.left() + widthOf(entry) + kEntryGap);
  }
}

/// Entries that the header has no room for go along the bottom of the plot.
void CaptionsPainter::drawLegend(QPainter& painter, QRect row, const QRect& plotArea) const {
  constexpr std::size_t kMostExtraRows = 3;
  for (const HeatLayer& heat : figure_.heat) {
    if (heat.hasColourBar()) row.setLeft(drawColourBar(painter, heat, row) + kEntryGap);
  }
  std::span<const LegendEntry> left = figure_.legend;
  const auto take = [&](int width) {
    const auto taken = left.first(countFitting(left, width));
    left = left.subspan(taken.size());
    return taken;
  };
  drawEntries(painter, take(row.width()), row);

  std::vector<std::span<const LegendEntry>> extraRows;
  while (!left.empty() && extraRows.size() < kMostExtraRows)
    extraRows.push_back(take(plotArea.width() - kGap));
  const int lines = static_cast<int>(extraRows.size()) + (left.empty() ? 0 : 1);
  row = {plotArea.left() + 1, plotArea.bottom() - lines * row.height(), plotArea.width() - 1,
         row.height()};
  painter.fillRect(row.left(), row.top(), row.width(), lines * row.height(),
                   theme_.colour({Ink::Role::Paper, 0, 0.8}));
  row.setLeft(row.left() + kGap);
  for (const auto entries : extraRows) {
    drawEntries(painter, entries, row);
    row.translate(0, row.height());
  }
  if (!left.empty())
    painter.drawText(row, Qt::AlignVCenter, QString("and %1 more").arg(left.size()));
}

/// Returns where it ends.
int CaptionsPainter::drawColourBar(QPainter& painter, const HeatLayer& heat,
                                   const QRect& row) const {
  int x = row.left();
  const auto drawLimit = [&](double value) {
    const QString text =
        toQt(formatNumber(value, heat.sharp ? 3 : 2) + heat.suffix).replace('-', u'−');
    painter.setPen(theme_.text);
    painter.drawText(row.adjusted(x - row.left(), 0, 0, 0), Qt::AlignVCenter, text);
    x += painter.fontMetrics().horizontalAdvance(text) + kGap;
  };
  drawLimit(heat.scale.low);
  const QRect bar(x, row.center().y() - 4, row.width() / (heat.sharp ? 6 : 4), 9);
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
                                 const QRectF& place) const {
  const int scale = symbolScale(small_);
  const QPointF middle;
  const QRectF box(-place.width() / scale / 2, 0, place.width() / scale, 0);
  painter.save();
  painter.translate(place.center());
  painter.scale(scale, scale);
  painter.setRenderHint(QPainter::Antialiasing);
  if (entry.symbol == LegendEntry::Symbol::Line) {
    painter.setPen(linePen(entry.ink, entry.dash == Dash::Solid ? 2.2 : 1.4, entry.dash, theme_));
    painter.drawLine(QPointF(box.left(), middle.y()), QPointF(box.right(), middle.y()));
  } else if (entry.symbol == LegendEntry::Symbol::Frame) {
    painter.setPen(QPen(theme_.colour(entry.ink), 1.6));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(box.left(), middle.y() - 4, 8, 8));
  } else if (entry.symbol == LegendEntry::Symbol::Swatch) {
    painter.fillRect(QRectF(box.left(), middle.y() - 4.5, 9, 9), theme_.colour(entry.ink));
  } else {
    const Marker marker = entry.symbol == LegendEntry::Symbol::OutlinedMarker ? Marker::Rimmed
                          : entry.symbol == LegendEntry::Symbol::Ring         ? Marker::Ring
                                                                              : Marker::Filled;
    drawMarkers(painter, {{}, entry.ink, 8, marker}, {middle}, theme_);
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
