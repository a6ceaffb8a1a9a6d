#include "core/settings/field_set.h"

namespace bochner::fields {
namespace {

/// Calls `visit` with each field of an ordinary fit, as its own type.
template <class Visit>
void forEachField(const Visit& visit) {
  for (const ChoiceField* field : kChoices) visit(*field);
  for (const NumberField* field : kNumbers) visit(*field);
  for (const SwitchField* field : kSwitches) visit(*field);
}

void copyValue(const ChoiceField& field, const Settings& from, Settings& to) {
  const std::optional<std::string> choice = field.get(from);
  choice ? field.set(to, *choice) : field.reset(to);
}

void copyValue(const auto& field, const Settings& from, Settings& to) {
  field.set(to, field.get(from));
}

}  // namespace

FieldSet ofOrdinaryFit() {
  FieldSet all;
  forEachField([&](const Field& field) { all.insert(&field); });
  return all;
}

std::vector<const Field*> differing(const FieldSet& among, const Settings& a, const Settings& b) {
  std::vector<const Field*> found;
  forEachField([&](const auto& field) {
    if (among.contains(&field) && field.get(a) != field.get(b)) found.push_back(&field);
  });
  return found;
}

void copy(const FieldSet& which, const Settings& from, Settings& to) {
  forEachField([&](const auto& field) {
    if (which.contains(&field)) copyValue(field, from, to);
  });
}

}  // namespace bochner::fields
