#include "core/analyses/near_perfect.h"

#include "core/base/text.h"
#include "core/measures/importance.h"
#include "core/solvers/linear_ridge.h"
#include "core/training/stage_cache.h"

namespace bochner {
namespace {

using Scorer = std::function<Matrix(const Rows&)>;

/// The key is the fit, which is null for the linear baseline. The stages drop it with its data.
struct TellingColumnCache : StageCache<std::shared_ptr<const Fit>, const std::vector<std::string>> {
};

/// The columns whose shuffling raises the error by at least a tenth as much as the first one's
/// does, with that one first.
std::vector<std::string> tellingColumns(const Scorer& scoresOf, const PreparedData& data) {
  const DenseRows rows = data.test.sample(200).dense();
  const Vector targets = data.test.targets.head(rows.rows());
  const auto errorOn = [&](const Rows& given) {
    return predictionError(predictions(scoresOf(given), data.outcome()), targets,
                           data.outcome().task)
        .value();
  };
  const RowOrder order = shufflesOf(rows.rows(), 1)[0];
  const double unshuffled = errorOn(rows);
  std::multimap<double, std::string, std::greater<>> byRise;
  for (const Encoder::Source& source : data.schema->encoder.sources()) {
    Matrix mixed = rows;
    columnsOf(mixed, source.inputs) =
        rows(order, Eigen::seqN(source.inputs.begin, source.inputs.size));
    byRise.emplace(errorOn(mixed) - unshuffled, source.name);
  }
  std::vector<std::string> names;
  for (const auto& [rise, name] : byRise) {
    if (rise > 0 && 10 * rise >= byRise.begin()->first) names.push_back(name);
  }
  return names;
}

}  // namespace

std::optional<Doubt> nearPerfectDoubt(const Fits& fits, Stages& stages,
                                      const Execution& execution) {
  constexpr Index kFewestTestRows = 20;
  constexpr Index kMostInputs = 300;
  constexpr std::size_t kMostNamed = 4;
  constexpr double kShareOfConstantError = 0.05;
  const PreparedData& data = *fits.data;
  if (!fits.source.dataset() || fits.source.dataset()->bundled || fits.trained.empty() ||
      data.test.rows() < kFewestTestRows || data.inputs() > kMostInputs)
    return std::nullopt;
  std::shared_ptr<const Fit> best;
  double least = fits.baselines.linear[Metric::Error].value.value_or(INFINITY);
  for (const MethodFit& result : fits.trained) {
    if (result.fit->testError < least) least = (best = result.fit)->testError.value();
  }
  if (!(least < kShareOfConstantError * constantPredictorError(data).value())) return std::nullopt;

  const auto find = [&](const std::shared_ptr<const Fit>& fit, const Execution& now) {
    if (fit)
      return tellingColumns([&](const Rows& rows) { return fit->model.scores(rows, now); }, data);
    const LinearRidge linear(data, fits.baselines.linearRows, kBaselineLambda, now);
    return tellingColumns([&](const Rows& rows) { return linear.scores(rows); }, data);
  };
  const std::vector<std::string> columns =
      *stages.cache<TellingColumnCache>().get(best, find, execution.quiet());
  if (columns.empty() || columns.size() > kMostNamed ||
      columns.size() == data.schema->encoder.sources().size())
    return std::nullopt;
  const std::string names = quotedList(columns);
  Doubt doubt{Doubt::Kind::GivesTargetAway, "nearly perfect from " + names,
              inQuotes(data.outcome().name) + " follows almost exactly from " + names +
                  ". If that would not be known when a prediction is needed, it is a leak, and the "
                  "test error is too good."};
  doubt.remedy = {"Leave out " + inQuotes(columns[0]), "ignore", columns[0]};
  doubt.columns = columns;
  return doubt;
}

}  // namespace bochner
