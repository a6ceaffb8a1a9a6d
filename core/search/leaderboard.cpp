#include "core/search/leaderboard.h"

#include <algorithm>

namespace bochner {

const Candidate* Leaderboard::plain() const {
  const auto found = std::find_if(candidates.begin(), candidates.end(),
                                  [](const Candidate& each) { return each.plain && each.trial; });
  return found != candidates.end() ? &*found : nullptr;
}

void Leaderboard::rank() {
  const auto errorOf = [](const Candidate& candidate) {
    return candidate.trial ? candidate.trial->score.error() : INFINITY;
  };
  std::stable_sort(candidates.begin(), candidates.end(),
                   [&](const Candidate& a, const Candidate& b) { return errorOf(a) < errorOf(b); });
  if (winner() == nullptr) return;
  const HeldOutScore& least = candidates[0].trial->score;
  // Two models that predict alike can differ surely, and yet by nothing that matters.
  constexpr double kNegligibleShare = 0.2;
  const bool nothingLearned = constant && constant->error() <= least.error();
  const auto claim = [&](const Candidate& candidate) {
    bool level = candidate.trial && candidate.trial->score.isLevelWith(least, 1);
    level |= candidate.trial && candidate.plain &&
             (nothingLearned ||
              errorOf(candidate) <= least.error() + kNegligibleShare * least.standardError());
    return std::tuple(!level, !candidate.plain, candidate.loss());
  };
  const auto best =
      std::min_element(candidates.begin(), candidates.end(),
                       [&](const Candidate& a, const Candidate& b) { return claim(a) < claim(b); });
  std::rotate(candidates.begin(), best, best + 1);
}

}  // namespace bochner
