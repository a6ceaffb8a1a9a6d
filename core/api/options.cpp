#include "core/api/options.h"

#include <array>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/settings/fields.h"
#include "core/settings/validation.h"

namespace bochner {

namespace {

// In the order of the public enumerations, which only ever grow.
constexpr std::array kPublicMethods{"fourier",  "binning", "fourier-phase", "orthogonal", "quasi",
                                    "nystroem", "exact",   "svm",           "cvm"};
constexpr std::array kPublicKernels{"gaussian", "laplacian", "cauchy",   "hat",
                                    "matern12", "matern32",  "matern52", "rational"};
constexpr std::array kPublicScalings{"standard", "minmax", "log", "none", "rank"};
constexpr std::array kPublicSolvers{"auto", "direct", "iterative"};

template <class Enum>
void choose(Settings& settings, const ChoiceField& field, std::span<const char* const> ids,
            Enum value) {
  const auto position = static_cast<std::size_t>(value);
  field.set(settings, position < ids.size() ? ids[position] : std::to_string(position));
}

template <class Options>
Settings withNumbersOf(const Options& options) {
  Settings settings;
  settings.data.testFraction = 0;
  settings.lengthScale = options.lengthScale;
  settings.draws = options.features;
  settings.lambda = options.lambda;
  settings.cost = options.cost;
  settings.epsilon = options.epsilon;
  settings.seed = options.seed;
  return settings;
}

}  // namespace

Settings settingsOf(const TrainingOptions& options) {
  Settings settings = withNumbersOf(options);
  fields::kMethods.set(settings, options.method);
  fields::kKernel.set(settings, options.kernel);
  fields::kScaling.set(settings, options.scaling);
  return settings;
}

Settings settingsOf(const FitOptions& options) {
  Settings settings = withNumbersOf(options);
  choose(settings, fields::kMethods, kPublicMethods, options.method);
  choose(settings, fields::kScaling, kPublicScalings, options.scaling);
  choose(settings, fields::kSolver, kPublicSolvers, options.solver);
  settings.kernel = *firstKernelFor(settings.methods);
  if (options.kernel) choose(settings, fields::kKernel, kPublicKernels, *options.kernel);
  settings.kernel.setParameter("alpha", options.alpha);
  std::vector<std::string> factors(options.inputScales.size());
  std::transform(options.inputScales.begin(), options.inputScales.end(), factors.begin(),
                 formatExact);
  if (options.learnInputScales && !factors.empty())
    throw SettingsError("inputScales are given, so learnInputScales must be false.");
  if (!factors.empty()) fields::kInputScales.set(settings, join(factors, ","));
  settings.data.inputScales.toBeLearned = options.learnInputScales;
  settings.exactRows =
      options.exactRows.value_or(static_cast<Index>(fields::kExactRows.allowed.high));
  return settings;
}

}  // namespace bochner
