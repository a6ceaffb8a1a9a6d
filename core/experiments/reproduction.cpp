#include "core/experiments/reproduction.h"

#include "core/base/errors.h"
#include "core/features/family_table.h"
#include "core/measures/metrics.h"
#include "core/search/search.h"
#include "core/settings/validation.h"
#include "core/training/cost.h"
#include "core/training/setup.h"

namespace bochner {
namespace {

class Reproducer {
 public:
  Reproducer(const ReproductionRequest& request, const Execution& execution,
             const std::function<void(const Reproduction&)>& onSnapshot)
      : request_(request), execution_(execution), onSnapshot_(onSnapshot) {}

  Reproduction run() {
    std::vector<ReproductionRequest::Reader> readers;
    readers.reserve(request_.sets.size());
    for (const paper::DataSet* set : request_.sets)
      readers.push_back(findFiles(result_.table.emplace_back(ReproducedSet{set})));
    publish();
    for (std::size_t i = 0; i < readers.size(); ++i) {
      ReproducedSet& row = result_.table[i];
      try {
        if (readers[i]) reproduceSet(readers[i](execution_), row);
      } catch (const Error& error) {
        row.failure = error.what();
      }
      publish();
    }
    return result_;
  }

 private:
  void publish() const {
    if (onSnapshot_) onSnapshot_(result_);
  }

  ReproductionRequest::Reader findFiles(ReproducedSet& row) const {
    for (const paper::Files& files : row.set->files) {
      if (ReproductionRequest::Reader reader = request_.find(files, execution_)) {
        row.files = &files;
        return reader;
      }
    }
    return {};
  }

  void reproduceSet(DataSource source, ReproducedSet& row) {
    // The paper splits at random, and uses its predictions as they come.
    const auto plain = std::make_shared<Dataset>(*source.dataset());
    plain->traits = {};
    source.rows = LoadedRows{plain};
    const std::array methods{&methodOf(kFourier), &methodOf(kBinning), &methodOf(kCvm),
                             &methodOf(kSvm)};
    for (std::size_t column = 0; column < methods.size(); ++column) {
      ReproducedEntry entry;
      entry.settings.methods = {methods[column]};
      entry.settings.kernel = *firstKernelFor({methods[column]});
      if (methods[column]->drawsFeatures()) entry.settings.draws = row.set->entries[column].draws;
      entry.settings.data.testFraction = row.set->testFraction;
      if (!row.set->positive.empty()) entry.settings.data.positive = row.set->positive;
      try {
        reproduceEntry(source, row, entry);
      } catch (const SettingsError& error) {
        entry.warnings = {error.what()};
      }
      row.entries.push_back(entry);
      publish();
    }
  }

  void reproduceEntry(const DataSource& source, ReproducedSet& row, ReproducedEntry& entry) {
    const Method& method = *entry.settings.methods[0];
    const Execution working =
        execution_.within(std::string(row.set->name) + ", " + std::string(method.name));
    SearchRequest tuning = tuningRequest({source, entry.settings});
    if (method.hasSupportVectors())
      tuning.budget = tuningBudget(entry.settings, 5e9 * request_.rivalSeconds);
    const Leaderboard tuned = search(tuning, working);
    entry.settings = tuned.winner()->settings;
    const auto data =
        std::make_shared<PreparedData>(prepareData({source, {}, entry.settings.data}, working));
    if (data->test.rows() == 0) throw DataError(data->name + " has too few rows to hold any out.");
    row.trainRows = data->train.rows();
    row.testRows = data->test.rows();
    row.inputs = data->inputs();
    entry.search = tuned.describe();

    FitKey key = fitKey(data, method, entry.settings);
    if (method.hasSupportVectors())
      key.features.trainRows = rowsWithin(request_.rivalSeconds, key, working);
    entry.attempt = attempt(key, working, &entry.warnings);
    if (row.set->id == paper::kFigureSet && method.isSparse()) traceFigure(key, entry.attempt);
  }

  Attempt attempt(FitKey key, const Execution& execution,
                  std::vector<std::string>* warnings = nullptr) const {
    if (const auto problem = memoryProblem(key)) throw SettingsError(*problem);
    const PreparedData& data = *key.features.data;
    const int draws = key.features.method->drawsFeatures() ? request_.draws : 1;
    Attempt attempt{.rows = key.features.trainRows, .draws = key.features.draw.draws};
    for (int draw = 0; draw < draws; ++draw, ++key.features.draw.seed) {
      const Fit fit = fitFromScratch(key, execution.during("draw " + std::to_string(draw + 1) +
                                                           " of " + std::to_string(draws)));
      attempt.errors.push_back(data.outcome().task == Task::Regression
                                   ? relativeError(fit.test.values, data.test.targets).value_or(NAN)
                                   : *fit.testError);
      attempt.seconds += fit.seconds.train() / draws;
      if (warnings != nullptr && !fit.warnings.empty()) *warnings = fit.warnings;
    }
    return attempt;
  }

  /// With the settings of the table's entry, which is the last point of each curve.
  void traceFigure(const FitKey& whole, const Attempt& last) {
    const Execution working = execution_.within("Figure 3");
    for (const Index share : {1000, 300, 100, 30, 10, 3}) {
      FitKey key = whole;
      key.features.trainRows /= share;
      if (key.features.trainRows >= 10) result_.figureByRows.push_back(attempt(key, working));
      publish();
    }
    result_.figureByRows.push_back(last);
    for (const Index draws : paper::kFigureDraws) {
      FitKey key = whole;
      key.features.draw.draws = draws;
      result_.figureByDraws.push_back(key == whole ? last : attempt(key, working));
      publish();
    }
  }

  const ReproductionRequest& request_;
  const Execution& execution_;
  const std::function<void(const Reproduction&)>& onSnapshot_;
  Reproduction result_;
};

}  // namespace

double Attempt::meanError() const {
  return Vector::Map(errors.data(), std::ssize(errors)).mean();
}

std::optional<double> Attempt::spread() const {
  if (errors.size() < 2) return std::nullopt;
  return (Vector::Map(errors.data(), std::ssize(errors)).array() - meanError()).matrix().norm() /
         std::sqrt(errors.size() - 1);
}

Reproduction reproduce(const ReproductionRequest& request, const Execution& execution,
                       const std::function<void(const Reproduction&)>& onSnapshot) {
  return Reproducer(request, execution, onSnapshot).run();
}

}  // namespace bochner
