#include "ui/state/advisor.h"

#include "core/experiments/tuner.h"
#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "core/search/evidence_tuning.h"
#include "core/search/recommendation.h"
#include "core/settings/validation.h"

namespace bochner {

Advisor::Advisor(Workspace& workspace) : workspace_(workspace) {
  workspace.jobs().add(runner_, tr("Tuning"));
  connect(&runner_, &JobRunner::abandoned, this, &Advisor::stateChanged);
  connect(&runner_, &JobRunner::finished, this, &Advisor::stateChanged);
  connect(&runner_, &JobRunner::failed, this, [this](const QString& message) {
    advice_ = message;
    emit stateChanged();
  });
  connect(&workspace, &Workspace::documentChanged, this, [this] {
    const Settings& now = workspace_.settings();
    const Settings& then = asked_.settings;
    // A search for another problem is of no use to this one.
    if (workspace_.document().source != asked_.source || now.kernel != then.kernel ||
        now.generated != then.generated || now.data.task != then.data.task ||
        now.data.positive != then.data.positive || now.data.inputScales != then.data.inputScales ||
        now.data.testFraction != then.data.testFraction || now.data.split != then.data.split ||
        now.judging.metric != then.judging.metric) {
      runner_.cancel();
      advice_.clear();
    }
    emit stateChanged();
  });
}

std::optional<Index> Advisor::recommendedDraws() const {
  Document present = workspace_.document();
  const bool taken = present.settings.draws == draws_;
  present.settings.draws = asked_.settings.draws;
  return present == asked_ && !taken ? draws_ : std::nullopt;
}

void Advisor::submit(const JobRunner::Job& job) {
  asked_ = workspace_.document();
  advice_.clear();
  draws_.reset();
  runner_.submit(job);
  emit stateChanged();
}

void Advisor::tune() {
  TuneRequest request{workspace_.document().source, workspace_.settings()};
  std::vector<const Method*>& methods = request.settings.methods;
  std::stable_partition(methods.begin(), methods.end(), [&](const Method* method) {
    return !kernelProblem(*method, request.settings.kernel);
  });
  submit([this, request](const JobRunner::Channel& channel) {
    const Tuning tuning = bochner::tune(request, channel.execution());
    const Settings& chosen = tuning.settings;
    const std::string text =
        "Tuned for " + titleOf(*chosen.methods[0], chosen) + ": " + describeChoice(chosen) +
        ", with a " +
        describeValidation(chosen.judging.metric, tuning.validationError, tuning.task) + " (" +
        tuning.describe() + "). Another method or D may want other values.";
    channel.post([this, chosen, text] { apply(chosen, toQt(text)); });
  });
}

void Advisor::fitByEvidence() {
  submit([this, document = workspace_.document()](const JobRunner::Channel& channel) {
    try {
      const Kernel& kernel = document.settings.kernel;
      const bool trend = document.settings.data.split == SplitKind::Last && kernel.isSum() &&
                         kernel.terms()[0].shape->recipe != nullptr;
      const EvidenceTuning tuning =
          tuneByEvidence(document, {.slowTrend = trend}, channel.execution());
      channel.post([this, tuning, trend] {
        if (workspace_.settings().data != asked_.settings.data)
          return workspace_.setProblem(
              tr("The data changed meanwhile, so the evidence's kernel was not applied."));
        workspace_.edit(tr("Fit by evidence"), [&](Settings& settings) {
          settings.kernel = tuning.settings.kernel;
          settings.lengthScale = tuning.settings.lengthScale;
          settings.lambda = tuning.settings.lambda;
        });
        advice_ = tr("The evidence chose %1.").arg(toQt(tuning.describe()));
        if (trend) advice_ += tr(" For a forecast, term 1 is kept as long as the data.");
        emit workspace_.announced(advice_);
      });
    } catch (const Error& error) {
      channel.post([this, message = toQt(error.what())] { workspace_.setProblem(message); });
    }
  });
}

void Advisor::apply(const Settings& chosen, const QString& account) {
  const Scaling* scaling = workspace_.settings().data.scaling;
  if (scaling != asked_.settings.data.scaling && scaling != chosen.data.scaling) {
    advice_ = tr("You changed the scaling meanwhile, and this ℓ would not suit it, so nothing was "
                 "applied. %1")
                  .arg(account);
    return;
  }
  QStringList kept;
  workspace_.edit(tr("Tune"), [&](Settings& settings) {
    const auto take = [&](const auto& field, const auto& value) {
      if (field.get(settings) == field.get(asked_.settings)) return field.set(settings, value);
      kept << toQt(field.symbol());
    };
    const NumberField& penalty = *chosen.methods[0]->learner->penalty;
    take(fields::kScaling, chosen.data.scaling->id);
    take(fields::kInputScales, fields::kInputScales.get(chosen).value());
    take(fields::kLengthScale, chosen.lengthScale);
    take(penalty, penalty.get(chosen));
    take(fields::kThreshold, chosen.judging.threshold);
  });
  advice_ = kept.isEmpty() ? account
                           : tr("You changed %1 meanwhile, and that stands. %2")
                                 .arg(kept.join(tr(" and ")), account);
}

void Advisor::recommend(const Closeness& closeness) {
  submit([this, closeness, document = workspace_.document()](const JobRunner::Channel& channel) {
    const Recommendation found =
        recommendDraws(document.source, document.settings, closeness, channel.execution());
    channel.post([this, found, closeness] {
      advice_ = toQt(found.describe(closeness));
      if (found.reached) draws_ = found.draws;
    });
  });
}

void Advisor::applyRecommendation() {
  if (const std::optional<Index> draws = recommendedDraws())
    workspace_.edit(tr("Recommended D"), [&](Settings& settings) { settings.draws = *draws; });
}

}  // namespace bochner
