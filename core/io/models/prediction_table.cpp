#include "core/io/models/prediction_table.h"

#include "core/base/memory_shortage.h"
#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/io/cells/table.h"
#include "core/io/files/csv_text.h"
#include "core/io/models/prediction.h"

namespace bochner {
namespace {

/// Gathers the predictions of the rows whose target is known, and measures them.
class ErrorTally {
 public:
  ErrorTally(const Model& model, const Dataset& data)
      : model_(model),
        data_(data),
        known_{.name = data.name, .target = data.target, .targetSpellings = data.targetSpellings} {
    known_.target.values = {};
    for (Index row = 0; data.hasTarget() && row < data.rows(); ++row) {
      if (!std::isnan(data.target.values[row]))
        known_.target.values.append(data.target.values[row]);
    }
    scores_.resize(known_.rows(), model.schema->outcome.outputs());
  }

  /// `ends` are the rows' intervals, or are empty.
  void add(const PredictedBlock& block, const Matrix& ends) {
    for (Index i = 0; i < block.rows.size && filled_ < scores_.rows(); ++i) {
      const double target = data_.target.values[block.rows.begin + i];
      if (std::isnan(target)) continue;
      scores_.row(filled_++) = block.predicted.scores.row(i);
      if (ends.size() > 0)
        covered_ =
            covered_.value_or(0) + (Interval{ends(i, 0), ends(i, 1)}.contains(target) ? 1 : 0);
    }
  }

  void report(std::vector<Message>& findings) const {
    if (filled_ == 0) return;
    const Outcome& outcome = model_.schema->outcome;
    try {
      const Measures measures({scores_, outcome, model_.calibration},
                              targetValues(known_, outcome, findings), outcome);
      std::vector<std::string> parts;
      for (const Metric metric : kMetrics) {
        const auto& [value, why, interval] = measures[metric];
        if (value || !why.empty())
          parts.push_back(nameOf(metric, outcome.task) + " " +
                          (value ? formatMeasure(metric, *value, outcome.task)
                                 : "undefined (" + std::string(why) + ")"));
      }
      findings.emplace_back("On the " + counted(filled_, "row") +
                            " with a target: " + join(parts, ", ") + ".");
      if (covered_)
        findings.emplace_back(
            "The intervals hold " + formatCount(*covered_) + " of those rows, or " +
            formatPercent(static_cast<double>(*covered_) / static_cast<double>(filled_)) + ".");
    } catch (const DataError& error) {
      findings.emplace_back("The error was not measured. " + error.message().text());
    }
  }

 private:
  const Model& model_;
  const Dataset& data_;
  Dataset known_;
  Matrix scores_;
  Index filled_ = 0;
  std::optional<Index> covered_;
};

/// Words for the rows that a model may be guessing at.
class RowWarnings {
 public:
  explicit RowWarnings(const SavedModel& saved)
      : saved_(saved), categorical_(saved.model.schema->encoder.sources()) {
    std::erase_if(categorical_, [](const Encoder::Source& source) { return !source.categorical; });
  }

  /// `excess` is how far each row is beyond the inputs' ranges.
  std::vector<std::string> cautionsFor(const Rows& inputs, const Vector& excess,
                                       const Execution& execution) {
    std::vector<std::string> cautions(inputs.rows());
    Eigen::ArrayX<bool> far = excess.array() > 0;
    if (saved_.region) far = far || saved_.region->excludes(inputs, execution);
    for (Index i = 0; i < inputs.rows(); ++i) {
      std::vector<std::string> parts;
      bool unseen = false;
      for (const Encoder::Source& source : categorical_) {
        if (!inputs.block({i, 1}).columns(source.inputs).isZero(0)) continue;
        unseen |= !source.expectsUnseen();
        parts.push_back(
            (source.expectsUnseen() ? "rare or unseen category in " : "unseen category in ") +
            onOneLine(source.name));
      }
      unseen_ += unseen ? 1 : 0;
      far_ += far(i) ? 1 : 0;
      if (far(i)) parts.emplace_back("far from all training rows");
      cautions[i] = join(parts, "; ");
    }
    return cautions;
  }

