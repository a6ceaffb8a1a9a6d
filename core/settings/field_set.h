#pragma once

#include <set>

#include "core/settings/fields.h"

namespace bochner {

/// Some of the settings, of any type.
using FieldSet = std::set<const Field*>;

namespace fields {

/// Every field that a fit to labelled rows may read.
FieldSet ofOrdinaryFit();

/// Those of the fields whose values differ between the two settings, in a fixed order.
std::vector<const Field*> differing(const FieldSet& among, const Settings& a, const Settings& b);

/// Copies the values of those fields.
void copy(const FieldSet& which, const Settings& from, Settings& to);

}  // namespace fields
}  // namespace bochner
