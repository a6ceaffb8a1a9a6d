#include "core/figures/gallery.h"

#include <algorithm>

#include "core/figures/clipping.h"

namespace bochner {
namespace {

/// Copies the layers of `map` into the rectangle `place` of the gallery, with smaller marks.
void inset(Figure& gallery, const Figure& map, const Box& place) {
  const auto moveIn = [&](Polyline& points) {
    for (Point& point : points)
      point = {place.x.at(std::clamp(map.x.range.fractionOf(point.x), 0.0, 1.0)),
               place.y.at(std::clamp(map.y.range.fractionOf(point.y), 0.0, 1.0))};
  };
  for (const HeatLayer& heat : map.heat) {
    gallery.heat.push_back(heat);
    gallery.heat.back().extent = place;
    gallery.heat.back().inset = true;
  }
  for (ScatterLayer scatter : map.scatters) {
    if (scatter.marker == Marker::Ring) continue;
    moveIn(scatter.points);
    scatter.size *= 0.5;
    gallery.scatters.push_back(std::move(scatter));
  }
  for (LineLayer line : map.lines) {
    std::for_each(line.curves.begin(), line.curves.end(), moveIn);
    line.width = std::max(0.8 * line.width, 1.0);
    line.name.clear();
    gallery.lines.push_back(std::move(line));
  }
}

Polyline outlineOf(const Box& box) {
  const auto [x, y] = box;
  return {{x.low, y.low},  {x.high, y.low}, {x.high, y.high},
          {x.low, y.high}, {x.low, y.low},  {x.high, y.low}};
}

void addCell(Figure& gallery, const GalleryCell& cell, const Box& whole, double textHeight) {
  const Box place{whole.x.padded(-0.025), {whole.y.low + textHeight, whole.y.high - 0.01}};
  const double middle = whole.x.at(0.5);
  if (cell.map) {
    inset(gallery, clipped(*cell.map), place);
  } else {
    gallery.labels.push_back({{middle, place.y.at(0.5)}, cell.placeholder, {Ink::Role::Muted}});
  }
  gallery.lines.push_back({{outlineOf(place)}, {Ink::Role::Muted, 0, 0.5}, 1});
  if (cell.current)
    gallery.lines.push_back(
        {.curves = {outlineOf(place)}, .ink = {Ink::Role::Accent}, .width = 3, .passing = true});
  gallery.labels.push_back({.position = {middle, whole.y.low + 0.52 * textHeight},
                            .text = (cell.best ? "★ " : "") + cell.caption,
                            .ink = cell.captionInk,
                            .bold = cell.best});
  gallery.regions.push_back({whole, cell.description, cell.chooses});
}

/// The classes' markers, and the caveats that every map has.
void addCommonWords(Figure& gallery, const std::vector<std::vector<GalleryCell>>& rows) {
  bool first = true;
  for (const std::vector<GalleryCell>& row : rows) {
    for (const GalleryCell& cell : row) {
      if (!cell.map) continue;
      if (std::exchange(first, false)) {
        gallery.caveats = cell.map->caveats;
        std::ranges::copy_if(
            cell.map->legend, std::back_inserter(gallery.legend),
            [](const LegendEntry& entry) { return entry.ink.role == Ink::Role::Class; });
      }
      std::erase_if(gallery.caveats, [&](const std::string& caveat) {
        return std::ranges::count(cell.map->caveats, caveat) == 0;
      });
    }
  }
}

}  // namespace

Figure galleryFigure(const std::vector<std::string>& headings,
                     const std::vector<std::vector<GalleryCell>>& rows) {
  // A cell is one unit square. The more rows there are, the more of a unit a line of text takes.
  const auto height = static_cast<double>(rows.size());
  const double textHeight = std::min(0.05 + 0.035 * height, 0.25);
  Figure gallery{
      .x = {.label = "column", .range = {0, static_cast<double>(headings.size())}, .hidden = true},
      .y = {.range = {0, height + 1.1 * textHeight}, .hidden = true},
      .ownRow = std::min(0.55 + 0.65 * height, 2.5)};
  for (double left = 0; const std::string& heading : headings)
    gallery.labels.push_back(
        {.position = {left++ + 0.5, height + 0.55 * textHeight}, .text = heading, .bold = true});
  bool anyCurrent = false;
  for (double top = height; const std::vector<GalleryCell>& row : rows) {
    for (double left = 0; const GalleryCell& cell : row) {
      addCell(gallery, cell, {{left, left + 1}, {top - 1, top}}, textHeight);
      anyCurrent |= cell.current;
      ++left;
    }
    --top;
  }
  addCommonWords(gallery, rows);
  if (anyCurrent)
    gallery.legend.push_back({"in use", {Ink::Role::Accent}, LegendEntry::Symbol::Frame});
  return gallery;
}

}  // namespace bochner