  void report(std::vector<Message>& findings) const {
    if (far_ > 0)
      findings.emplace_back(counted(far_, "row lies", "rows lie") +
                            " far from all the training rows, where the model is guessing.");
    if (unseen_ > 0)
      findings.emplace_back(counted(unseen_, "row has", "rows have") +
                            " a category that no training row has.");
    if (!saved_.region)
      findings.emplace_back(
          "This model was saved without the extent of its training rows, so far rows cannot be "
          "flagged. Train and save it again for that.");
  }

 private:
  const SavedModel& saved_;
  std::vector<Encoder::Source> categorical_;
  Index far_ = 0;
  Index unseen_ = 0;
};

std::string headerOf(const Outcome& outcome, const PredictionColumns& columns) {
  std::vector<std::string> names{"prediction"};
  if (outcome.classCount() == 2) names.emplace_back("score");
  for (Index c = 0; outcome.outputs() > 1 && c < outcome.outputs(); ++c)
    names.push_back("score " + outcome.classes[c]);
  for (Index c = 0; columns.probabilities && c < outcome.classCount(); ++c)
    names.push_back("probability " + outcome.classes[c]);
  if (columns.deviations) names.emplace_back("sd");
  if (columns.interval) names.insert(names.end(), {"lower", "upper"});
  if (columns.cautions) names.emplace_back("caution");
  const std::vector<std::string> own = names;
  for (const Column* column : columns.kept)
    names.push_back(column->name + (std::find(own.begin(), own.end(), column->name) != own.end()
                                        ? " (file)"
                                        : ""));
  std::transform(names.begin(), names.end(), names.begin(), csvField);
  return join(names, ",") + '\n';
}

/// The standard deviations of a saved model's predictions.
class SavedDeviations {
 public:
  SavedDeviations(const SavedModel& saved, const Execution& execution)
      : posterior_(*saved.posterior),
        // Models from before the ranges were saved keep the deviations that they gave.
        encoder_(saved.ranges ? saved.model.schema->encoder.withKnotsExtended()
                              : saved.model.schema->encoder) {
    const auto rows = static_cast<double>(posterior_.rows.rows());
    if (const auto shortage =
            memoryShortage("The model's uncertainty", 2 * sizeof(double) * rows * rows))
      throw SettingsError(*shortage);
    deviations_ =
        deviationsOf(saved.posterior, saved.model.map, execution.during("Finding the uncertainty"));
  }

  Vector of(const PredictedBlock& block, const Dataset& data, const Execution& execution) const {
    const OwnedRows points = encoder_.encode(data, block.positions, execution);
    const Partition parts{points.rows(), 1600};
    Vector all(points.rows());
    for (Index b = 0; b < parts.count(); ++b)
      rowsOf(all, parts[b]) = deviations_(points.block(parts[b]), execution);
    if (posterior_.correction)
      all.array() *= posterior_.correction->at(block.predicted.values).array();
    return all;
  }

