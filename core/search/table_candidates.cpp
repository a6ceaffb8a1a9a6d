#include "core/search/table_candidates.h"

#include "core/kernels/kernel_table.h"
#include "core/scaling/scaling_learner.h"
#include "core/settings/fields.h"
#include "core/settings/validation.h"

namespace bochner {
namespace {

void enterAll(Contest& contest, const Settings& settings) {
  const std::string kernel = settings.kernel.name() + " kernel";
  const std::string activity =
      settings.data.scaling == &kLearnedScaling
          ? "Learning a scaling for the " + kernel
          : "Trying the " + kernel + " with the scaling " + std::string(settings.data.scaling->id);
  for (Candidate& candidate : contest.candidatesWith(settings)) {
    candidate.plain = contest.board().candidates.empty();
    contest.enter(std::move(candidate), activity);
  }
}

/// The budget's scalings, as far as they give different inputs. A column of flags is the same under
/// them all.
std::vector<const Scaling*> scalingsToTry(Contest& contest) {
  if (contest.holds(fields::kScaling)) return {contest.start().data.scaling};
  const auto firstRows = [&](const Scaling* scaling) {
    Settings settings = contest.start();
    settings.data.scaling = scaling;
    return contest.rows().under(settings, contest.execution())->train.sample(500);
  };
  std::vector<const Scaling*> distinct;
  for (const Scaling* scaling : contest.request().budget.scalings) {
    if (scaling == &kLearnedScaling || std::ranges::none_of(distinct, [&](const Scaling* other) {
          return firstRows(other) == firstRows(scaling);
        }))
      distinct.push_back(scaling);
  }
  return distinct;
}

/// The `usual` kernels unless one is held, and one more for each held method that can use none of
/// them.
std::vector<Kernel> kernelsToTry(const Contest& contest, std::vector<Kernel> usual) {
  if (contest.holds(fields::kKernel)) return {contest.start().kernel};
  for (const Method* method : contest.start().methods) {
    if (contest.holds(fields::kMethods) &&
        std::ranges::none_of(usual, [&](const Kernel& kernel) { return method->canUse(kernel); }))
      usual.emplace_back(*firstKernelFor({method}));
  }
  return usual;
}

/// The starting settings, with the calendar if there are dates to take it from.
Settings withCalendar(Contest& contest) {
  Settings settings = contest.start();
  if (contest.holds(fields::kCalendar) ||
      std::ranges::none_of(contest.rows().schema().encoder.inputs(), &Input::dates))
    return settings;
  settings.data.calendar = true;
  settings.data.calendar = contest.rows().under(settings, contest.execution())->inputs() >
                           std::ssize(contest.rows().schema().encoder.inputs());
  return settings;
}

Settings withCalendarIfSeries(Contest& contest) {
  return contest.rows().plan().forward ? withCalendar(contest) : contest.start();
}

void enterLearnedScaling(Contest& contest) {
  Settings settings = withCalendar(contest);
  settings.data.scaling = &kLearnedScaling;
  settings.kernel = kernelForLearnedScaling();
  // Of the two terms, binning can use only the Laplacian, and random waves do better without it.
  std::vector<Kernel> kernels{settings.kernel};
  if (contest.holds(fields::kMethods) || !contest.affordsExact(settings))
    kernels.emplace_back(kLaplacian);
  if (contest.holds(fields::kMethods)) kernels.emplace_back(kMatern32);
  for (const Kernel& kernel : kernelsToTry(contest, kernels)) {
    settings.kernel = kernel;
    enterAll(contest, settings);
  }
}

/// Kernels that go by distance turn back to the mean beyond the training rows, and warps are flat
/// there. So a series is also tried with a linear term for its trend. And where the linear baseline
/// is still ahead of the leader, the linear kernel is tried alone.
void enterLinearTerms(Contest& contest) {
  if (contest.holds(fields::kKernel)) return;
  if (contest.timeColumn() && contest.board().task == Task::Regression &&
      !contest.holds(fields::kScaling) && !contest.holds(fields::kInputScales)) {
    Settings trending = withCalendar(contest);
    std::vector<KernelTerm> terms = kernelForLearnedScaling().terms();
    terms.push_back({&kLinear, {}, 0.05, 1, true});
    trending.kernel = Kernel(std::move(terms));
    trending.data.scaling = &kLearnedScaling;
    enterAll(contest, trending);
  }
  const std::optional<CandidateTrial>& best = contest.leader().trial;
  Settings settings = contest.start();
  settings.kernel = kLinear;
  if (best && contest.board().linear.value().isLevelWith(best->loss, 0))
    enterAll(contest, settings);
}

/// The scales are learned just as a run and its sweeps learn them, so that all give one figure.
void enterLearnedInputScales(Contest& contest) {
  const InputScales& given = contest.request().settings.data.inputScales;
  const auto learn = [&](Settings& settings, const Execution& execution) {
    settings.data.inputScales.toBeLearned = true;
    settings.data.inputScales =
        contest.holds(fields::kInputScales) && given.wereLearned
            ? given
            : InputScales{learnInputScales(settings.kernel,
                                           *contest.rows().under(settings, execution), execution),
                          false, true};
  };
  Settings settings = withCalendarIfSeries(contest);
  for (const Scaling* scaling : scalingsToTry(contest)) {
    for (const Kernel& kernel : kernelsToTry(contest, {kMatern32, kLaplacian})) {
      settings.data.scaling = scaling;
      settings.kernel = kernel;
      for (Candidate& candidate : contest.candidatesWith(settings))
        contest.enter(std::move(candidate),
                      "Learning input scales for the " + kernel.name() + " kernel", {}, learn);
    }
  }
}

/// Enters the budget's kernels under each of its scalings, apart from the plain candidate.
void enterFixedScalings(Contest& contest) {
  std::vector<Kernel> usual;
  for (const KernelShape* shape : contest.request().budget.kernels) usual.emplace_back(*shape);
  Settings settings = withCalendarIfSeries(contest);
  const std::vector<const Scaling*> scalings = scalingsToTry(contest);
  for (const Kernel& kernel : kernelsToTry(contest, usual)) {
    for (const Scaling* scaling : scalings) {
      settings.kernel = kernel;
      settings.data.scaling = scaling;
      if (settings != contest.start()) enterAll(contest, settings);
    }
  }
}

/// If the target is a skewed amount, tries the leader again with the logarithm of the target.
void enterLogScale(Contest& contest) {
  constexpr double kSkewed = 0.75;
  Candidate candidate{contest.leader().settings};
  if (!contest.mayTakeLogarithm() || !contest.leader().trial ||
      candidate.settings.data.targetScale == TargetScale::Log)
    return;
  const Vector& targets = contest.rows().under(contest.start(), contest.execution())->train.targets;
  const Vector deviations = (targets.array() - targets.mean()).matrix().stableNormalized();
  if (!(deviations.array().cube().sum() * std::sqrt(targets.size()) > kSkewed)) return;
  candidate.settings.data.targetScale = TargetScale::Log;
  contest.enter(std::move(candidate), "Trying the target on a log scale");
}

}  // namespace

void enterTableCandidates(Contest& contest) {
  const DataSettings& given = contest.request().settings.data;
  const bool holdsScales = contest.holds(fields::kInputScales);
  const bool holdsLearnedScaling =
      contest.holds(fields::kScaling) && given.scaling == &kLearnedScaling;
  if (holdsLearnedScaling) {
    enterLearnedScaling(contest);
  } else if (holdsScales && (given.inputScales.toBeLearned || given.inputScales.wereLearned)) {
    enterLearnedInputScales(contest);
  } else {
    enterAll(contest, contest.start());
    if (!holdsScales && !contest.holds(fields::kScaling)) {
      enterLearnedScaling(contest);
    } else if (!holdsScales && contest.board().columns.size() > 1) {
      enterLearnedInputScales(contest);
    }
    enterFixedScalings(contest);
    enterLinearTerms(contest);
  }
  enterLogScale(contest);
}

}  // namespace bochner
