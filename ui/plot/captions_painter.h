#pragma once

#include <QFont>
#include <QPainter>

#include "ui/plot/theme.h"

namespace bochner {

/// Draws the words around a plot: title, subtitle and legend above it, and caveats on it.
/// The header's height depends on the width alone, so plots side by side line up.
class CaptionsPainter {
 public:
  CaptionsPainter(const Figure& figure, const Theme& theme, const QFont& font, int width);

  static QFont smallFont(const QFont& font);

  int headerHeight() const;
  void draw(QPainter& painter, const QRect& plotArea) const;

 private:
  int subtitleLines() const;
  void drawCaveats(QPainter& painter, const QRect& plotArea) const;
  void drawLegend(QPainter& painter, QRect row, const QRect& plotArea) const;
  int widthOf(const LegendEntry& entry) const;
  QString nameOf(const LegendEntry& entry) const;
  std::size_t countFitting(std::span<const LegendEntry> entries, int width) const;
  void drawEntries(QPainter& painter, std::span<const LegendEntry> entries, QRect row) const;
  int drawColourBar(QPainter& painter, const HeatLayer& heat, const QRect& row) const;
  void drawSymbol(QPainter& painter, const LegendEntry& entry, const QRectF& place) const;

  const Figure& figure_;
  const Theme& theme_;
  QFont title_;
  QFont small_;
  int width_;
};

}  // namespace bochner
