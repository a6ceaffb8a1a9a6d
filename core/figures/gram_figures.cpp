#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/kernel_figures.h"

namespace bochner {
namespace {

/// Row 1 is at the top.
Figure matrixFigure(const Matrix& matrix, HeatLayer::Palette palette, Interval scale,
                    const std::string& quantity) {
  const auto size = static_cast<double>(matrix.rows());
  const Interval range{0.5, size + 0.5};
  Figure figure{.x = {"row", range},
                .y = {"row", range, false, false, {{1, formatCount(matrix.rows())}, {size, "1"}}}};
  figure.x.ticks = {{1, "1"}, {size, formatCount(matrix.rows())}};
  const Matrix flipped = matrix.rowwise().reverse();
  figure.heat.push_back({.extent = {range, range},
                         .columns = matrix.rows(),
                         .values = {flipped.data(), flipped.data() + flipped.size()},
                         .palette = palette,
                         .scale = scale,
                         .quantity = quantity,
                         .sharp = true});
  return figure;
}

}  // namespace

std::vector<Figure> gramFigures(const GramMatrices& matrices) {
  std::vector<Figure> figures;
  for (const GramMatrices::Estimate& map : matrices.maps) {
    Figure& gram = figures.emplace_back(
        matrixFigure(map.gram.values, HeatLayer::Palette::Diverging, {-1, 1}, "z(x)·z(y)"));
    setTitle(gram, map, matrices.settings);
    gram.subtitle = "ZZᵀ";
  }
  Figure& exact = figures.emplace_back(
      matrixFigure(matrices.exact.values, HeatLayer::Palette::Diverging, {-1, 1}, "k(x, y)"));
  exact.title = "Exact Gram matrix";
  exact.subtitle =
      "K on " + counted(matrices.exact.values.rows(), "row") +
      (matrices.data->outcome().task == Task::Classification ? ", sorted by class"
                                                             : ", sorted from left to right");
  return figures;
}

std::vector<Figure> gramErrorFigures(const GramMatrices& matrices) {
  std::vector<Figure> figures;
  for (const GramMatrices::Estimate& map : matrices.maps) {
    const Matrix error = map.gram.values - matrices.exact.values;
    Figure& difference = figures.emplace_back(
        matrixFigure(error, HeatLayer::Palette::Diverging, {-0.3, 0.3}, "error"));
    difference.title = std::string(map.method->name) + " − exact";
    difference.titleInk = inkOf(*map.method);
    difference.subtitle = "the largest error is " + formatNumber(error.cwiseAbs().maxCoeff(), 2);
  }
  return figures;
}

Figure eigenvalueFigure(const GramMatrices& matrices) {
  const double largest = matrices.exact.eigenvalues(0);
  const double least = std::max(matrices.exact.eigenvalues(Eigen::last) / 30, 1e-8 * largest);
  Figure figure{.title = "Eigenvalues",
                .subtitle = "of each Gram matrix",
                .x = {"rank", {1, static_cast<double>(matrices.exact.values.rows())}, false, true},
                .y = {"eigenvalue", {least, 2 * largest}, true, true}};
  const auto add = [&](const Vector& values, const std::string& name, Ink ink, Dash dash) {
    // A map of lower rank leaves through the floor.
    Polyline curve;
    for (Index k = 0; k < values.size() && (k == 0 || values(k - 1) > least); ++k)
      curve.push_back({static_cast<double>(k + 1), std::max(values(k), least)});
    figure.lines.push_back({{curve}, ink, dash == Dash::Solid ? 2 : 1.4, dash, name});
    figure.legend.push_back({name, ink, LegendEntry::Symbol::Line, dash});
  };
  for (const GramMatrices::Estimate& map : matrices.maps)
    add(map.gram.eigenvalues, std::string(map.method->name), inkOf(*map.method), Dash::Solid);
  add(matrices.exact.eigenvalues, "exact", {}, Dash::Dashed);
  return figure;
}

}  // namespace bochner
