#pragma once

#include "core/figures/figure.h"

namespace bochner {

/// One place in a gallery of small maps.
struct GalleryCell {
  std::optional<Figure> map{};
  std::string placeholder{};  ///< Shown in the middle if there is no map.
  std::string caption{};
  Ink captionInk{};
  std::string description{};         ///< Read out under the pointer.
  std::vector<SweepAxis> chooses{};  ///< What a click on the cell sets.
  bool best = false;
  bool current = false;
};

/// One figure of small maps in rows, with a heading over each column and a caption under each map.
/// It has no axes, so that the maps can be as large as possible.
Figure galleryFigure(const std::vector<std::string>& headings,
                     const std::vector<std::vector<GalleryCell>>& rows);

}  // namespace bochner
