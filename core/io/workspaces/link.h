#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/execution.h"
#include "core/views/workspace_contents.h"

namespace bochner {

/// What the fragment of an address holds. docs/formats.md describes its text.
struct Link {
  static constexpr std::size_t kMostCharacters = 500'000;

  /// A link keeps no sweep, and its pins are trained anew.
  WorkspaceContents contents{};
  /// The keys of the only settings whose controls are shown. If absent, the whole window is.
  std::optional<std::vector<std::string>> controls{};
};

/// The fragment, without its #. Throws Error if the data is a file of the user's, which must not
/// travel unseen, or if the link would be too long.
std::string packLink(const Link& link);

/// Throws DataError if the fragment is too long, cut short or otherwise damaged.
Link readLink(std::string_view fragment, const Execution& execution = Execution());

}  // namespace bochner
