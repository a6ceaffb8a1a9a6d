#include "core/figures/sweep_table.h"

#include <cmath>
#include <set>

#include "core/figures/decision_map.h"

namespace bochner {
namespace {

std::shared_ptr<const Figure> thumbnail(const DecisionMap& whole) {
  constexpr std::size_t kMostPointsPerClass = 60;
  const auto map = std::make_shared<Figure>(mapFigure(whole, std::nullopt, {}));
  std::erase_if(map->scatters, [](const ScatterLayer& scatter) {
    return scatter.marker != Marker::Filled || scatter.ink.role == Ink::Role::Value;
  });
  for (ScatterLayer& scatter : map->scatters) {
    scatter.points.resize(std::min(scatter.points.size(), kMostPointsPerClass));
    scatter.points.shrink_to_fit();
  }
  // A workspace keeps no more of a small map than this.
  map->legend.clear();
  for (LineLayer& line : map->lines) line = {line.curves, line.ink};
  map->caveats = whole.scene->caveats;
  std::erase_if(map->caveats,
                [](const std::string& caveat) { return caveat.ends_with("points shown"); });
  return map;
}

}  // namespace

SweepEntry::SweepEntry(const SweepRun& run) : cell(run.cell), draw(run.draw) {
  if (run.fits.data) {
    task = run.fits.data->outcome().task;
    trainRows = run.fits.data->train.rows();
  }
  if (run.folds) validation = run.folds->describe();
  for (const Method* method : run.fits.settings.methods) {
    if (const Refusal* refusal = run.fits.refusalOf(*method)) {
      trials.push_back({.failure = refusal->message});
      continue;
    }
    const MethodFit& result = *run.fits.find(*method);
    const CellErrors errors = run.errors.contains(method) ? run.errors.at(method) : CellErrors();
    const std::optional<double> kernel =
        result.kernelError ? std::optional(result.kernelError->measured) : std::nullopt;
    trials.push_back({{std::nullopt, errors.training, result.fit->testError, kernel,
                       result.differenceFromExact, result.seconds.train()},
                      {},
                      result.fit->warnings,
                      run.maps.contains(method) ? thumbnail(run.maps.at(method)) : nullptr});
    for (const Metric metric : kMetrics)
      trials.back().values.at(static_cast<std::size_t>(validationOf(metric))) =
          errors.validation[metric].value;
    if (const std::optional<Evidence>& evidence = result.fit->evidence)
      std::ranges::copy(
          std::array{evidence->logarithm(), evidence->fitPart(), evidence->complexityPart()},
          trials.back().values.begin() + static_cast<int>(Measure::Evidence));
  }
}

SweepTable::SweepTable(SweepRequest request)
    : request_(std::move(request)),
      series_(request_.settings.methods),
      entries_(nearestWhole(request_.cells()) * request_.draws) {
  for (const SweepAxis& axis : request_.axes) {
    if (axis.varies(fields::kMethods)) series_ = {nullptr};
  }
}

std::string SweepTable::validation() const {
  std::set<std::string> ways;
  for (const std::optional<SweepEntry>& entry : entries_) {
    if (entry && !entry->validation.empty()) ways.insert(entry->validation);
  }
  return ways.size() == 1 ? *ways.begin() : "";
}

void SweepTable::add(const SweepEntry& entry) {
  entries_.at(entry.cell * request_.draws + entry.draw) = entry;
  task_ = entry.task.value_or(task_);
  trainRows_ = std::max(trainRows_, entry.trainRows);
}

std::vector<bool> SweepTable::done() const {
  const auto measured = [](const Trial& trial) {
    return !trial.failure.empty() || trial.values[static_cast<int>(Measure::Training)];
  };
  std::vector<bool> flags;
  flags.reserve(std::size(entries_));
  for (const std::optional<SweepEntry>& entry : entries_)
    flags.push_back(entry && (!request_.validates ||
                              std::all_of(entry->trials.begin(), entry->trials.end(), measured)));
  return flags;
}

Index SweepTable::runsLeft() const {
  return std::ranges::count(done(), false);
}

const Trial* SweepTable::trial(std::size_t series, Index cell) const {
  const std::optional<SweepEntry>& entry = entries_[cell * request_.draws];
  return entry ? &entry->trials[series] : nullptr;
}

std::optional<SweepTable::Summary> SweepTable::summary(std::size_t series, Index cell,
                                                       Measure measure) const {
  Summary summary;
  int count = 0;
  for (const std::optional<SweepEntry>& entry :
       std::span(entries_).subspan(cell * request_.draws, request_.draws)) {
    const std::optional<double> value =
        entry ? entry->trials[series].values.at(static_cast<int>(measure)) : std::nullopt;
    if (!value) continue;
    summary.mean += (*value - summary.mean) / ++count;
    summary.range.include(*value);
  }
  return count > 0 ? std::optional(summary) : std::nullopt;
}

Metric SweepTable::metric() const {
  const Metric wanted = request_.settings.judging.metric;
  return has(validationOf(wanted)) ? wanted : Metric::Error;
}

bool SweepTable::has(Measure measure) const {
  const auto hasIt = [&](const Trial& trial) {
    return trial.values.at(static_cast<std::size_t>(measure)).has_value();
  };
  return std::any_of(entries_.begin(), entries_.end(), [&](const std::optional<SweepEntry>& entry) {
    return entry && std::any_of(entry->trials.begin(), entry->trials.end(), hasIt);
  });
}

std::optional<Index> SweepTable::best(std::size_t series) const {
  std::optional<Index> best;
  double least = INFINITY;
  const Metric by = metric();
  const bool byEvidence = request_.settings.judging.byEvidence && has(Measure::Evidence);
  for (Index cell = 0; cell < cells(); ++cell) {
    const std::optional<Summary> found =
        summary(series, cell, byEvidence ? Measure::Evidence : validationOf(by));
    const double loss = !found ? NAN : byEvidence ? -found->mean : flipped(by, found->mean);
    if (!(loss < least)) continue;
    best = cell;
    least = loss;
  }
  return best;
}

}  // namespace bochner
