#include "core/data/sketch.h"

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/data/outcome.h"
#include "core/linalg/simd.h"

namespace bochner {
namespace {

/// Under 1 inside the ellipse; NaN for a point with a missing input.
double distance(Point point, Point centre, Point reach) {
  return std::hypot((point.x - centre.x) / reach.x, (point.y - centre.y) / reach.y);
}

}  // namespace

Sketch Sketch::blank(Task task) {
  Sketch sketch;
  sketch.name_ = "Drawing";
  sketch.frame_ = {{-1, 1}, {-1, 1}};
  sketch.columns_ = {"x", "y"};
  if (task == Task::Classification) {
    sketch.columns_ = {"x1", "x2", "class"};
    sketch.classes_ = {"A", "B"};
  }
  return sketch;
}

bool Sketch::suits(const Dataset& data, Task task) {
  return data.inputs.size() == (task == Task::Classification ? 2U : 1U) &&
         std::none_of(data.inputs.begin(), data.inputs.end(),
                      [](const Column& c) { return c.categorical(); });
}

Sketch::Sketch(const Dataset& data, Task task, const Box& frame)
    : name_(data.name + std::string(kEdited)),
      frame_(frame),
      origin_{
          data.rows(),
          {data.inputs[0].dates, (task == Task::Regression ? data.target : data.inputs[1]).dates}} {
  for (const Column& input : data.inputs) columns_.push_back(input.name);
  columns_.push_back(data.target.name);
  const Outcome outcome = findOutcome(data, {.task = task});
  classes_ = outcome.classes;
  std::vector<Message> notes;
  const Vector targets = targetValues(data, outcome, notes);
  for (Index i = 0; i < data.rows(); ++i) {
    const double x = data.inputs[0].values[i];
    dots_.push_back(task == Task::Regression
                        ? Dot{{x, targets(i)}}
                        : Dot{{x, data.inputs[1].values[i]}, static_cast<int>(targets(i))});
  }
}

bool Sketch::canBeLearned() const {
  const auto differs = [&](const Dot& dot) { return dot.label != dots_[0].label; };
  return dots_.size() >= 3 &&
         (task() == Task::Regression || std::any_of(dots_.begin(), dots_.end(), differs));
}

Dataset Sketch::toDataset() const {
  const bool curve = task() == Task::Regression;
  Dataset data{name_};
  data.inputs.push_back({across()});
  data.target = {columns_.back(), {}, classes_};
  if (!curve) data.inputs.push_back({up()});
  data.inputs[0].dates = origin_.dates[0];
  (curve ? data.target : data.inputs[1]).dates = origin_.dates[1];
  data.alwaysTrain = origin_.rows > 0 ? std::ssize(dots_) - origin_.rows : 0;
  for (const Dot& dot : dots_) {
    data.inputs[0].values.append(dot.position.x);
    if (!curve) data.inputs[1].values.append(dot.position.y);
    data.target.values.append(curve ? dot.position.y : dot.label);
  }
  return data;
}

void Sketch::add(Dot dot) {
  if (std::ssize(dots_) < kMostPoints) dots_.push_back(dot);
}

void Sketch::erase(Point centre, Point reach) {
  // The last point takes an erased one's place, so the others stay on their side of the split.
  for (Index i = std::ssize(dots_) - 1; i >= 0; --i) {
    if (!(distance(dots_[i].position, centre, reach) < 1)) continue;
    Index gap = i;
    if (i < origin_.rows) dots_[i] = dots_[gap = --origin_.rows];
    dots_[gap] = dots_.back();
    dots_.pop_back();
  }
}

std::optional<Index> Sketch::nearest(Point centre, Point reach) const {
  std::optional<Index> found;
  double least = 1;
  for (Index i = 0; i < std::ssize(dots_); ++i) {
    if (std::abs(dots_[i].position.x - centre.x) > reach.x) continue;
    if (const double away = distance(dots_[i].position, centre, reach); away < least) {
      found = i;
      least = away;
    }
  }
  return found;
}

int Sketch::addClass() {
  const std::vector<std::string> before = classes_;
  const auto positionOf = [&](const std::string& label) {
    return static_cast<int>(std::find(classes_.begin(), classes_.end(), label) - classes_.begin());
  };
  // The next number after numbers, or else the first free one of A … Z, A2 … Z2, ….
  const std::optional<double> last = parseNumber(before.back());
  std::string name = last ? formatExact(std::floor(*last) + 1) : "A";
  for (int k = 1; positionOf(name) < std::ssize(before); ++k) {
    name = static_cast<char>('A' + k % 26) + (k < 26 ? "" : std::to_string(k / 26 + 1));
  }
  classes_.push_back(name);
  sortLabels(classes_);
  for (Dot& dot : dots_) dot.label = positionOf(before[dot.label]);
  return positionOf(name);
}

}  // namespace bochner
