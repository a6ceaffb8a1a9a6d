#include "core/search/question.h"

namespace bochner {

Question::Question(Document asked, FieldSet setByAnswer)
    : document(std::move(asked)), reads(fields::ofOrdinaryFit()), sets(std::move(setByAnswer)) {
  // Threads change only the time. Turning probabilities on moves an error a little, but it is the
  // usual next step with a winner, and changes no fit.
  reads.erase(&fields::kThreads);
  reads.erase(&fields::kProbabilities);
  for (const Field* field : sets) reads.erase(field);
}

bool Question::holdsFor(const Document& present) const {
  return present.source == document.source &&
         fields::differing(reads, document.settings, present.settings).empty();
}

Settings Question::answered(Settings present, const Settings& choice) const {
  FieldSet chosen = sets;
  std::erase_if(chosen, [&](const Field* field) { return !choice.reads(*field); });
  fields::copy(chosen, choice, present);
  return present;
}

}  // namespace bochner