 private:
  const Posterior& posterior_;
  Encoder encoder_;
  Deviations deviations_;
};

/// How far the rows are beyond the inputs' ranges, or zeros if that is not known or not needed.
Vector excessOf(const PredictedBlock& block, const SavedModel& saved, const Dataset& data,
                const PredictionColumns& columns) {
  if (saved.ranges && (columns.interval || columns.cautions))
    return saved.ranges->excess(data, block.positions);
  return Vector::Zero(block.rows.size);
}

void appendNumbers(std::string& line, const Matrix& numbers, Index row) {
  for (Index j = 0; j < numbers.cols(); ++j) (line += formatExact(numbers(row, j))) += ',';
}

}  // namespace

void PredictionColumns::requireFrom(const SavedModel& saved) const {
  const bool classes = saved.model.schema->outcome.task == Task::Classification;
  if (probabilities && !saved.model.calibration)
    throw SettingsError(classes
                            ? "The model was saved without probabilities. Train it with them" +
                                  pointingAt("probabilities") + "."
                            : Message("The model predicts a number, so it has no probabilities."));
  if (deviations && !saved.posterior)
    throw SettingsError(
        classes
            ? Message("The model predicts classes, so it has no sd.")
            : "The model was saved without its uncertainty, so it has no sd. Train it with that" +
                  pointingAt("uncertainty") + ".");
  if (!interval) return;
  if (!saved.intervals)
    throw SettingsError(classes ? "The model predicts classes, so it has no intervals."
                                : "The model has no intervals, as an earlier release saved it or "
                                  "it had too few rows. Train and save it again.");
  saved.intervals->quantilesAt(*interval);
}

std::vector<const Column*> columnsNamed(const std::string& list, const Dataset& data) {
  std::vector<const Column*> all = data.allColumns();
  if (list == "all") return all;
  const auto find = [&](const std::string& name) {
    return findByNameOrNumber(name, std::ssize(all),
                              [&](Index j) -> const std::string& { return all[j]->name; });
  };
  if (const std::optional<Index> whole = find(list))
    return {all[*whole]};  // Its name may have a comma.
  std::vector<const Column*> named;
  for (const std::string_view name : split(list, ',')) {
    if (const std::optional<Index> found = find(std::string(trimmed(name)))) {
      named.push_back(all[*found]);
      continue;
    }
    std::vector<std::string> names(all.size());
    std::transform(all.begin(), all.end(), names.begin(), std::mem_fn(&Column::name));
    throw SettingsError(data.name + " has no column " + inQuotes(name) + " to keep. Its " +
                        counted(std::ssize(all), "column") + ": " + quotedList(names) + ".");
  }
  return named;
}

std::vector<Message> writePredictions(const SavedModel& saved, const Dataset& data,
                                      const PredictionColumns& columns, const Execution& execution,
                                      const std::function<void(const std::string&)>& write) {
  columns.requireFrom(saved);
  const Outcome& outcome = saved.model.schema->outcome;
  std::optional<SavedDeviations> deviations;
  if (columns.deviations) deviations.emplace(saved, execution);
  ErrorTally tally(saved.model, data);
  RowWarnings warnings(saved);
  std::string text = headerOf(outcome, columns);
  predictInBlocks(saved.model, data, execution, [&](const PredictedBlock& block) {
    const Vector excess = excessOf(block, saved, data, columns);
    const Matrix ends = columns.interval ? saved.intervals.value().around(block.predicted.values,
                                                                          excess, *columns.interval)
                                         : Matrix();
    tally.add(block, ends);
    const Matrix sd =
        deviations ? Matrix(deviations->of(block, data, execution.quiet())) : Matrix();
    const std::vector<std::string> cautions =
        columns.cautions ? warnings.cautionsFor(block.inputs, excess, execution)
                         : std::vector<std::string>();
    for (Index i = 0; i < block.rows.size; ++i) {
      if (outcome.task == Task::Classification)
        text += csvField(outcome.classes[static_cast<Index>(block.predicted.values(i))]) + ',';
      appendNumbers(text, block.predicted.scores, i);
      if (columns.probabilities) appendNumbers(text, block.predicted.probabilities, i);
      appendNumbers(text, sd, i);
      appendNumbers(text, ends, i);
      if (columns.cautions) text += csvField(cautions[i]) + ',';
      for (const Column* column : columns.kept)
        text += csvField(column->textAt(block.rows.begin + i)) + ',';
      text.back() = '\n';
    }
    write(std::exchange(text, {}));
  });

  std::vector<Message> findings;
  tally.report(findings);
  if (columns.cautions) warnings.report(findings);
  return findings;
}

}  // namespace bochner
