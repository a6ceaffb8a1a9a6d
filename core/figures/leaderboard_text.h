#pragma once

#include "core/search/leaderboard.h"

namespace bochner {

/// The board as a table: its headings, a row for each candidate, and then the two baselines.
std::vector<std::vector<std::string>> leaderboardTable(const Leaderboard& board);

/// What won, and why. The board has a winner.
std::string explainWinner(const Leaderboard& board);

}  // namespace bochner
