#pragma once

#include <QFont>
#include <QPainter>

#include "ui/plot/theme.h"

namespace bochner {

/// Draws the words around a plot, and never on it. The title, subtitle and legend go above; that
/// header's height depends on the width alone, so plots side by side line up. The caveats, and any
/// of the legend that is left over, go below.
class CaptionsPainter {
 public:
  CaptionsPainter(const Figure& figure, const Theme& theme, const QFont& font, QSize size);

  static QFont smallFont(const QFont& font);

  QMargins room() const { return {0, headerHeight(), 0, footerHeight()}; }

  /// The captions under the plot are raised by `unusedHeight`, so that they stay next to it.
  void draw(QPainter& painter, int unusedHeight) const;

 private:
  int headerHeight() const;
  int footerHeight() const;
  int subtitleLines() const;
  void layOutLegend();
  void layOutCaveats();
  int widthOf(const LegendEntry& entry) const;
  QString nameOf(const LegendEntry& entry) const;
  std::size_t countFitting(std::span<const LegendEntry> entries, int width) const;
  void drawEntries(QPainter& painter, std::span<const LegendEntry> entries, QRect row) const;
  static QString limitOf(const HeatLayer& heat, double value);
  int barWidthOf(const HeatLayer& heat) const;
  int drawColourBar(QPainter& painter, const HeatLayer& heat, const QRect& row) const;
  void drawSymbol(QPainter& painter, const LegendEntry& entry, const QRectF& place) const;

  const Figure& figure_;
  const Theme& theme_;
  QFont title_;
  QFont small_;
  int width_;
  int height_;
  std::vector<std::span<const LegendEntry>> legendRows_;  ///< The first is the header's.
  QString caveats_;
  int caveatsHeight_ = 0;
};

}  // namespace bochner
