#include "core/search/search.h"

#include "core/kernels/length_scale.h"
#include "core/search/series_candidates.h"
#include "core/search/table_candidates.h"
#include "core/settings/fields.h"
#include "core/settings/validation.h"

namespace bochner {

std::span<const Field* const> searchedFields() {
  static constexpr std::array<const Field*, 10> kFields{
      &fields::kKernel,      &fields::kMethods,     &fields::kDraws,  &fields::kScaling,
      &fields::kInputScales, &fields::kLengthScale, &fields::kLambda, &fields::kCost,
      &fields::kTargetScale, &fields::kCalendar};
  return kFields;
}

FieldSet SearchRequest::fieldsSet() const {
  FieldSet sets(searchedFields().begin(), searchedFields().end());
  std::erase_if(sets, [&](const Field* field) { return held.contains(field); });
  // Even a held field is set where the search chooses among its values, or fills it in.
  if (settings.methods.size() > 1) sets.insert(&fields::kMethods);
  if (settings.data.inputScales.toBeLearned) sets.insert(&fields::kInputScales);
  if (!settings.lengthScale) sets.insert(&fields::kLengthScale);
  if (forAutomaticLength(settings.kernel) != settings.kernel) sets.insert(&fields::kKernel);
  if (!settings.judging.threshold) sets.insert(&fields::kThreshold);
  if (sets.contains(&fields::kInputScales)) sets.insert(&fields::kLearnedScales);
  // A candidate's loss is that of one seed, so choosing the candidate puts that seed back.
  if (!held.contains(&fields::kMethods)) sets.insert(&fields::kSeed);
  return sets;
}

SearchRequest tuningRequest(const Document& document, FieldSet alsoHeld) {
  Settings settings = document.settings;
  settings.methods.resize(1);
  alsoHeld.insert({&fields::kKernel, &fields::kMethods, &fields::kDraws, &fields::kInputScales,
                   &fields::kTargetScale, &fields::kCalendar});
  return {document.source, settings, alsoHeld, tuningBudget(settings)};
}

Leaderboard search(const SearchRequest& request, const Execution& execution,
                   const std::function<void(const Leaderboard&)>& onChange) {
  const Settings& settings = request.settings;
  throwIfAny(rangeProblems(settings));
  const auto suits = [&](const Method* method) { return method->canUse(settings.kernel); };
  if (request.held.contains(&fields::kKernel) && request.held.contains(&fields::kMethods) &&
      std::none_of(settings.methods.begin(), settings.methods.end(), suits))
    throwIfAny(validate(settings));
  Contest contest(request, execution.withThreads(settings.threadCount()), onChange);
  enterTableCandidates(contest);
  enterForecasts(contest);
  Leaderboard board = contest.finish();
  refitForecast(board, contest);
  return board;
}

}  // namespace bochner
