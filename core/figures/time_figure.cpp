#include "core/figures/time_figure.h"

#include <array>

#include "core/base/text.h"
#include "core/figures/captions.h"

namespace bochner {
namespace {

struct Stage {
  const char* name;
  double StageSeconds::*seconds;
  double opacity;
};

constexpr std::array kStages{Stage{"features or kernel", &StageSeconds::features, 1},
                             Stage{"solve", &StageSeconds::solve, 0.58},
                             Stage{"predict", &StageSeconds::predict, 0.28}};

}  // namespace

std::optional<Figure> timeFigure(const Fits& fits) {
  if (fits.stage < Fits::Stage::PicturesDone) return std::nullopt;

  double longest = 0;
  for (const MethodFit& result : fits.trained) longest = std::max(longest, result.seconds.total());
  if (fits.trained.empty()) return Figure{.title = "Time", .subtitle = "nothing was trained"};

  const double unit = longest < 1 ? 1e-3 : 1;
  auto row = static_cast<double>(fits.trained.size());
  Figure figure{
      .title = "Time",
      .subtitle = "to train and predict, on " + counted(fits.settings.threadCount(), "thread"),
      .x = {longest < 1 ? "milliseconds" : "seconds", {0, 1.4 * longest / unit}, false, true},
      .y = {.range = {0.4, row + 0.6}}};
  for (const Stage& stage : kStages) {
    figure.legend.push_back({stage.name, Ink{}.faded(stage.opacity), LegendEntry::Symbol::Swatch});
  }
  for (const MethodFit& result : fits.trained) {
    const std::string name = nameOf(*result.method, fits.settings);
    double end = 0;
    for (const Stage& stage : kStages) {
      const double seconds = result.seconds.*stage.seconds;
      figure.bars.push_back({{{end, end + seconds / unit}, {row - 0.28, row + 0.28}},
                             inkOf(*result.method).faded(stage.opacity),
                             name + ", " + stage.name + ": " + formatSeconds(seconds)});
      end += seconds / unit;
    }
    figure.labels.push_back({{end, row},
                             formatSeconds(result.seconds.total()),
                             {Ink::Role::Muted},
                             Label::Anchor::Left});
    const Index rows = result.fit->trainRows;
    const bool sampled = rows < fits.data->train.rows();
    figure.y.ticks.push_back({row--, name + (sampled ? "\n" + counted(rows, "row") : "")});
  }
  return figure;
}

}  // namespace bochner
