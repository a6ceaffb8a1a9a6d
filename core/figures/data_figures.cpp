#include "core/figures/data_figures.h"

#include "core/base/text.h"
#include "core/figures/ticks.h"

namespace bochner {

Figure columnFigure(const DataSurvey& survey, const ColumnProfile& profile) {
  using Role = ColumnProfile::Role;
  const Column& column = *profile.column;
  const Histogram& histogram = profile.histogram;
  const Ink ink = profile.role == Role::Target
                      ? Ink{Ink::Role::Accent}
                      : Ink{Ink::Role::Muted}.faded(profile.role == Role::Input ? 1 : 0.5);
  Figure figure{
      .title = onOneLine(column.name),
      .subtitle = std::string(profile.roleName()) + " · " + std::string(profile.typeName()) +
                  (profile.missing > 0 ? " · " + formatCount(profile.missing) + " missing" : "")};
  for (const Doubt& doubt : survey.doubtsAbout(column)) figure.caveats.push_back(doubt.brief);
  if (histogram.counts.empty()) return figure;

  const auto most =
      static_cast<double>(*std::max_element(histogram.counts.begin(), histogram.counts.end()));
  figure.x = {.label = figure.title, .range = histogram.range.padded(0.02), .dates = column.dates};
  figure.y = {.label = "rows", .range = {0, 1.05 * most}, .grid = true};
  const auto bins = static_cast<double>(histogram.counts.size());
  for (std::size_t k = 0; k < histogram.counts.size(); ++k) {
    const Interval bin{histogram.range.at(static_cast<double>(k) / bins),
                       histogram.range.at(static_cast<double>(k + 1) / bins)};
    if (column.categorical())
      figure.x.ticks.push_back({bin.at(0.5), onOneLine(histogram.labels[k])});
    const std::string what =
        column.categorical() ? figure.x.ticks.back().text
                             : formatOn(figure.x, bin.low) + " to " + formatOn(figure.x, bin.high);
    figure.bars.push_back({{bin.padded(column.categorical() ? -0.12 : -0.04),
                            {0, static_cast<double>(histogram.counts[k])}},
                           ink,
                           what + ": " + counted(histogram.counts[k], "row")});
  }
  if (histogram.labels.size() < column.categories.size())
    figure.caveats.push_back("the commonest " + formatCount(std::ssize(histogram.labels)) + " of " +
                             profile.describeValues());
  return figure;
}

std::vector<Figure> columnFigures(const DataSurvey& survey) {
  constexpr std::size_t kMostPlots = 12;
  std::vector<const ColumnProfile*> shown;
  for (const auto role : {ColumnProfile::Role::Target, ColumnProfile::Role::Input}) {
    for (const ColumnProfile& profile : survey.profiles->columns) {
      if (profile.role == role && shown.size() < kMostPlots) shown.push_back(&profile);
    }
  }
  std::vector<Figure> figures;
  figures.reserve(shown.size());
  for (const ColumnProfile* profile : shown) figures.push_back(columnFigure(survey, *profile));
  if (const Index more = std::ssize(survey.profiles->columns) - std::ssize(shown); more > 0)
    figures.back().caveats.push_back(counted(more, "other column") + " not shown");
  return figures;
}

void markRow(Figure& map, RowPlace row, const DecisionMaps& maps) {
  if (row.position >= maps.data->partOf(row).rows()) return;
  const Point position = positionOf(row, *maps.scene, *maps.data);
  if (!map.x.range.contains(position.x) || !map.y.range.contains(position.y)) {
    map.caveats.emplace_back("the chosen row is out of view");
    return;
  }
  // Rings of two colours show on any ground.
  map.scatters.push_back({{position}, {Ink::Role::Text}, 7, Marker::Rimmed});
  for (const double size : {15, 17, 19, 21, 23})
    map.scatters.push_back({{position},
                            {size < 16 || size > 22 ? Ink::Role::Paper : Ink::Role::Text},
                            size,
                            Marker::Ring});
}

std::optional<RowPlace> rowNear(Point position, const Figure& map, const Scene& scene,
                                bool testPoints) {
  double nearest = 0.025;  // As a share of the plot's sides.
  std::optional<RowPlace> found;
  const auto search = [&](const std::vector<ScenePoint>& points, bool test) {
    for (Index k = 0; k < std::ssize(points); ++k) {
      const Point at = points[k].position;
      const double distance = std::hypot((at.x - position.x) / map.x.range.length(),
                                         (at.y - position.y) / map.y.range.length());
      if (!(distance < nearest)) continue;
      nearest = distance;
      found = {test, k};
    }
  };
  search(scene.trainPoints, false);
  if (testPoints) search(scene.testPoints, true);
  return found;
}

}  // namespace bochner
