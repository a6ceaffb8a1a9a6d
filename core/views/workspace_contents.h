#pragma once

#include <optional>
#include <vector>

#include "core/figures/pins.h"
#include "core/figures/sweep_table.h"
#include "core/views/view.h"

namespace bochner {

/// All of a user's work: what a workspace file holds.
struct WorkspaceContents {
  Document document = Document::opening();
  View view{};
  std::vector<Pin> pins{};
  std::vector<std::size_t> chosenPins{};
  std::optional<KeptSweep> sweep{};
};

}  // namespace bochner
