#pragma once

#include <memory>

#include "core/data/data_settings.h"
#include "core/data/data_source.h"
#include "core/training/fit.h"

namespace bochner {

/// Which rows train.
enum class RowUse {
  Labelled,        ///< The training rows of the split.
  PartlyLabelled,  ///< The training rows and those with no target, with only some labels kept.
  EveryRow,        ///< Every row, with a label or without. None is held out.
};

/// Everything that the prepared data depends on.
struct DataKey {
  DataSource source;
  GeneratorSettings generated;
  DataSettings settings;
  RowUse rowUse = RowUse::Labelled;
  double labelledFraction = 1;
  /// The kernel to learn the scaling for. Without one, a learned scaling only standardises.
  std::optional<Kernel> scalingKernel{};

  bool operator==(const DataKey&) const = default;
};

PreparedData prepareData(const DataKey& key, const Execution& execution);

/// The factors for a key whose input scales are to be learned.
InputScales learnedScales(const DataKey& key, const Kernel& kernel, const Execution& execution);

/// The training rows alone, for choices that test rows must not sway. Nothing is learned from their
/// labels.
PreparedData prepareTrainingRows(DataSource source, const Settings& settings,
                                 const Execution& execution);

/// The labelled rows, or every row if the data has no target.
RowUse usualRowUse(const DataSource& source);

/// What every result rests on and carries with it: the data and the settings that it came from.
struct Setup {
  DataSource source{};
  Settings settings{};  ///< The settings, with whatever was left open filled in.
  RowUse rowUse = RowUse::Labelled;
  std::shared_ptr<const PreparedData> data{};

  /// Whether each fit is calibrated on out-of-fold scores, for probabilities or a logarithmic
  /// scale.
  bool calibrates() const { return settings.judging.calibrates() || data->outcome().logShift; }
  FitKey keyOf(const Method& method) const { return fitKey(data, method, settings); }
  Execution withItsThreads(const Execution& execution) const {
    return execution.withThreads(settings.threadCount());
  }
};

}  // namespace bochner
