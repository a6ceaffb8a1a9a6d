#include <map>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/kernel_figures.h"
#include "core/figures/scene_layers.h"

namespace bochner {
namespace {

/// Of k(x, x), which is 1 for most kernels.
Interval scaleOf(const KernelProbe& probed) {
  const double top = probed.profile.maxCoeff();
  return {std::min(-0.3 * top, probed.profile.minCoeff()), top};
}

/// A law's density over a histogram of each map's draws from it, and a tick for each of the first.
void addDraws(Figure& figure, const KernelProbe& probed, std::vector<double> ProbedMap::*which,
              const Polyline& density, double top) {
  constexpr Index kBins = 25;
  constexpr std::size_t kMostTicks = 300;
  const Interval range = figure.x.range;
  figure.y = {"density", {0, top}, false, true};
  double floor = 0;
  for (const ProbedMap& map : probed.maps) {
    const std::vector<double>& draws = map.*which;
    if (draws.empty()) continue;
    const Ink ink = inkOf(*map.method);
    std::vector<Index> counts(kBins);
    LineLayer ticks{{}, ink, 1};
    floor -= 0.08 * top;
    Index beyond = 0;
    for (const double draw : draws) {
      ++(range.contains(draw)
             ? counts[std::min(static_cast<Index>(kBins * range.fractionOf(draw)), kBins - 1)]
             : beyond);
      if (ticks.curves.size() < kMostTicks && range.contains(draw))
        ticks.curves.push_back({{draw, floor + 0.01 * top}, {draw, floor + 0.07 * top}});
    }
    for (Index bin = 0; bin < kBins; ++bin) {
      const Interval across{range.at(static_cast<double>(bin) / kBins),
                            range.at(static_cast<double>(bin + 1) / kBins)};
      const double height =
          static_cast<double>(counts[bin]) / (static_cast<double>(draws.size()) * across.length());
      figure.bars.push_back({{across, {0, height}},
                             ink.faded(0.3),
                             std::string(map.method->name) + ": " + counted(counts[bin], "draw")});
      figure.y.range.include(1.05 * height);
    }
    figure.lines.push_back(ticks);
    figure.legend.push_back(
        {std::string(map.method->name), ink.faded(0.5), LegendEntry::Symbol::Swatch});
    if (beyond > 0) figure.caveats.push_back(counted(beyond, "draw") + " off the axis");
  }
  figure.y.range.low = floor;
  figure.lines.push_back({{density}, {}, 1.6, Dash::Dashed, "density"});
  figure.legend.push_back({"law", {}, LegendEntry::Symbol::Line, Dash::Dashed});
}

double peakOf(const Polyline& density) {
  return std::max_element(density.begin(), density.end(),
                          [](Point a, Point b) { return a.y < b.y; })
      ->y;
}

void markProbe(Figure& figure, const KernelProbe& probed) {
  const Point probe = probed.probe;
  figure.scatters.push_back(
      {{{probe.x, probed.scene->oneInput ? 1 : probe.y}}, {Ink::Role::Paper}, 10, Marker::Rimmed});
  figure.legend.push_back({"x", {Ink::Role::Paper}, LegendEntry::Symbol::OutlinedMarker});
}

/// Between neighbouring nodes that lie in different cells.
std::vector<Polyline> cellWalls(const std::vector<Index>& cells, const HeatLayer& layer) {
  const Index width = layer.columns;
  const Index height = layer.rows();
  const auto corner = [&](Index i, Index j) {
    return Point{layer.extent.x.at(static_cast<double>(i) / static_cast<double>(width)),
                 layer.extent.y.at(static_cast<double>(j) / static_cast<double>(height))};
  };
  std::vector<Polyline> walls;
  const auto add = [&](Point from, Point to) {
    walls.empty() || walls.back().back() != from ? walls.push_back({from, to})
                                                 : void(walls.back().back() = to);
  };
  for (Index k = 0; k < width * height; ++k) {
    const Index i = k / height;
    const Index j = k % height;
    if (i > 0 && cells[i + j * width] != cells[i - 1 + j * width])
      add(corner(i, j), corner(i, j + 1));
  }
  for (Index k = width; k < width * height; ++k) {
    if (cells[k] != cells[k - width])
      add(corner(k % width, k / width), corner(k % width + 1, k / width));
  }
  return walls;
}

Figure singleDrawFigure(const KernelProbe& probed, const ProbedMap& map) {
  const Scene& scene = *probed.scene;
  const SingleDraw& draw = map.last;
  if (draw.values.size() != map.around.size())
    return {.title = std::string(map.method->name), .subtitle = "too many inputs to show one draw"};
  const bool wave = draw.kind == SingleDraw::Kind::Wave;
  const bool grid = draw.kind == SingleDraw::Kind::Grid;
  Figure figure = fieldFigure(scene, draw.values, wave ? "cosine" : "kernel",
                              {wave || draw.kind == SingleDraw::Kind::Product ? -1.0 : 0.0, 1},
                              inkOf(*map.method));
  constexpr std::array kNames{": wave ", ": grid ", ": landmark ", ": neuron ", ": product "};
  figure.title = std::string(map.method->name) + kNames.at(static_cast<std::size_t>(draw.kind)) +
                 formatCount(map.draws);
  figure.titleInk = inkOf(*map.method);
  constexpr std::array kOthers{"each shaded cell is one feature",
                               "the kernel around one training row",
                               "one ReLU unit, as a share of its largest value",
                               "one product, as a share of its largest value"};
  figure.subtitle =
      wave ? "one cosine feature, of wavelength " +
                 formatNumber(draw.wavelength / probed.settings.lengthScale.value(), 2) + " ℓ"
           : kOthers.at(static_cast<std::size_t>(draw.kind) - 1);
  if (!grid) return figure;

  HeatLayer cells = latticeLayer(Box{figure.x.range, figure.y.range},
                                 scene.oneInput ? draw.values.size() : KernelProbe::kSide);
  cells.values.assign(draw.values.begin(), draw.values.end());
  cells.palette = HeatLayer::Palette::Tint;
  // Even one point shows.
  cells.scale = {0, std::max(draw.values.maxCoeff(), 1.0) * 1.5};
  cells.scale.low = 1e-3;
  cells.logarithmic = cells.sharp = true;
  cells.quantity = "points in the cell";
  figure.lines = {{cellWalls(draw.cells, cells), inkOf(*map.method), 1.6}};
  figure.heat = {cells};
  if (scene.oneInput) figure.y.label.clear();
  markProbe(figure, probed);
  return figure;
}

}  // namespace

void setTitle(Figure& figure, const InspectedMap& map, const Settings& settings) {
  figure.title = std::string(map.method->name) + ", D = " + formatCount(map.draws);
  figure.titleInk = inkOf(*map.method);
  if (map.shortened) figure.caveats.push_back("the first of " + counted(settings.draws, "draw"));
}

Figure profileFigure(const KernelProbe& probed) {
  const Interval offsets{probed.offsets(0), probed.offsets(Eigen::last)};
  Figure figure{.title = probed.singleDraws ? "Profile so far" : "Profile",
                .subtitle = "along a line through x",
                .x = {"x − y, scaled", offsets, false, true},
                .y = {"k(x, y)", {scaleOf(probed).low, 1.1 * scaleOf(probed).high}, false, true}};
  for (const ProbedMap& map : probed.maps) {
    const Ink ink = inkOf(*map.method);
    const std::string name(map.method->name);
    if (map.deviations.size() > 0)
      figure.bands.push_back({curveAcross(offsets, probed.profile - 2 * map.deviations),
                              curveAcross(offsets, probed.profile + 2 * map.deviations),
                              ink.faded(0.15)});
    figure.lines.push_back({{curveAcross(offsets, map.profile)}, ink, 1.8, Dash::Solid, name});
    figure.legend.push_back({name, ink});
    figure.y.range.include(map.profile.minCoeff() - 0.05);
    figure.y.range.include(map.profile.maxCoeff() + 0.05);
  }
  figure.lines.push_back({{curveAcross(offsets, probed.profile)}, {}, 1.4, Dash::Dashed, "exact"});
  figure.legend.push_back({"exact", {}, LegendEntry::Symbol::Line, Dash::Dashed});
  if (!figure.bands.empty()) figure.subtitle = "the band is ±2 SD in theory";
  return figure;
}

Figure spectrumFigure(const KernelProbe& probed) {
  if (probed.spectrum.empty())
    return {.title = "Spectrum", .subtitle = "there is none, as k is not a function of x − y"};
  Figure figure{
      .title = "Spectrum",
      .subtitle = "the profile's Fourier transform",
      .x = {"frequency ω, first input", {probed.spectrum.front().x, probed.spectrum.back().x}}};
  if (probed.frame) figure.x.range = {-6 / *probed.frame, 6 / *probed.frame};
  addDraws(figure, probed, &ProbedMap::frequencies, probed.spectrum,
           std::max(1.3 * peakOf(probed.spectrum), 1.2 * probed.frame.value_or(0)));
  return figure;
}

Figure pitchFigure(const KernelProbe& probed) {
  Figure figure{.title = "Grid pitches", .subtitle = "random grids cannot make this kernel"};
  if (!probed.signedPitchCurve.empty()) {
    figure.subtitle = "there are none, as δ·k″(δ) goes below zero";
    figure.x = {"pitch δ, first input", {}, false, true};
    figure.y = {"δ·k″(δ)", {}, false, true};
    figure.lines = {{{probed.signedPitchCurve}, {}, 1.6, Dash::Dashed, "δ·k″(δ)"},
                    {{{{0, 0}, {probed.signedPitchCurve.back().x, 0}}}, {Ink::Role::Muted}, 1}};
    frameLines(figure);
  }
  if (probed.pitchDensity.empty()) return figure;
  const double length = probed.settings.lengthScale.value();
  const bool single = probed.pitchDensity.size() == 1;
  const double top = single ? 4 / length : 1.3 * peakOf(probed.pitchDensity);
  figure.subtitle = single ? "always ℓ" : "their density is δ·k″(δ)";
  figure.x = {"pitch δ, first input", {0, 8 * length}};
  addDraws(figure, probed, &ProbedMap::pitches,
           single ? Polyline{probed.pitchDensity[0], {probed.pitchDensity[0].x, top}}
                  : probed.pitchDensity,
           top);
  return figure;
}

std::vector<Figure> aroundProbeFigures(const KernelProbe& probed) {
  std::vector<Figure> row;
  for (const ProbedMap& map : probed.maps) {
    Figure& figure = row.emplace_back(
        fieldFigure(*probed.scene, map.around, "z(x)·z(y)", scaleOf(probed), inkOf(*map.method)));
    setTitle(figure, map, probed.settings);
    if (probed.singleDraws)
      figure.title = std::string(map.method->name) + ": first " + formatCount(map.draws);
    figure.subtitle =
        "its RMS difference from exact is " +
        formatNumber((map.around - probed.around).norm() / std::sqrt(map.around.size()), 2);
  }
  row.push_back(fieldFigure(*probed.scene, probed.around, "k(x, y)", scaleOf(probed), {}));
  row.back().title = "Exact kernel";
  row.back().subtitle = "how alike each place is to x";
  for (Figure& figure : row) markProbe(figure, probed);
  return row;
}

std::vector<Figure> singleDrawFigures(const KernelProbe& probed) {
  std::vector<Figure> figures;
  figures.reserve(probed.maps.size());
  for (const ProbedMap& map : probed.maps) figures.push_back(singleDrawFigure(probed, map));
  return figures;
}

}  // namespace bochner
