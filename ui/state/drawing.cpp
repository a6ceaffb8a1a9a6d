#include "ui/state/drawing.h"

#include <cmath>

#include "core/analyses/decision_maps.h"
#include "core/base/quantiles.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

Point reachOf(const Stroke& stroke, double pixels) {
  return {pixels * stroke.pixel.x, pixels * stroke.pixel.y};
}

}  // namespace

Drawing::Drawing(Workspace& workspace) : workspace_(workspace) {
  nozzle_.setInterval(40);
  connect(&nozzle_, &QTimer::timeout, this, &Drawing::spray);
}

QString Drawing::obstacle() const {
  const DataSource& source = workspace_.document().source;
  if (source.sketch()) return {};
  const auto& result = workspace_.result();
  if (!result || result->source != source)
    return tr("Points can be drawn once the maps are there.");
  if (!workspace_.resultOf(analyses::kMaps))
    return tr("Points are drawn on the maps of the Fit tab.");
  const Task task = result->data->outcome().task;
  const bool suits = source.dataset()
                         ? Sketch::suits(*source.dataset(), task)
                         : result->data->inputs() == (task == Task::Classification ? 2 : 1);
  if (!suits) {
    return tr(
        "Drawing needs classes on two numeric inputs, or a curve on one. The Data list has blank "
        "sheets.");
  }
  const DataSettings& used = result->settings.data;
  if (const auto table = source.dataset();
      table &&
      (!table->traits.columnsWithGaps.empty() || used.split == SplitKind::Groups ||
       (used.orderBy && std::ranges::count(table->inputs, *used.orderBy, &Column::name) == 0)))
    return tr(
        "A drawing could not keep this table's split or its missing values. The Data list has "
        "blank sheets.");
  const Index rows =
      source.dataset() ? source.dataset()->rows() : workspace_.settings().generated.points;
  if (rows <= Sketch::kMostPoints) return {};
  return tr("Drawing needs data of at most %1.").arg(toQt(counted(Sketch::kMostPoints, "row")));
}

std::vector<std::string> Drawing::classes() const {
  if (const auto& drawn = workspace_.document().source.sketch()) return drawn->classes();
  return workspace_.result() ? workspace_.result()->data->outcome().labels
                             : std::vector<std::string>();
}

Sketch Drawing::sketch() const {
  const Document& document = workspace_.document();
  if (document.source.sketch()) return *document.source.sketch();
  const auto& result = dynamic_cast<const DecisionMaps&>(*workspace_.resultOf(analyses::kMaps));
  return {*datasetOf(document.source, document.settings.generated, Execution()),
          result.data->outcome().task, workspace_.maps().window.value_or(result.scene->home)};
}

void Drawing::follow(const Stroke& stroke) {
  if (stroke.phase == Stroke::Phase::Release || !active()) {
    nozzle_.stop();
    return workspace_.endGesture();
  }
  const bool pressed = stroke.phase == Stroke::Phase::Press;
  if (pressed) workspace_.beginGesture();
  const Point from = pressed || !stroke_ ? stroke.position : stroke_->position;
  stroke_ = stroke;
  const Pen& pen = workspace_.appearance().pen;
  if (pen.tool == Pen::Tool::Spray || pen.tool == Pen::Tool::Point) {
    if (!pressed) return;
    if (pen.tool == Pen::Tool::Spray) nozzle_.start();
    return spray();
  }

  const Sketch before = sketch();
  Sketch after = before;
  if (pen.tool == Pen::Tool::Erase) {
    // A quick stroke reports only a few positions, so the way between them is rubbed out too.
    const Point way{stroke.position.x - from.x, stroke.position.y - from.y};
    const int steps =
        1 + static_cast<int>(std::hypot(way.x / stroke.pixel.x, way.y / stroke.pixel.y) / 10);
    for (int step = 1; step <= steps; ++step) {
      after.erase({from.x + way.x * step / steps, from.y + way.y * step / steps},
                  reachOf(stroke, 14));
    }
  } else if (pressed) {
    held_ = after.nearest(stroke.position, reachOf(stroke, 10));
  } else if (held_ && *held_ < std::ssize(after.dots())) {
    after.move(*held_, stroke.position);
  }
  if (after != before)
    workspace_.setSketch(pen.tool == Pen::Tool::Erase ? tr("Erase") : tr("Move point"), after);
}

/// One point under the pointer or, from the spray can, a few around it.
void Drawing::spray() {
  if (!active()) return;
  const Pen& pen = workspace_.appearance().pen;
  const bool single = pen.tool == Pen::Tool::Point;
  const Point spread = reachOf(stroke_.value(), single ? 0 : 9);
  Sketch after = sketch();
  if (std::ssize(after.dots()) >= Sketch::kMostPoints) {
    return workspace_.setProblem(
        tr("A drawing holds at most %1.").arg(toQt(counted(Sketch::kMostPoints, "point"))));
  }
  const int label = pen.label < std::ssize(after.classes()) ? pen.label : 0;
  for (int i = 0; i < (single ? 1 : 2); ++i) {
    after.add({{stroke_->position.x + spread.x * quantile::normal(random_.uniform()),
                stroke_->position.y + spread.y * quantile::normal(random_.uniform())},
               label});
  }
  workspace_.setSketch(tr("Draw"), after);
}

void Drawing::addClass() {
  Sketch after = sketch();
  if (std::ssize(after.classes()) >= kMostClasses) return;
  const int label = after.addClass();
  workspace_.setSketch(tr("New class"), after);
  workspace_.changeAppearance([label](Appearance& appearance) { appearance.pen.label = label; });
}

void Drawing::clear() {
  Sketch after = sketch();
  after.clear();
  workspace_.setSketch(tr("Erase all"), after);
}

}  // namespace bochner
