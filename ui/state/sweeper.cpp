#include "ui/state/sweeper.h"

#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {

Sweeper::Sweeper(Workspace& workspace) : workspace_(workspace) {
  rest_.setSingleShot(true);
  rest_.setInterval(400);
  connect(&rest_, &QTimer::timeout, this, &Sweeper::startIfDue);
  connect(&workspace, &Workspace::tabChanged, this, &Sweeper::startIfDue);
  connect(&workspace, &Workspace::appearanceChanged, this, &Sweeper::startIfDue);
  connect(&workspace, &Workspace::documentChanged, this, [this] {
    if (attempted_ && attempted_->document.source != workspace_.document().source) runner_.cancel();
    rest_.start();
    emit stateChanged();
  });
  connect(&workspace, &Workspace::sweepPlanChanged, this, [this] {
    runner_.cancel();
    startIfDue();
  });
  workspace.jobs().add(runner_, tr("Sweeping"));
  connect(&runner_, &JobRunner::abandoned, this, [this] {
    attempted_ = presentBasis();
    remark_ = tr("Cancelled. What was done is kept.");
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
  return table_ ? std::optional(KeptSweep{*table_, tableBasis_->plan}) : std::nullopt;
}

void Sweeper::replace(const std::optional<KeptSweep>& sweep) {
  runner_.cancel();
  table_.reset();
  tableBasis_.reset();
  if (sweep) {
    table_ = std::make_unique<SweepTable>(sweep->table);
    tableBasis_ = basisOf({table_->request().source, table_->request().settings}, sweep->plan);
  }
  // A kept sweep stays, even if it is out of date, until something is changed.
  attempted_ = sweep ? std::optional(presentBasis()) : std::nullopt;
  remark_.clear();
  rest_.start();
  emit stateChanged();
}

Sweeper::Basis Sweeper::basisOf(const Document& document, const std::vector<AxisChoice>& plan) {
  Basis basis{document, plan};
  Settings& settings = basis.document.settings;
  const Settings standard;
  for (const AxisChoice& axis : basis.plan) {
    if (axis.numberField != nullptr) {
      axis.numberField->set(settings, axis.numberField->get(standard));
    } else if (axis.choiceField == &fields::kMethods) {
      std::erase_if(settings.methods, [](const Method* method) { return method->drawsFeatures(); });
    } else {
      axis.choiceField->set(settings, axis.choiceField->choices().at(0));
    }
  }
  return basis;
}

bool Sweeper::isCurrent() const {
  return tableBasis_ == presentBasis();
}

void Sweeper::startIfDue() {
  constexpr double kLongestUnasked = 20;  // Seconds.
  const bool inSight = workspace_.shows(kCompareTab) && !workspace_.appearance().compare.pins;
  if (!inSight && runner_.busy() && unasked_) {
    // It would disturb the times that other tabs measure. It starts again when it is next seen.
    runner_.cancel();
    attempted_.reset();
    emit stateChanged();
  }
  if (inSight && !runner_.busy() && !workspace_.inGesture() && attempted_ != presentBasis())
    submit(kLongestUnasked);
  if (inSight && workspace_.inGesture()) rest_.start();
}

void Sweeper::submit(TimeLimit limit) {
  const Document document = workspace_.document();
  attempted_ = presentBasis();
  unasked_ = limit.has_value();
  remark_.clear();
  if (document.source.sketch && !document.source.sketch->canBeLearned()) {
    remark_ = tr("Draw some points first.");
    return emit stateChanged();
  }
  runner_.submit([this, document, basis = *attempted_, limit,
                  slice = workspace_.maps().slice](const JobRunner::Channel& channel) {
    const Execution execution = channel.execution().during("Predicting the time");
    Stages stages;
    const SweepRequest request =
        plannedSweep(document.source, document.settings, basis.plan, slice, stages, execution);
    const double seconds = requireFeasible(request, stages, execution);
    if (limit && seconds > *limit) {
      return channel.post([this, size = counted(std::lround(request.cells()), "cell"), seconds] {
        remark_ = tr("These %1 are predicted to take %2. Press Sweep to start.")
                      .arg(toQt(size), toQt(formatSeconds(seconds, 2)));
      });
    }
    channel.post([this, request, basis] {
      table_ = std::make_unique<SweepTable>(request);
      tableBasis_ = basis;

      emit stateChanged();
    });
    sweep(request, stages, execution, [&](const SweepRun& run) {
      channel.post([this, entry = SweepEntry(run)] {
        table_->add(entry);
        emit tableChanged();
        if (!unasked_) emit askedSweepGrew();
      });
    });
  });
  emit stateChanged();
}

void Sweeper::adopt(Index cell) {
  workspace_.edit(tr("Choose a cell"), [&](Settings& settings) {
    const std::vector<const Method*> methods = settings.methods;
    table_->request().applyCell(settings, cell);
    // A cell's method joins the present ones.
    for (const Method* method : std::exchange(settings.methods, methods)) {
      if (!settings.uses(*method)) settings.setUses(*method, true);
    }
  });
}

}  // namespace bochner
