#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "core/figures/sweep_table.h"
#include "ui/state/job_runner.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Runs the workspace's sweep. A change of settings restarts one that is running, and one that is
/// unfinished goes on where it stopped. While the sweep is in sight, a quick one starts by itself
/// whenever it is out of date, but never in place of one that the user asked for or saved.
class Sweeper : public QObject {
  Q_OBJECT

 public:
  explicit Sweeper(Workspace& workspace);
  ~Sweeper() override;

  const JobRunner& runner() const { return runner_; }

  /// Null before the first sweep.
  const SweepTable* table() const { return shown_ ? &shown_->sweep.table : nullptr; }

  /// Whether the table is of the present data, plan and settings, apart from those that it varies.
  bool isCurrent() const;

  bool isOfPresentData() const;
  /// Why no sweep is running, if one might be expected; otherwise empty.
  QString remark() const;

  /// The table with the plan that it is of; absent before the first sweep.
  std::optional<KeptSweep> kept() const;
  void replace(const std::optional<KeptSweep>& sweep);

  /// Lets a sweep that starts by itself take the place of the present one.
  void release();

  void start() { submit(std::nullopt); }
  void cancel() { runner_.abandon(); }

 signals:
  void stateChanged();
  void tableChanged();
  void askedSweepGrew();

 private:
  /// Everything that a sweep depends on.
  struct Basis {
    Document document;
    std::vector<AxisChoice> plan;

    bool operator==(const Basis&) const = default;
  };

  struct Record {
    KeptSweep sweep;
    Basis basis;
  };

  static Basis basisOf(const Document& document, const std::vector<AxisChoice>& plan);
  Basis presentBasis() const { return basisOf(workspace_.document(), workspace_.view().sweepPlan); }
  bool keepsItsPlace() const;
  void followSettings();
  void putOnShow(std::unique_ptr<Record> record);
  void startIfDue();
  void submit(TimeLimit limit);

  Workspace& workspace_;
  std::unique_ptr<Record> shown_;
  std::deque<std::unique_ptr<Record>> earlier_;  ///< They come back if their settings do.
  std::optional<Basis> attempted_;
  bool unasked_ = false;      ///< The sweep started by itself.
  bool interrupted_ = false;  ///< A change of settings stopped a sweep that was asked for.

  QString remark_;
  QTimer rest_;
  JobRunner runner_{JobRunner::Priority::Background};
};

}  // namespace bochner
