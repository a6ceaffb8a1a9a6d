#include "core/search/leaderboard.h"

#include <algorithm>

#include "core/base/text.h"

namespace bochner {

const Candidate* Leaderboard::plain() const {
  const auto found = std::find_if(candidates.begin(), candidates.end(),
                                  [](const Candidate& each) { return each.plain && each.trial; });
  return found != candidates.end() ? &*found : nullptr;
}

std::string Leaderboard::describe() const {
  const Candidate& best = *winner();
  const TrialSize size = best.trial.value().size;
  std::string text = counted(trials, "trial") + " of " +
                     counted(std::ssize(candidates), "candidate") + ", by " + plan.describe();
  if (size.rows < plan.rows) text += ", with fits to a sample of " + counted(size.rows, "row");
  if (size.draws < best.settings.draws && best.method().drawsFeatures())
    text += " at D = " + formatCount(size.draws);
  return text;
}

void Leaderboard::rank() {
  const auto errorOf = [](const Candidate& candidate) {
    return candidate.trial ? candidate.trial->loss.error() : INFINITY;
  };
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](const Candidate& a, const Candidate& b) { return errorOf(a) < errorOf(b); });
  if (winner() == nullptr) return;
  const HeldOutLoss& least = candidates[0].trial->loss;
  // Two models that predict alike can differ surely, and yet by nothing that matters.
  constexpr double kNegligibleShare = 0.2;
  const bool nothingLearned = constant && constant->error() <= least.error();
  const auto rankOf = [&](const Candidate& candidate) {
    bool level = candidate.trial && candidate.trial->loss.isLevelWith(least, 1);
    level |= candidate.trial && candidate.plain &&
             (nothingLearned ||
              errorOf(candidate) <= least.error() + kNegligibleShare * least.standardError());
    return std::tuple(!level, !candidate.plain, candidate.loss());
  };
  const auto best = std::min_element(
      candidates.begin(), candidates.end(),
      [&](const Candidate& a, const Candidate& b) { return rankOf(a) < rankOf(b); });
  std::rotate(candidates.begin(), best, best + 1);
}

}  // namespace bochner
