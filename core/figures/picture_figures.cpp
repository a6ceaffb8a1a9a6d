#include "core/figures/picture_figures.h"

#include <cmath>
#include <numeric>

#include "core/base/text.h"
#include "core/figures/captions.h"

namespace bochner {
namespace {

constexpr std::size_t kPicturesAcross = 4;
constexpr std::size_t kPicturesDown = 3;

/// Dark ink on white, with words under each picture.
Figure galleryOf(const Schema& schema, const Examples& examples, const std::vector<Index>& rows,
                 const std::function<std::string(Index)>& wordsFor) {
  constexpr double kLineHeight = 1.3;
  const std::vector<Input>& inputs = schema.encoder.inputs();
  const Index side = nearestWhole(std::sqrt(inputs.size()));
  Figure figure{.x = {" ", {0, kPicturesAcross}, false, false, {{-1, ""}}, false, true},
                .y = {"", {0, kLineHeight * kPicturesDown}, false, false, {{-1, ""}}, false, true}};
  for (std::size_t k = 0; k < std::min(rows.size(), kPicturesAcross * kPicturesDown); ++k) {
    const std::size_t line = kPicturesDown - k / kPicturesAcross;
    const Point corner{static_cast<double>(k % kPicturesAcross),
                       kLineHeight * static_cast<double>(line)};
    HeatLayer heat{{{corner.x + 0.07, corner.x + 0.93}, {corner.y - 0.93, corner.y - 0.07}},
                   side,
                   {},
                   HeatLayer::Palette::Grey,
                   {},
                   "value, negated"};
    for (Index cell = 0; cell < side * side; ++cell) {
      const Index input = (side - 1 - cell / side) * side + cell % side;
      heat.values.push_back(-inputs[input].transform.unscaled(
          examples.inputs.block({rows[k], 1}).columns({input, 1})(0)));
      heat.scale.include(heat.values.back());
    }
    heat.scale = heat.scale.padded(0);
    heat.sharp = heat.inset = true;
    figure.heat.push_back(std::move(heat));
    figure.labels.push_back(
        {{corner.x + 0.5, corner.y - 1.1}, shortened(onOneLine(wordsFor(rows[k])), 12)});
  }
  return figure;
}

}  // namespace

Figure pictureFigure(const Dataset& picture) {
  const double right = picture.inputs[0].values[picture.rows() - 1];
  const Box extent{{-0.5, right + 0.5}, {-0.5, picture.inputs[1].values[picture.rows() - 1] + 0.5}};
  HeatLayer heat{extent, nearestWhole(right) + 1, {}, HeatLayer::Palette::Grey,
                 {},     picture.target.name};
  for (Index row = 0; row < picture.rows(); ++row) {
    heat.values.push_back(picture.target.values[row]);
    heat.scale.include(heat.values.back());
  }
  heat.scale = heat.scale.padded(0);
  heat.sharp = true;
  return {.title = "The picture",
          .subtitle = "each pixel is a row",
          .x = {.label = picture.inputs[0].name, .range = extent.x, .sharedUnits = true},
          .y = {.label = picture.inputs[1].name, .range = extent.y, .sharedUnits = true},
          .heat = {heat}};
}

bool rowsArePictures(const Schema& schema) {
  const std::vector<Input>& inputs = schema.encoder.inputs();
  const Index side = nearestWhole(std::sqrt(inputs.size()));
  return schema.outcome.task == Task::Classification && side >= 4 &&
         side * side == std::ssize(inputs) &&
         std::all_of(inputs.begin(), inputs.end(),
                     [](const Input& input) { return input.name.starts_with("pixel"); });
}

std::vector<Figure> rowGalleries(const ErrorExplanation& found) {
  const PreparedData& data = *found.data;
  const auto nameOfClass = [&](double position) {
    return position < static_cast<double>(data.outcome().classCount())
               ? data.outcome().classes[static_cast<std::size_t>(position)]
               : "new";
  };
  std::vector<Index> rows(
      std::min<std::size_t>(data.train.rows(), kPicturesAcross * kPicturesDown));
  std::iota(rows.begin(), rows.end(), 0);
  Figure examples = galleryOf(*data.schema, data.train, rows,
                              [&](Index row) { return nameOfClass(data.train.targets(row)); });
  examples.title = "Some training rows";
  examples.subtitle = "as pictures, with their classes";

  const MethodFit& result = found.inspected();
  rows.clear();
  for (const RowPlace row : found.worst) rows.push_back(row.position);
  Figure mistakes = galleryOf(*data.schema, data.test, rows, [&](Index row) {
    return nameOfClass(data.test.targets(row)) + " as " + nameOfClass(result.fit->test.values(row));
  });
  mistakes.title = "Worst mistakes";
  mistakes.titleInk = inkOf(*result.method);
  mistakes.subtitle = rows.empty() ? "there are none" : "actual, as predicted";
  return {examples, mistakes};
}

}  // namespace bochner
