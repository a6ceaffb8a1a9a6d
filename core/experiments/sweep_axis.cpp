#include "core/experiments/sweep_axis.h"

#include <cmath>

#include "core/base/errors.h"
#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/kernels/kernel.h"
#include "core/settings/kernel_text.h"

namespace bochner {
namespace {

using Spacing = NumberField::Spacing;

SweepAxis parseNumbers(const NumberField& field, std::string_view values) {
  constexpr NumberField kCount{
      {"the count of a range", "", ""}, NumberField::Kind::Whole, {1, 1e6}, {}};
  const std::vector<std::string_view> parts = split(values, ':');
  if (parts.size() == 1) {
    SweepAxis axis{&field};
    for (const std::string_view value : split(values, ','))
      axis.numbers.push_back(field.parse(trimmed(value)));
    return axis;
  }
  const std::string refusal =
      "vary has the range " + inQuotes(values) + ", but a range is low:high:count";
  if (parts.size() != 3) throw SettingsError(refusal + ".");
  const Interval range{field.parse(parts[0]).value_or(0), field.parse(parts[1]).value_or(0)};
  if (range.low <= 0 || range.high <= 0)
    throw SettingsError(refusal + ", log-spaced, so both ends are numbers above 0.");
  return SweepAxis::over(field, range, nearestWhole(*kCount.parse(parts[2])), Spacing::Logarithmic,
                         12);
}

/// At the commas, but for those between a kernel's parameters.
std::vector<std::string_view> splitOutsideBrackets(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t begin = 0;
  bool inBrackets = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(' || text[i] == ')') inBrackets = text[i] == '(';
    if (text[i] != ',' || inBrackets) continue;
    parts.push_back(text.substr(begin, i - begin));
    begin = i + 1;
  }
  parts.push_back(text.substr(begin));
  return parts;
}

Interval usualRange(const NumberField& field, double automatic, const Settings& settings) {
  if (const auto own = field.get(settings);
      own && fields::isKernelParameter(field) && !settings.kernel.isPlain())
    return {*own / 4, *own * 4};
  if (&field == &fields::kLengthScale) return {automatic / 30, 10 * automatic};
  if (&field == &fields::kLambda) return {1e-4, std::pow(10, 1.5)};
  if (&field == &fields::kDraws) return {1, 2048};
  if (&field == &fields::kCost) return {1e-3, std::pow(10, 2.5)};
  if (&field == &fields::kPoints) return {20, 5000};
  if (&field == &fields::kExactRows) return {10, 2000};
  if (&field == &fields::kTestFraction) return {0.05, 0.9};
  return field.usual.empty() ? Interval{0, 11} : field.usual;
}

}  // namespace

SweepAxis SweepAxis::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw SettingsError("vary is " + inQuotes(text) +
                        ", but must be KEY=a,b,c or KEY=low:high:count.");
  const std::string_view key = text.substr(0, equals);
  const std::string_view values = text.substr(equals + 1);
  std::vector<std::string> keys;
  if (const NumberField* field = fields::findNumber(key)) return parseNumbers(*field, values);
  for (const NumberField* field : fields::variableNumbers()) keys.emplace_back(field->key);
  keys.emplace_back("a term's own, such as 2.period");
  for (const ChoiceField* field : fields::kChoices) {
    keys.emplace_back(field->key);
    if (field->key != key) continue;
    SweepAxis axis{.choiceField = field};
    for (const std::string_view value : splitOutsideBrackets(values)) {
      Settings checked;
      field->set(checked, axis.choices.emplace_back(trimmed(value)));
    }
    return axis;
  }
  throw SettingsError("vary has the key " + inQuotes(key) + ", but the keys are " +
                      join(keys, ", ") + ".");
}

SweepAxis SweepAxis::over(const NumberField& field, Interval range, Index count, Spacing spacing,
                          int digits) {
  SweepAxis axis{&field};
  for (Index i = 0; i < count; ++i) {
    const double along =
        static_cast<double>(i) / static_cast<double>(std::max<Index>(count - 1, 1));
    const double exact = spacing == Spacing::Linear
                             ? range.at(along)
                             : range.low * std::pow(range.high / range.low, along);
    const double value =
        field.kind == NumberField::Kind::Whole ? std::round(exact) : rounded(exact, digits);
    if (axis.numbers.empty() || axis.numbers.back() != value) axis.numbers.emplace_back(value);
  }
  return axis;
}

const Field& SweepAxis::field() const {
  return numberField != nullptr ? static_cast<const Field&>(*numberField) : *choiceField;
}

std::string SweepAxis::label(Index position) const {
  if (choiceField != nullptr) return choices[position];
  return numbers[position] ? formatExact(*numbers[position]) : "auto";
}

void SweepAxis::apply(Settings& settings, Index position) const {
  if (choiceField != nullptr) return choiceField->set(settings, choices[position]);
  numberField->set(settings, numbers[position]);
}

SweepAxis AxisChoice::resolve(const Settings& settings, double automatic) const {
  if (numberField != nullptr) {
    const Interval ends = range.value_or(usualRange(*numberField, automatic, settings));
    const Spacing spacing = ends.low > 0 && ends.high > 0 ? numberField->spacing : Spacing::Linear;
    // As few digits as keep the steps about even.
    const double step = std::abs(std::log10(ends.high / ends.low)) /
                        static_cast<double>(std::max<Index>(steps - 1, 1));
    return SweepAxis::over(*numberField, ends, steps, spacing,
                           spacing == Spacing::Linear || step < 0.05 ? 3
                           : step < 0.45                             ? 2
                                                                     : 1);
  }
  if (choiceField != &fields::kMethods) {
    SweepAxis axis{.choiceField = choiceField, .choices = choiceField->choices()};
    // The present kernel keeps its parameters.
    if (choiceField == &fields::kKernel)
      std::replace(axis.choices.begin(), axis.choices.end(),
                   std::string(settings.kernel.terms()[0].shape->id), kernelText(settings.kernel));
    return axis;
  }
  SweepAxis axis{.choiceField = choiceField};
  for (const Method& method : allMethods()) {
    if (method.drawsFeatures() || settings.uses(method)) axis.choices.emplace_back(method.id);
  }
  return axis;
}

}  // namespace bochner
