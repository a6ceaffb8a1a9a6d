#include "core/search/question.h"

namespace bochner {

Question::Question(Document asked, FieldSet setByAnswer)
    : document(std::move(asked)), reads(fields::ofOrdinaryFit()), sets(std::move(setByAnswer)) {
  // Threads change only the time, and calibration keeps the scores in their order.
  reads.erase(&fields::kThreads);
  reads.erase(&fields::kProbabilities);
  std::erase_if(reads, [&](const Field* field) {
    return sets.contains(field) || !document.settings.reads(*field);
  });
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
