#pragma once

#include "core/data/column.h"
#include "core/io/columns/column_roles.h"

namespace bochner {

struct TargetChoice {
  Index column = 0;
  std::string reason{};          ///< Such as "the last column"; empty if the user chose it.
  bool surprising = false;       ///< Whether the user should be told unasked.
  std::optional<Index> other{};  ///< If the choice is in doubt, the other column that may be meant.
};

/// The last column that can be a target: not dates, free text, a constant, or a column that is
/// left out or mostly empty. If that would leave no input, it is simply the last.
TargetChoice targetByPlace(const Reading& reading, const Roles& roles);

/// The target that the options give, or else that the file declares, or else that is named as
/// targets are, or else that has the place of one. It is never free text unless the options say so.
std::optional<TargetChoice> chooseTarget(const Reading& reading, const Roles& roles);

/// Text is classes. Whole numbers that recur are too, unless their name or their spread shows that
/// they count or measure something.
Task taskFor(const Column& target);

}  // namespace bochner
