#pragma once

#include "core/search/leaderboard.h"

namespace bochner {

/// The board as a table: its headings, a row for each candidate, and then the two baselines.
std::vector<std::vector<std::string>> leaderboardTable(const Leaderboard& board);

/// What won, and why. The board has a winner.
std::string explainWinner(const Leaderboard& board);

/// What tuning chose: "scaling log, ℓ = 2.1, λ = 0.3, with a validation error of 4.5%".
std::string describeTuning(const Leaderboard& board);

}  // namespace bochner
