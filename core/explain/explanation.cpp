#include "core/explain/explanation.h"

#include "core/base/errors.h"
#include "core/validation/probabilities.h"

namespace bochner {
namespace {

/// The last class, unless another has under half its rows.
Index classOfInterest(const PreparedData& data) {
  if (data.outcome().task == Task::Regression) return 0;
  const auto shares = classShares(data);
  Index rarest = 0;
  const Index last = shares.size() - 1;
  return shares.minCoeff(&rarest) < shares(last) / 2 ? rarest : last;
}

}  // namespace

Explanation::Explanation(Fits fits, const ExplainRequest& request)
    : Fits(std::move(fits)),
      view(request.view),
      wanted(request.inspected),
      timeLimit(request.fits.timeLimit) {
  stage = Stage::Started;
  const Index classes = data->outcome().classCount();
  if (classes <= 2 || view.shownClass.value_or(classes) >= classes)
    view.shownClass = classOfInterest(*data);
  for (std::optional<Index>* column : {&view.column, &view.secondColumn}) {
    if (*column >= std::ssize(data->schema->encoder.sources())) column->reset();
  }
}

const MethodFit& Explanation::inspected() const {
  const MethodFit* found = wanted != nullptr ? find(*wanted) : nullptr;
  return found != nullptr ? *found : trained.at(0);
}

const MethodFit* Explanation::beside() const {
  const Method* exact = reference();
  return exact != nullptr && exact != inspected().method ? find(*exact) : nullptr;
}

void Explanation::calibrate(const Method& method, Stages& stages, const Execution& execution) {
  if (data->outcome().task != Task::Classification) return;
  if (const auto cost = timeLimit
                            ? calibrationCostIfOver(*timeLimit, keyOf(method), stages, execution)
                            : std::nullopt)
    return postpone(method, *cost);
  try {
    calibrations[&method] =
        settings.judging.withItsThreshold(*calibrationOf(*this, method, stages, execution));
  } catch (const Error& error) {
    whyUncalibrated = error.what();
  }
}

bool Explanation::mustCalibrate(const Method& method, Stages& stages) const {
  return data->outcome().task == Task::Classification && !hasCalibration(keyOf(method), stages);
}

Predictions Explanation::predictionsOf(const MethodFit& result) const {
  Predictions predicted = result.fit->test;
  if (predicted.probabilities.size() == 0 && calibrations.contains(result.method))
    predicted.probabilities = calibrations.at(result.method).probabilities(predicted.scores);
  return predicted;
}

}  // namespace bochner
