#pragma once

#include <array>
#include <memory>

#include "core/experiments/sweep.h"
#include "core/figures/figure.h"
#include "core/figures/measure.h"

namespace bochner {

/// One method, in one cell, at one seed.
struct Trial {
  std::array<std::optional<double>, kMeasureIds.size()> values{};  ///< A value for each Measure.
  std::string failure{};
  std::vector<std::string> warnings{};
  std::shared_ptr<const Figure> map{};
};

/// What is kept of a SweepRun: small, and holding on to no data.
struct SweepEntry {
  explicit SweepEntry(const SweepRun& run);
  SweepEntry() = default;

  Index cell = 0;
  int draw = 0;
  std::optional<Task> task;
  Index trainRows = 0;
  std::string validation;     ///< The run's folds, in words. It is empty if it had none.
  std::vector<Trial> trials;  ///< A trial for each series.
};

/// A sweep over one or two settings, as far as it has got. It has a series for each method, or only
/// one if the method is swept.
class SweepTable {
 public:
  explicit SweepTable(SweepRequest request);

  void add(const SweepEntry& entry);

  const SweepRequest& request() const { return request_; }
  Index cells() const { return std::ssize(entries_) / request_.draws; }
  const std::vector<std::optional<SweepEntry>>& entries() const { return entries_; }
  /// For each entry, whether it has all its measures.
  std::vector<bool> done() const;
  Index runsLeft() const;
  Task task() const { return task_; }
  Index trainRows() const { return trainRows_; }
  /// How the cells were validated, in words. It is empty unless they were all validated alike.
  std::string validation() const;

  /// The method of each series. A sweep over methods has one series, whose method is null.
  const std::vector<const Method*>& series() const { return series_; }

  /// The cell's trial at its first seed. It is null until that is done.
  const Trial* trial(std::size_t series, Index cell) const;

  struct Summary {
    double mean = 0;
    Interval range;
  };
  /// The mean and range of a measure, over the cell's seeds that are done.
  std::optional<Summary> summary(std::size_t series, Index cell, Measure measure) const;

  /// Whether any cell has a value of the measure.
  bool has(Measure measure) const;
  /// The settings' metric if it was measured, and otherwise the error.
  Metric metric() const;
  /// The cell that does best by the validation of that metric, or by the evidence if the settings
  /// ask for that, whatever is being shown.
  std::optional<Index> best(std::size_t series) const;

 private:
  SweepRequest request_;
  std::vector<const Method*> series_;
  std::vector<std::optional<SweepEntry>> entries_;
  Task task_ = Task::Classification;
  Index trainRows_ = 0;
};

struct KeptSweep {
  SweepTable table;
  std::vector<AxisChoice> plan;  ///< What its axes were made from.
  /// The user asked for it or saved it, so no sweep that starts by itself may take its place.
  bool wanted = true;
};

}  // namespace bochner
