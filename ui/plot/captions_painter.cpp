#include "ui/plot/captions_painter.h"

#include <QFontMetrics>

#include "core/base/text.h"
#include "core/figures/ticks.h"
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
  return symbolScale(font) * (entry.symbol == LegendEntry::Symbol::Line ? 18 : 9);
}

}  // namespace

CaptionsPainter::CaptionsPainter(const Figure& figure, const Theme& theme, const QFont& font,
                                 QSize size)
    : figure_(figure),
      theme_(theme),
      title_(font),
      small_(smallFont(font)),
      width_(size.width()),
      height_(size.height()) {
  title_.setBold(true);
  title_.setPointSizeF(1.1 * font.pointSizeF());
  layOutLegend();
  layOutCaveats();
}

QFont CaptionsPainter::smallFont(const QFont& font) {
  QFont small = font;
  small.setPointSizeF(0.92 * font.pointSizeF());
  return small;
}

int CaptionsPainter::subtitleLines() const {
  static const QString kLongest = "test error 8.8% (8.8 to 88.8) · agrees with exact on 88.8%";
  // The methods' plots stand in a row, so all of them leave room for the longest subtitle.
  const bool inRow =
      !figure_.ownRow && (figure_.titleInk.role == Ink::Role::Method || !figure_.heat.empty());
  const QString text = inRow ? kLongest : toQt(figure_.subtitle);
  return text.contains(" · ") && QFontMetrics(small_).horizontalAdvance(text) + 2 * kMargin > width_
             ? 2
             : 1;
}

int CaptionsPainter::headerHeight() const {
  if (figure_.title.empty() && figure_.subtitle.empty()) return 4 * kGap + lineHeight(small_);
  return 4 * kGap + lineHeight(title_) + (subtitleLines() + 1) * lineHeight(small_);
}

int CaptionsPainter::footerHeight() const {
  return static_cast<int>(legendRows_.size() - 1) * lineHeight(small_) + caveatsHeight_;
}

void CaptionsPainter::layOutLegend() {
  const std::size_t mostRows = 1 + std::clamp(height_ / 5 / lineHeight(small_), 1, 4);
  int room = width_ - kMargin;
  for (const HeatLayer& heat : figure_.heat) {
    if (heat.hasColourBar())
      room -= QFontMetrics(small_).horizontalAdvance(limitOf(heat, heat.scale.low) +
                                                     limitOf(heat, heat.scale.high)) +
              barWidthOf(heat) + 3 * kGap + 1 + kEntryGap;
  }
  std::span<const LegendEntry> left = figure_.legend;
  do {
    legendRows_.push_back(left.first(countFitting(left, std::exchange(room, width_ - kMargin))));
    left = left.subspan(legendRows_.back().size());
  } while (!left.empty() && legendRows_.size() < mostRows);
  if (!left.empty()) caveats_ = QString("And %1 more.").arg(left.size());
}

void CaptionsPainter::layOutCaveats() {
  caveats_ = (caveats_ + " " + toQt(onOneLine(asSentences(figure_.caveats)))).trimmed();
  if (caveats_.isEmpty()) return;
  const QFontMetrics metrics(smallFont(small_));
  const auto measure = [&] {
    return metrics.boundingRect({0, 0, width_ - 2 * kMargin, 0}, Qt::TextWordWrap, caveats_)
        .height();
  };
  // A plot without axes is only there for its words.
  const int most = std::max(height_ / (figure_.x.label.empty() ? 2 : 4), 2 * metrics.height());
  while (measure() > most && caveats_.size() > 20)
    caveats_ = caveats_.left(caveats_.size() * 9 / 10) + "…";
  caveatsHeight_ = measure() + kGap;
}

void CaptionsPainter::draw(QPainter& painter, int unusedHeight) const {
  QRect row(kMargin, 2 * kGap, width_ - 2 * kMargin, lineHeight(title_));
  if (figure_.title.empty() && figure_.subtitle.empty())
    row.translate(0, -lineHeight(title_) - subtitleLines() * lineHeight(small_));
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
  drawLine(toQt(onOneLine(figure_.title)), title_);

  painter.setPen(theme_.muted);
  const QString subtitle = toQt(onOneLine(figure_.subtitle));
  if (subtitleLines() == 2) drawLine(subtitle.section(" · ", 0, 0), small_);
  drawLine(
      (subtitleLines() == 2 ? subtitle.section(" · ", 1) : QString(subtitle)).replace(" · ", "; "),
      small_);
  painter.setFont(small_);
  row.adjust(0, 1, kMargin, 1);
  for (const HeatLayer& heat : figure_.heat) {
    if (heat.hasColourBar()) row.setLeft(drawColourBar(painter, heat, row) + kEntryGap);
  }
  drawEntries(painter, legendRows_[0], row);

  row = {kMargin, height_ - unusedHeight - footerHeight() - kGap, width_ - kMargin,
         lineHeight(small_)};
  for (const auto entries : std::span(legendRows_).subspan(1)) {
    drawEntries(painter, entries, row);
    row.translate(0, row.height());
  }
  painter.setFont(smallFont(small_));
  painter.setPen(theme_.text);
  painter.drawText(QRect(kMargin, row.top(), width_ - 2 * kMargin, caveatsHeight_),
                   Qt::TextWordWrap | Qt::TextDontClip, caveats_);
}

QString CaptionsPainter::nameOf(const LegendEntry& entry) const {
  return QFontMetrics(small_).elidedText(toQt(onOneLine(entry.name)), Qt::ElideMiddle,
                                         width_ - 2 * kMargin - symbolWidth(entry, small_) - kGap);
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

QString CaptionsPainter::limitOf(const HeatLayer& heat, double value) {
  return toQt(formatWithin(value, heat.scale, heat.sharp ? 3 : 2) + heat.suffix).replace('-', u'−');
}

int CaptionsPainter::barWidthOf(const HeatLayer& heat) const {
  return width_ / (heat.sharp ? 6 : 4);
}

/// Returns where it ends.
int CaptionsPainter::drawColourBar(QPainter& painter, const HeatLayer& heat,
                                   const QRect& row) const {
  int x = row.left();
  const auto drawLimit = [&](double value) {
    const QString text = limitOf(heat, value);
    painter.setPen(theme_.text);
    painter.drawText(row.adjusted(x - row.left(), 0, 0, 0), Qt::AlignVCenter, text);
    x += painter.fontMetrics().horizontalAdvance(text) + kGap;
  };
  drawLimit(heat.scale.low);
  const QRect bar(x, row.center().y() - 4, barWidthOf(heat), 9);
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
    if (hasOwnShape(entry.ink) && marksItsLines(figure_))
      drawMarkers(painter, {{}, entry.ink, 8}, {middle}, theme_);
  } else if (entry.symbol == LegendEntry::Symbol::Frame) {
    painter.setPen(QPen(theme_.colour(entry.ink), 1.6));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(box.left(), middle.y() - 4, 8, 8));
  } else if (entry.symbol == LegendEntry::Symbol::Swatch) {
    fillBar(painter, QRectF(box.left(), middle.y() - 4.5, 9, 9), entry.ink, figure_, theme_);
  } else {
    const Marker marker = entry.symbol == LegendEntry::Symbol::OutlinedMarker ? Marker::Rimmed
                          : entry.symbol == LegendEntry::Symbol::Ring         ? Marker::Ring
                                                                              : Marker::Filled;
    drawMarkers(painter, {{}, entry.ink, 8, marker}, {middle}, theme_);
  }
  painter.restore();
}

}  // namespace bochner
