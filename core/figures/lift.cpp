#include "core/figures/lift.h"

#include "core/figures/captions.h"
#include "core/figures/scene_layers.h"

namespace bochner {
namespace {

/// Places are given as (u, v) from −1 to 1 across the map, and heights from 0 to 1.
class Lift {
 public:
  Lift(const Surface& surface, const LiftView& view)
      : scores_(surface.scores.reshaped(surface.width, surface.height())),
        window_(surface.window),
        view_(view) {
    // On a symmetric lattice, the least-squares plane has one simple sum for each slope.
    const Vector across = Vector::LinSpaced(scores_.rows(), -1, 1);
    const Vector up = Vector::LinSpaced(scores_.cols(), -1, 1);
    slope_ = {across.dot(scores_.rowwise().mean()) / across.squaredNorm(),
              up.dot(scores_.colwise().mean()) / up.squaredNorm()};
    // The sign is chosen so that a bowl opens upwards.
    if (scoreAt({0, 0}) > scores_.mean()) {
      scores_ = -scores_;
      slope_ = {-slope_.x, -slope_.y};
    }
    for (const Point corner : corners()) heights_.include(planeAt(corner));
  }

  static Polyline corners() { return {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}; }

  Point placeOf(Point position) const {
    return {2 * window_.x.fractionOf(position.x) - 1, 2 * window_.y.fractionOf(position.y) - 1};
  }

  void makeRoomFor(Point place) { heights_.include(heightAt(place)); }

  double scoreAt(Point place) const {
    const auto split = [](double along, Index nodes) {
      const double at = std::clamp((along + 1) / 2, 0.0, 1.0) * static_cast<double>(nodes - 1);
      const Index below = std::min(static_cast<Index>(at), nodes - 2);
      return std::pair(below, at - static_cast<double>(below));
    };
    const auto [i, s] = split(place.x, scores_.rows());
    const auto [j, t] = split(place.y, scores_.cols());
    return std::lerp(std::lerp(scores_(i, j), scores_(i + 1, j), s),
                     std::lerp(scores_(i, j + 1), scores_(i + 1, j + 1), s), t);
  }
  double planeAt(Point place) const { return -slope_.x * place.x - slope_.y * place.y; }
  double heightAt(Point place) const { return scoreAt(place) + planeAt(place); }
  bool hasRoomFor(double height) const { return heights_.padded(0.05).contains(height); }

  /// Where a point at that place and height is seen. With no height, it is on the floor.
  Point seen(Point place, std::optional<double> height = {}) const {
    const double z =
        height ? view_.rise * (0.35 + 1.35 * heights_.padded(0).fractionOf(*height)) : 0;
    const double depth = std::sin(view_.turn) * place.x + std::cos(view_.turn) * place.y;
    return {std::cos(view_.turn) * place.x - std::sin(view_.turn) * place.y,
            (z - 0.8 * view_.rise) * std::cos(view_.tilt) + depth * std::sin(view_.tilt)};
  }

 private:
  Matrix scores_;
  Box window_;
  LiftView view_;
  Point slope_;
  Interval heights_;
};

/// A wire mesh of the surface that the points rise onto, as far as it stays among their heights.
LineLayer meshOf(const Lift& lift) {
  constexpr int kWires = 12;
  constexpr int kPieces = 48;
  LineLayer mesh{{}, {Ink::Role::Muted, 0, 0.3}, 1};
  for (int wire = 0; wire < 2 * (kWires + 1); ++wire) {
    const int position = wire / 2;
    mesh.curves.emplace_back();
    for (int piece = 0; piece <= kPieces; ++piece) {
      Point place{2.0 * position / kWires - 1, 2.0 * piece / kPieces - 1};
      if (wire % 2 == 1) std::swap(place.x, place.y);
      if (const double height = lift.heightAt(place); lift.hasRoomFor(height))
        mesh.curves.back().push_back(lift.seen(place, height));
      else
        mesh.curves.emplace_back();
    }
  }
  std::erase_if(mesh.curves, [](const Polyline& curve) { return curve.size() < 2; });
  return mesh;
}

void addPlane(Figure& figure, const Lift& lift, const Surface& surface) {
  const Ink ink{Ink::Role::Accent};
  Polyline edge;
  for (const Point corner : Lift::corners())
    edge.push_back(lift.seen(corner, lift.planeAt(corner)));
  figure.bands.push_back({{edge[0], edge[1]}, {edge[3], edge[2]}, ink.faded(0.16)});
  figure.lines.push_back({{edge}, ink, 1.2});
  LineLayer trace{surface.curves, {}, 2.4};
  LineLayer shadow{surface.curves, {}, 1.6, Dash::Dashed};
  for (std::size_t c = 0; c < trace.curves.size(); ++c) {
    for (std::size_t k = 0; k < trace.curves[c].size(); ++k) {
      const Point place = lift.placeOf(surface.curves[c][k]);
      trace.curves[c][k] = lift.seen(place, lift.planeAt(place));
      shadow.curves[c][k] = lift.seen(place);
    }
  }
  figure.lines.insert(figure.lines.end(), {shadow, trace});
  figure.legend.insert(figure.legend.end(),
                       {{"plane", ink.faded(0.3), LegendEntry::Symbol::Swatch},
                        {"its trace"},
                        {"boundary", {}, LegendEntry::Symbol::Line, Dash::Dashed}});
}

}  // namespace

Figure liftFigure(const DecisionMap& map, const LiftView& view) {
  const Outcome& outcome = map.setup.data->outcome();
  Surface surface = *map.surface;
  if (surface.calibration) surface.scores = surface.calibration->shifted(surface.scores);
  Lift lift(surface, view);
  for (const ScenePoint& point : map.scene->trainPoints)
    lift.makeRoomFor(lift.placeOf(point.position));

  Figure figure{
      .title = "The lift",
      .subtitle = view.rise > 0 ? "drag to turn the view" : "the points have not risen yet",
      .x = {.label = "across", .range = {-1.45, 1.45}, .sharedUnits = true, .hidden = true},
      .y = {.range = {-1.45, 1.45}, .sharedUnits = true, .hidden = true}};
  std::vector<Point> points;
  std::vector<Ink> inks;
  ScatterLayer shadows{{}, {Ink::Role::Muted, 0, 0.25}, 3};
  for (const ScenePoint& point : map.scene->trainPoints) {
    const Point place = lift.placeOf(point.position);
    shadows.points.push_back(lift.seen(place));
    points.push_back(lift.seen(place, lift.heightAt(place)));
    inks.push_back(inkOfTarget(point.target, *map.scene, outcome));
  }
  figure.scatters.push_back(std::move(shadows));
  addPoints(figure, points, inks, markerSize(std::ssize(points)));
  addClassLegend(figure, outcome);
  Polyline floor;
  for (const Point corner : Lift::corners()) floor.push_back(lift.seen(corner));
  figure.lines.push_back({{floor}, {Ink::Role::Muted}, 1.2});
  figure.labels = {{lift.seen({0, -1.18}), map.scene->across.name, {Ink::Role::Muted}},
                   {lift.seen({-1.18, 0}), map.scene->up.name, {Ink::Role::Muted}}};
  if (view.rise == 0) return figure;
  figure.lines.push_back(meshOf(lift));
  addPlane(figure, lift, surface);
  return figure;
}

}  // namespace bochner
