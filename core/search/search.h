#pragma once

#include "core/search/budget.h"
#include "core/search/leaderboard.h"
#include "core/search/question.h"

namespace bochner {

/// The fields that a search can choose: the kernel, method, D, scaling, input scales, calendar,
/// scale of the target, ℓ, λ and C.
std::span<const Field* const> searchedFields();

struct SearchRequest {
  DataSource source;
  Settings settings;
  /// The searched fields that must stay as the settings have them. If several methods are held, the
  /// search chooses among them.
  FieldSet held{};
  Budget budget = budgetOf(Effort::Normal);

  /// The fields that the search's answer sets.
  FieldSet fieldsSet() const;
};

/// Tuning is the search with the first method, its kernel, D and input scales held. That leaves the
/// scaling, ℓ, and λ or C, unless `alsoHeld` has them too.
SearchRequest tuningRequest(const Document& document, FieldSet alsoHeld = {});

/// Tries many candidates cheaply, and gives the better ones more rows and features, round by round.
/// Test rows are never read. `onChange` is called with the ranked board after each candidate.
/// Throws SettingsError if every candidate fails.
Leaderboard search(const SearchRequest& request, const Execution& execution,
                   const std::function<void(const Leaderboard&)>& onChange = {});

}  // namespace bochner
