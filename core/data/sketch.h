#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/data/data_settings.h"
#include "core/data/dataset.h"

namespace bochner {

/// Data that is drawn by hand: points of some classes on two inputs, or points of a curve, whose
/// height is the target.
class Sketch {
 public:
  static constexpr Index kMostPoints = 20'000;

  struct Dot {
    Point position;
    int label = 0;  ///< A position in classes(); 0 on a curve.

    bool operator==(const Dot&) const = default;
  };

  static Sketch blank(Task task);

  /// Whether data with these inputs can be drawn on for this task.
  static bool suits(const Dataset& data, Task task);

  /// `data` suits the task. Its rows keep their order, so that they are split as before.
  Sketch(const Dataset& data, Task task, const Box& frame);

  /// What a sketch keeps of the data that it was drawn on.
  struct Origin {
    Index rows = 0;  ///< The first so many dots are that data's. If there are any, only they can be
                     ///< held out.
    std::array<bool, 2> dates{};  ///< Whether the values across, and up, are dates.
    bool operator==(const Origin&) const = default;
  };

  /// A sketch as it was saved. `columns` are the inputs' names, then the target's.
  Sketch(std::string name, std::vector<std::string> columns, std::vector<std::string> classes,
         std::vector<Dot> dots, const Box& frame, Origin origin)
      : name_(std::move(name)),
        columns_(std::move(columns)),
        classes_(std::move(classes)),
        dots_(std::move(dots)),
        frame_(frame),
        origin_(origin) {}

  const std::string& name() const { return name_; }
  const std::vector<std::string>& columns() const { return columns_; }
  Task task() const { return classes_.empty() ? Task::Regression : Task::Classification; }
  const Origin& origin() const { return origin_; }
  const Box& frame() const { return frame_; }
  const std::string& across() const { return columns_[0]; }
  const std::string& up() const { return columns_[1]; }
  const std::vector<std::string>& classes() const { return classes_; }
  const std::vector<Dot>& dots() const { return dots_; }

  /// Three points, and with classes, of at least two of them.
  bool canBeLearned() const;
  Dataset toDataset() const;

  /// Does nothing once there are kMostPoints.
  void add(Dot dot);
  void move(Index dot, Point to) { dots_.at(dot).position = to; }
  void clear() {
    dots_.clear();
    origin_.rows = 0;
  }

  /// `reach` holds the half-axes of an ellipse around `centre`.
  void erase(Point centre, Point reach);
  std::optional<Index> nearest(Point centre, Point reach) const;

  /// Adds a class with no points, and returns its position among the sorted classes.
  int addClass();

  bool operator==(const Sketch&) const = default;

 private:
  Sketch() = default;

  std::string name_;
  std::vector<std::string> columns_;
  std::vector<std::string> classes_;
  std::vector<Dot> dots_;
  Box frame_;
  Origin origin_;
};

}  // namespace bochner
