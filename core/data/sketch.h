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

  /// Starts a sketch from `data`, for which suits() must be true. The rows keep their order, so
  /// that they are split into training and test rows as before.
  Sketch(const Dataset& data, Task task, const Box& frame);

  /// What a sketch keeps of the data that it was drawn on.
  struct Origin {
    /// How many of the first dots came from that data. If any did, only those can be test rows.
    Index rows = 0;
    /// Whether the horizontal values, and the vertical ones, are dates.
    std::array<bool, 2> dates{};
    bool operator==(const Origin&) const = default;
  };

  /// Restores a sketch that was saved. `columns` are the inputs' names, then the target's.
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
  /// The name of the data that it was drawn on. It is absent if it began as a blank sheet.
  std::optional<std::string> drawnOn() const {
    if (!name_.ends_with(kEdited)) return std::nullopt;
    return name_.substr(0, name_.size() - kEdited.size());
  }
  const Origin& origin() const { return origin_; }
  const Box& frame() const { return frame_; }
  const std::string& across() const { return columns_[0]; }
  const std::string& up() const { return columns_[1]; }
  const std::vector<std::string>& classes() const { return classes_; }
  const std::vector<Dot>& dots() const { return dots_; }

  /// Whether there are at least three points and, for classification, points of at least two
  /// classes.
  bool canBeLearned() const;
  Dataset toDataset() const;

  /// Adds a dot, unless there are already kMostPoints.
  void add(Dot dot);
  void move(Index dot, Point to) { dots_.at(dot).position = to; }
  void clear() {
    dots_.clear();
    origin_.rows = 0;
  }

  /// Removes the dots inside the ellipse around `centre` whose half-axes are `reach`.
  void erase(Point centre, Point reach);
  /// The dot nearest to `centre` inside the ellipse whose half-axes are `reach`, if there is one.
  std::optional<Index> nearest(Point centre, Point reach) const;

  /// Adds a class with no points, and returns its position among the sorted classes.
  int addClass();

  bool operator==(const Sketch&) const = default;

 private:
  static constexpr std::string_view kEdited = " (edited)";

  Sketch() = default;

  std::string name_;
  std::vector<std::string> columns_;
  std::vector<std::string> classes_;
  std::vector<Dot> dots_;
  Box frame_;
  Origin origin_;
};

}  // namespace bochner
