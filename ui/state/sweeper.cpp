#include "ui/state/sweeper.h"

#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {

Sweeper::Sweeper(Workspace& workspace) : workspace_(workspace) {
  rest_.setSingleShot(true);
  rest_.setInterval(400);
  connect(&rest_, &QTimer::timeout, this, &Sweeper::startIfDue);
  connect(&workspace, &Workspace::plotsChanged, this, &Sweeper::startIfDue);
  connect(&workspace, &Workspace::documentChanged, this, &Sweeper::followSettings);
  connect(&workspace, &Workspace::dataReplaced, this, [this] {
    runner_.cancel();
    interrupted_ = false;
    earlier_.clear();
  });
  connect(&workspace, &Workspace::sweepPlanChanged, this, [this] {
    if (attempted_ == presentBasis()) return;
    if (runner_.busy() && shown_ && shown_->basis == attempted_) release();
    runner_.cancel();
    followSettings();
    startIfDue();
  });
  workspace.jobs().add(runner_, tr("Sweeping"));
  connect(&runner_, &JobRunner::abandoned, this, [this] {
    attempted_ = presentBasis();
    remark_ = tr("Cancelled. What was done is kept, and Sweep goes on from there.");
    emit stateChanged();
  });
  connect(&runner_, &JobRunner::finished, this, [this] {
    rest_.start();
    emit stateChanged();
  });
  connect(&runner_, &JobRunner::failed, this, [this](const QString& message) {
    remark_ = message;
    emit stateChanged();
  });
}

Sweeper::~Sweeper() = default;

std::optional<KeptSweep> Sweeper::kept() const {
  return shown_ ? std::optional(shown_->sweep) : std::nullopt;
}

void Sweeper::replace(const std::optional<KeptSweep>& sweep) {
  runner_.cancel();
  shown_.reset();
  earlier_.clear();
  if (sweep) {
    const SweepRequest& request = sweep->table.request();
    const Basis basis = basisOf({request.source, request.settings}, sweep->plan);
    shown_ = std::make_unique<Record>(Record{*sweep, basis});
  }
  attempted_.reset();
  interrupted_ = false;
  rest_.start();
  emit stateChanged();
}

Sweeper::Basis Sweeper::basisOf(const Document& document, const std::vector<AxisChoice>& plan) {
  return {{document.source, withoutVaried(document.settings, plan)}, plan};
}

bool Sweeper::isCurrent() const {
  return shown_ && shown_->basis == presentBasis();
}

bool Sweeper::isOfPresentData() const {
  const DataSource& present = workspace_.document().source;
  return shown_ && (shown_->basis.document.source == present ||
                    (present.sketch() && nameOf(shown_->basis.document.source) == nameOf(present)));
}

void Sweeper::release() {
  if (shown_) shown_->sweep.wanted = false;
}

bool Sweeper::keepsItsPlace() const {
  return shown_ && shown_->sweep.wanted && !isCurrent();
}

QString Sweeper::remark() const {
  if (runner_.busy()) return {};
  if (attempted_ == presentBasis() && !remark_.isEmpty()) return remark_;
  if (!keepsItsPlace()) return {};
  return isOfPresentData()
             ? tr("The settings have changed. This sweep is kept until you press Sweep.")
             : tr("The sweep of %1 is kept until you press Sweep.")
                   .arg(toQt(nameOf(shown_->basis.document.source)));
}

void Sweeper::followSettings() {
  const Basis present = presentBasis();
  if (attempted_ != present) {
    if (runner_.busy() && !unasked_) {
      interrupted_ = true;
      if (shown_ && shown_->basis == attempted_) release();
    }
    runner_.cancel();
    attempted_.reset();
  }
  const auto known = std::find_if(earlier_.begin(), earlier_.end(),
                                  [&](const auto& record) { return record->basis == present; });
  if (known != earlier_.end() && !keepsItsPlace()) putOnShow(std::move(*known));
  rest_.start();
  emit stateChanged();
}

void Sweeper::putOnShow(std::unique_ptr<Record> record) {
  constexpr std::size_t kMostEarlier = 8;
  if (isOfPresentData()) earlier_.push_back(std::move(shown_));
  shown_ = std::move(record);
  std::erase_if(earlier_,
                [&](const auto& other) { return !other || other->basis == shown_->basis; });
  if (earlier_.size() > kMostEarlier) earlier_.pop_front();
}

void Sweeper::startIfDue() {
  constexpr double kLongestUnasked = 20;  // Seconds.
  const bool inSight = workspace_.shows("compare");
  if (!inSight && runner_.busy() && unasked_) {
    // It would disturb the times that other plots measure. It goes on when it is next seen.
    runner_.cancel();
    attempted_.reset();
    emit stateChanged();
  }
  if (runner_.busy() || (!inSight && !interrupted_)) return;
  if (workspace_.inGesture()) return rest_.start();
  const bool finished = isCurrent() && table()->runsLeft() == 0;
  if (std::exchange(interrupted_, false) && !finished) return submit(std::nullopt);
  if (!finished && !keepsItsPlace() && attempted_ != presentBasis()) submit(kLongestUnasked);
}

void Sweeper::submit(TimeLimit limit) {
  const Document document = workspace_.document();
  attempted_ = presentBasis();
  unasked_ = limit.has_value();
  remark_.clear();
  if (document.source.sketch() && !document.source.sketch()->canBeLearned()) {
    remark_ = tr("Draw some points first.");
    return emit stateChanged();
  }
  const bool unfinished = isCurrent() && table()->runsLeft() > 0;
  const std::vector<bool> doneBefore = unfinished ? table()->done() : std::vector<bool>();
  const std::vector<SweepAxis> axesBefore =
      unfinished ? table()->request().axes : std::vector<SweepAxis>();
  runner_.submit([this, document, doneBefore, axesBefore, basis = *attempted_, limit,
                  slice = workspace_.maps().slice](const JobRunner::Channel& channel) {
    const Execution execution = channel.execution().during("Predicting the time");
    Stages stages;
    const SweepRequest request =
        plannedSweep(document.source, document.settings, basis.plan, slice, stages, execution);
    const double runs = request.cells() * request.draws;
    const bool goesOn =
        request.axes == axesBefore && runs == static_cast<double>(doneBefore.size());
    const std::vector<bool> done = goesOn ? doneBefore : std::vector<bool>();
    const double shareLeft = 1 - static_cast<double>(std::ranges::count(done, true)) / runs;
    const double seconds = shareLeft * requireFeasible(request, stages, execution);
    if (limit && seconds > *limit) {
      return channel.post([this, goesOn, size = counted(nearestWhole(request.cells()), "cell"),
                           time = formatSeconds(seconds, 2)] {
        remark_ = goesOn
                      ? tr("The rest of this sweep is predicted to take %1. Press Sweep to go on.")
                            .arg(toQt(time))
                      : tr("These %1 are predicted to take %2. Press Sweep to start.")
                            .arg(toQt(size), toQt(time));
      });
    }
    channel.post([this, request, basis, goesOn] {
      if (!goesOn) {
        const KeptSweep empty{SweepTable(request), basis.plan, false};
        putOnShow(std::make_unique<Record>(Record{empty, basis}));
      }
      shown_->sweep.wanted |= !unasked_;
      emit stateChanged();
    });
    const auto keep = [&](const SweepRun& run) {
      channel.post([this, entry = SweepEntry(run)] {
        shown_->sweep.table.add(entry);
        emit tableChanged();
        if (shown_->sweep.wanted) emit askedSweepGrew();
      });
    };
    sweep(request, stages, execution, keep, done);
  });
  emit stateChanged();
}

}  // namespace bochner
