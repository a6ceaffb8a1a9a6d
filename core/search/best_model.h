#pragma once

#include "core/search/leaderboard.h"

namespace bochner {

enum class Effort { Quick, Normal, Thorough };
constexpr std::array<std::string_view, 3> kEffortIds{"quick", "normal", "thorough"};

struct SearchRequest {
  DataSource source;
  Settings settings;
  HeldFields held{};  ///< Some of searchedFields(). If the methods are held, it chooses among them.
  Effort effort = Effort::Normal;
};

std::span<const Field* const> searchedFields();

/// Tries many candidates cheaply, and gives the better ones more rows and features, round by round.
/// The work is counted in nominal flops, never by the clock, and test rows are never read.
/// `onChange` is called with the ranked board after each candidate. Throws SettingsError if all of
/// them fail.
Leaderboard findBestModel(const SearchRequest& request, const Execution& execution,
                          const std::function<void(const Leaderboard&)>& onChange = {});

}  // namespace bochner
