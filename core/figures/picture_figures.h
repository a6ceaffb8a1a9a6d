#pragma once

#include "core/explain/error_explanation.h"
#include "core/figures/figure.h"

namespace bochner {

/// The picture that a data set was read from.
Figure pictureFigure(const Dataset& picture);

/// Whether each row is itself a square picture: its inputs are named as pixels, row by row from the
/// top.
bool rowsArePictures(const Schema& schema);

/// Some training rows as pictures, and then the test rows that are most wrong.
std::vector<Figure> rowGalleries(const ErrorExplanation& found);

}  // namespace bochner
