#pragma once

#include "core/data/column.h"
#include "core/io/columns/column_roles.h"

namespace bochner {

struct TargetChoice {
  Index column = 0;
  /// Why it was chosen, such as "the last column"; empty if the user chose it.
  std::string reason{};
  bool surprising = false;       ///< Whether the choice deserves a note to the user.
  std::optional<Index> other{};  ///< If the choice is in doubt, the other column that may be meant.
};

/// The last column that can be a target: not dates, free text, a constant, or a column that is
/// left out or mostly empty. If that would leave no input, it is simply the last.
TargetChoice targetByPlace(const Reading& reading, const Roles& roles);

/// Chooses the target column, or none if the options want none. In order of preference, it is the
/// one that the options give, that the file declares, that has a name such as "target" or "label",
/// or that targetByPlace() picks. It is never free text unless the options say so.
std::optional<TargetChoice> chooseTarget(const Reading& reading, const Roles& roles);

/// Guesses the task. A target of text is classes. So is one of whole numbers that recur, unless its
/// name or its spread shows that they count or measure something.
Task taskFor(const Column& target);

}  // namespace bochner
