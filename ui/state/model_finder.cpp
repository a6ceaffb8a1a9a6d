#include "ui/state/model_finder.h"

#include "core/settings/fields.h"
#include "ui/state/trainer.h"
#include "ui/state/workspace.h"

namespace bochner {
namespace {

/// Gives `settings` whatever a search chooses.
Settings withChoicesOf(const Settings& chosen, Settings settings) {
  settings.kernel = chosen.kernel;
  settings.methods = chosen.methods;
  if (!settings.judging.threshold) settings.judging.threshold = chosen.judging.threshold;
  settings.data.scaling = chosen.data.scaling;
  settings.data.inputScales = chosen.data.inputScales;
  for (const NumberField* field :
       {&fields::kDraws, &fields::kLengthScale, &fields::kLambda, &fields::kCost}) {
    if (chosen.reads(*field)) field->set(settings, field->get(chosen));
  }
  return settings;
}

bool haveSameRows(const Document& a, const Document& b) {
  const Settings other = withChoicesOf(a.settings, b.settings);
  return a.source == b.source && a.settings.generated == other.generated &&
         a.settings.data == other.data && a.settings.judging.metric == other.judging.metric;
}

}  // namespace

ModelFinder::ModelFinder(Workspace& workspace, Trainer& trainer)
    : workspace_(workspace), trainer_(trainer) {
  workspace.jobs().add(runner_, tr("Finding the best model"));
  connect(&runner_, &JobRunner::busyChanged, this, &ModelFinder::changed);
  connect(&runner_, &JobRunner::failed, &workspace, &Workspace::setProblem);
  connect(&runner_, &JobRunner::finished, this, [this] {
    if (mayApplyWinner()) use(0);
  });
  // Cancel may be stopping other work too, which must not take the new run with it.
  connect(
      &runner_, &JobRunner::abandoned, this,
      [this] {
        if (!runner_.busy() && mayApplyWinner()) apply(*board_.winner());
      },
      Qt::QueuedConnection);
  connect(&workspace, &Workspace::documentChanged, this, [this] {
    if (!haveSameRows(asked_, workspace_.document())) {
      runner_.cancel();
      board_ = {};
      asked_ = {};
    }
    emit changed();
  });
}

void ModelFinder::find() {
  asked_ = workspace_.document();
  board_ = {};
  runner_.submit([this, request = SearchRequest{asked_.source, asked_.settings, held, effort}](
                     const JobRunner::Channel& channel) {
    const auto show = [&](const Leaderboard& board) {
      channel.post([this, board] {
        board_ = board;
        emit changed();
      });
    };
    show(findBestModel(request, channel.execution(), show));
  });
  emit changed();
}

void ModelFinder::use(std::size_t position) {
  if (position >= board_.candidates.size() || !board_.candidates[position].trial) return;
  apply(board_.candidates[position]);
  trainer_.train();
}

bool ModelFinder::isInUse(std::size_t position) const {
  const Candidate& candidate = board_.candidates.at(position);
  return candidate.trial &&
         withChoicesOf(candidate.settings, workspace_.settings()) == workspace_.settings();
}

void ModelFinder::apply(const Candidate& candidate) {
  workspace_.edit(tr("Use a model that was found"), [&](Settings& settings) {
    settings = withChoicesOf(candidate.settings, settings);
  });
}

bool ModelFinder::mayApplyWinner() const {
  return board_.winner() != nullptr && workspace_.document() == asked_;
}

}  // namespace bochner
