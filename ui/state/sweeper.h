#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/figures/sweep_table.h"
#include "ui/state/job_runner.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Runs the workspace's sweep, on a runner of its own so that no slider can stop it. While the
/// sweep is in sight, a quick one starts by itself whenever it is out of date.
class Sweeper : public QObject {
  Q_OBJECT

 public:
  explicit Sweeper(Workspace& workspace);
  ~Sweeper() override;

  const JobRunner& runner() const { return runner_; }

  /// Null before the first sweep.
  const SweepTable* table() const { return table_.get(); }

  /// Whether the table is of the present data, plan and settings, apart from those that it varies.
  bool isCurrent() const;

  /// What the last attempt to start came to: a predicted time, or a refusal.
  const QString& remark() const { return remark_; }

  /// The table with the plan that it is of; absent before the first sweep.
  std::optional<KeptSweep> kept() const;
  void replace(const std::optional<KeptSweep>& sweep);

  void start() { submit(std::nullopt); }
  void cancel() { runner_.abandon(); }

  /// Makes a cell's settings the workspace's.
  void adopt(Index cell);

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

  static Basis basisOf(const Document& document, const std::vector<AxisChoice>& plan);
  Basis presentBasis() const { return basisOf(workspace_.document(), workspace_.sweepPlan()); }
  void startIfDue();
  void submit(TimeLimit limit);

  Workspace& workspace_;
  std::unique_ptr<SweepTable> table_;
  std::optional<Basis> tableBasis_;
  std::optional<Basis> attempted_;
  bool unasked_ = false;  ///< The sweep started by itself.
  QString remark_;
  QTimer rest_;
  JobRunner runner_{JobRunner::Priority::Background};
};

}  // namespace bochner
