#include "core/training/own_units.h"

#include <array>

#include "core/base/parse_number.h"
#include "core/base/text.h"

namespace bochner {
namespace {

struct Duration {
  std::string_view name;
  double years = 1;
};

constexpr double kYearsInDay = 1 / 365.2425;
constexpr std::array<Duration, 7> kDurations{{{"year", 1},
                                              {"month", 1.0 / 12},
                                              {"week", 7 * kYearsInDay},
                                              {"day", kYearsInDay},
                                              {"hour", kYearsInDay / 24},
                                              {"minute", kYearsInDay / 1440},
                                              {"second", kYearsInDay / 86'400}}};

}  // namespace

std::string InputUnit::format(double length) const {
  if (!dates) return formatExact(rounded(length, 4));
  const Duration* unit = kDurations.data();
  while (unit != &kDurations.back() && length < 0.98 * unit->years) ++unit;
  const double count = rounded(length / unit->years, 3);
  return formatExact(count) + " " + std::string(unit->name) + (count == 1 ? "" : "s");
}

std::optional<double> InputUnit::parse(std::string_view text) const {
  const std::string_view singular = text.substr(0, text.size() - (text.ends_with('s') ? 1 : 0));
  for (const Duration& unit : kDurations) {
    if (!dates || !singular.ends_with(unit.name)) continue;
    const std::optional<double> count =
        parseNumber(trimmed(singular.substr(0, singular.size() - unit.name.size())));
    return count ? std::optional(*count * unit.years) : std::nullopt;
  }
  return parseNumber(text);
}

std::optional<InputUnit> unitOf(const Setup& setup) {
  const std::vector<Input>& inputs = setup.data->schema->encoder.inputs();
  if (inputs.size() != 1 || inputs[0].transform.warp != Transform::Warp::None) return std::nullopt;
  return InputUnit{inputs[0].transform.scale, inputs[0].dates};
}

std::vector<KernelTerm> termsInOwnUnits(const Setup& setup) {
  const double size = unitOf(setup).value_or(InputUnit()).size;
  std::vector<KernelTerm> terms = setup.settings.scaledKernel().withOwnLengths().terms();
  for (KernelTerm& term : terms) {
    for (const std::string_view key : term.keys()) {
      if (const std::optional<double> value = term.get(key); value && term.isDistance(key))
        term.set(key, rounded(size * *value, key == KernelTerm::kPeriodKey ? 7 : 4));
    }
  }
  return terms;
}

void useTerms(std::vector<KernelTerm> terms, bool ownUnits, Settings& settings) {
  if (ownUnits) {
    settings.data.scaling = &kNoScaling;
    settings.data.inputScales = {};
  }
  settings.lengthScale = terms.size() == 1 ? terms[0].lengthScale : 1;
  if (terms.size() == 1) terms[0].set(KernelTerm::kLengthKey, std::nullopt);
  settings.kernel = Kernel(std::move(terms));
}

}  // namespace bochner
