#include "ui/state/advisor.h"

#include "core/figures/captions.h"
#include "core/figures/leaderboard_text.h"
#include "core/io/files/qt_text.h"
#include "core/search/evidence_tuning.h"
#include "core/search/recommendation.h"
#include "core/settings/validation.h"
#include "ui/state/trainer.h"
#include "ui/state/workspace.h"

namespace bochner {
namespace {

/// The labels of those of the fields that were edited since the question was asked.
QString editsAmong(const FieldSet& among, const Question& question, const Settings& present) {
  QStringList names;
  for (const Field* field : fields::differing(among, question.document.settings, present))
    names << "“" + toQt(field->label) + "”";
  return names.join(QObject::tr(" and "));
}

}  // namespace

Advisor::Advisor(Workspace& workspace, Trainer& trainer)
    : workspace_(workspace), trainer_(trainer) {
  workspace.jobs().add(runner_, tr("Choosing settings"));
  connect(&runner_, &JobRunner::busyChanged, this, &Advisor::changed);
  connect(&runner_, &JobRunner::failed, &workspace, &Workspace::setProblem);
  connect(&runner_, &JobRunner::finished, this, [this] {
    if (mayApplyWinner()) use(0);
    emit changed();
  });
  // Cancel stops every job, so the best model so far is applied only after Cancel has finished.
  connect(
      &runner_, &JobRunner::abandoned, this,
      [this] {
        if (!runner_.busy() && mayApplyWinner()) apply(search_, board_.winner()->settings);
      },
      Qt::QueuedConnection);
  connect(&workspace, &Workspace::documentChanged, this, &Advisor::onDocumentChanged);
}

void Advisor::ask(Answer& answer, const QString& step, FieldSet sets, const JobRunner::Job& job) {
  answer = {Question(workspace_.document(), std::move(sets)), step};
  running_ = &answer;
  interruption_.clear();
  if (announced_) announce({});
  runner_.submit(job);
  emit changed();
}

void Advisor::announce(const QString& text) {
  announced_ = !text.isEmpty();
  emit workspace_.announced(text);
}

void Advisor::onDocumentChanged() {
  interruption_.clear();
  if (announced_) announce({});
  if (runner_.busy() && !holds(*running_)) {
    runner_.cancel();
    const Question& question = running_->question;
    const QString edits = editsAmong(question.reads, question, workspace_.settings());
    interruption_ = tr("“%1” was stopped, as you changed %2.")
                        .arg(running_->step, edits.isEmpty() ? tr("the data") : edits);
    announce(interruption_);
  }
  // A stale answer is kept, as Undo may bring its settings back, but it must not keep other data.
  for (Answer* answer : {&advice_, &search_}) {
    if (answer->question.document.source != workspace_.document().source) *answer = {};
  }
  emit changed();
}

bool Advisor::holds(const Answer& answer) const {
  return answer.question.holdsFor(workspace_.document());
}

bool Advisor::isUnedited(const Answer& answer) const {
  return editsAmong(answer.question.sets, answer.question, workspace_.settings()).isEmpty();
}

bool Advisor::isApplied(const Answer& answer, const Settings& choice) const {
  return answer.question.answered(workspace_.settings(), choice) == workspace_.settings();
}

void Advisor::apply(const Answer& answer, const Settings& choice) {
  workspace_.edit(answer.step, [&](Settings& settings) {
    settings = answer.question.answered(settings, choice);
  });
}

void Advisor::advise(const Settings& choice, const QString& account) {
  advice_.choice = choice;
  advice_.account = account;
  if (isUnedited(advice_)) {
    apply(advice_, choice);
    return announce(account);
  }
  announce(tr("You changed %1 meanwhile, so the answer waits on the Sweep page.")
               .arg(editsAmong(advice_.question.sets, advice_.question, workspace_.settings())));
}

void Advisor::tune() {
  Document document = workspace_.document();
  std::vector<const Method*>& methods = document.settings.methods;
  std::stable_partition(methods.begin(), methods.end(), [&](const Method* method) {
    return !kernelProblem(*method, document.settings.kernel);
  });
  const SearchRequest request = tuningRequest(document);
  ask(advice_, tr("Tune"), request.fieldsSet(), [this, request](const JobRunner::Channel& channel) {
    const Leaderboard tuned = search(request, channel.execution());
    const Candidate& winner = *tuned.winner();
    const std::string text = "Tuned for " + titleOf(winner.method(), winner.settings) + ": " +
                             describeTuning(tuned) + " (" + tuned.describe() +
                             "). Another method or D may want other values.";
    channel.post([this, choice = winner.settings, text] { advise(choice, toQt(text)); });
  });
}

void Advisor::fitByEvidence() {
  const Document document = workspace_.document();
  const Kernel& kernel = document.settings.kernel;
  const bool trend = document.settings.data.split == SplitKind::Last && kernel.isSum() &&
                     kernel.terms()[0].shape->recipe != nullptr;
  ask(advice_, tr("Fit by evidence"), EvidenceTuning::fieldsSet(),
      [this, document, trend](const JobRunner::Channel& channel) {
        const EvidenceTuning tuning =
            tuneByEvidence(document, {.slowTrend = trend}, channel.execution());
        QString text = tr("The evidence chose %1.").arg(toQt(tuning.describe()));
        if (trend) text += tr(" For a forecast, term 1 is kept as long as the data.");
        channel.post([this, tuning, text] { advise(tuning.settings, text); });
      });
}

void Advisor::recommend(const Closeness& closeness) {
  ask(advice_, tr("Recommend D"), {&fields::kDraws},
      [this, closeness, document = workspace_.document()](const JobRunner::Channel& channel) {
        const Recommendation found =
            recommendDraws(document.source, document.settings, closeness, channel.execution());
        Settings choice = document.settings;
        choice.draws = found.draws;
        channel.post([this, found, choice, closeness] {
          advice_.account = toQt(found.describe(closeness));
          if (found.reached) advice_.choice = choice;
        });
      });
}

QString Advisor::advice() const {
  return holds(advice_) && interruption_.isEmpty() ? advice_.account : interruption_;
}

QString Advisor::offer() const {
  if (!holds(advice_) || !advice_.choice || isApplied(advice_, *advice_.choice)) return {};
  return advice_.question.sets.contains(&fields::kDraws)
             ? tr("Use D = %1").arg(advice_.choice->draws)
             : tr("Use these values");
}

void Advisor::takeOffer() {
  if (holds(advice_) && advice_.choice) apply(advice_, *advice_.choice);
}

void Advisor::findBestModel() {
  const SearchRequest request{workspace_.document().source, workspace_.settings(), held,
                              budgetOf(effort)};
  board_ = {};
  ask(search_, tr("Find the best model"), request.fieldsSet(),
      [this, request](const JobRunner::Channel& channel) {
        const auto show = [&](const Leaderboard& found) {
          channel.post([this, found] {
            board_ = found;
            emit changed();
          });
        };
        show(search(request, channel.execution(), show));
      });
}

const Leaderboard& Advisor::board() const {
  static const Leaderboard none;
  return holds(search_) ? board_ : none;
}

QString Advisor::boardNote() const {
  const Question& question = search_.question;
  if (question.document.source != workspace_.document().source) return {};
  if (!holds(search_))
    return tr("The last search does not hold, as you have changed %1 since. Undo brings it back.")
        .arg(editsAmong(question.reads, question, workspace_.settings()));
  for (std::size_t k = 0; k < board_.candidates.size(); ++k) {
    if (isInUse(k)) return {};
  }
  return isSearching() ? QString() : tr("None of these is the current run. Click one to use it.");
}

void Advisor::use(std::size_t position) {
  if (position >= board().candidates.size() || !board_.candidates[position].trial) return;
  apply(search_, board_.candidates[position].settings);
  trainer_.train();
}

bool Advisor::isInUse(std::size_t position) const {
  const Candidate& candidate = board().candidates.at(position);
  return candidate.trial && isApplied(search_, candidate.settings);
}

bool Advisor::mayApplyWinner() const {
  return running_ == &search_ && board().winner() != nullptr && isUnedited(search_);
}

}  // namespace bochner
