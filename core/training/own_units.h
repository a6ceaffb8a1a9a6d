#pragma once

#include <optional>
#include <string>

#include "core/training/setup.h"

namespace bochner {

/// Where there is one input, and its scaling is a straight line, lengths can be in its own units.
struct InputUnit {
  double size = 1;     ///< The size of one scaled unit, in the input's own.
  bool dates = false;  ///< Whether the input is dates, whose own unit is a year.

  /// These write and read a length in own units: "6 months" for dates, and otherwise a number.
  std::string format(double length) const;
  std::optional<double> parse(std::string_view text) const;
};

std::optional<InputUnit> unitOf(const Setup& setup);

/// The terms of a run, each with its own length, and in the input's own units if it has those.
std::vector<KernelTerm> termsInOwnUnits(const Setup& setup);

/// Makes such terms the kernel. Own units turn scaling off, so that a period stays what it is when
/// the split changes. A lone term gives its length to ℓ.
void useTerms(std::vector<KernelTerm> terms, bool ownUnits, Settings& settings);

}  // namespace bochner
