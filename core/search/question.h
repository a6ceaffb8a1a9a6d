#pragma once

#include "core/settings/field_set.h"

namespace bochner {

/// What a search, or another choice of settings, was asked. It says which fields the answer rests
/// on and which it sets, and so whether the answer still holds after an edit.
struct Question {
  Question() = default;
  /// The answer reads every field, except for those that it sets.
  /// So a new setting makes answers stale without being listed anywhere.
  Question(Document asked, FieldSet setByAnswer);

  Document document;
  FieldSet reads;
  FieldSet sets;

  /// Whether the data, and every field that the answer reads, are as they were.
  bool holdsFor(const Document& present) const;

  /// `present`, with the answer's choice for each field that it sets.
  Settings answered(Settings present, const Settings& choice) const;
};

}  // namespace bochner
