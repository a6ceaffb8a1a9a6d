#pragma once

#include <QColor>
#include <array>
#include <span>

#include "core/figures/figure.h"

namespace bochner {

/// The colours of the window and its plots. Methods and classes take different hues from the
/// Okabe–Ito and Tol palettes, which stay distinct with the common kinds of colour blindness.
struct Theme {
  QColor paper;
  QColor panel;
  QColor text;
  QColor muted;
  QColor border;
  QColor grid;
  QColor accent;
  QColor alert;
  std::array<QColor, 8> featureMaps;  ///< By position. Further ones take these again.
  std::array<QColor, 3> machines;     ///< Exact ridge's is the text's.

  static const Theme& of(bool dark);

  QColor colour(Ink ink) const;

  /// A heat map's colour, `fraction` of the way along its scale.
  QColor shade(HeatLayer::Palette palette, double fraction, int classIndex = 0) const;
};

/// Gives the whole application the theme's palette and style.
void applyTheme(const Theme& theme);

}  // namespace bochner
