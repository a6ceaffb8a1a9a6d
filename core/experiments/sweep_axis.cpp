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
    SweepAxis::Numbers numbers{&field};
    for (const std::string_view value : split(values, ','))
      numbers.values.push_back(field.parse(trimmed(value)));
    return {numbers};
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
    Choices choices{field};
    for (const std::string_view value : splitOutsideBrackets(values)) {
      Settings checked;
      field->set(checked, choices.values.emplace_back(trimmed(value)));
    }
    return {choices};
  }
  throw SettingsError("vary has the key " + inQuotes(key) + ", but the keys are " +
                      join(keys, ", ") + ".");
}

SweepAxis SweepAxis::over(const NumberField& field, Interval range, Index count, Spacing spacing,
                          int digits) {
  Numbers numbers{&field};
  for (Index i = 0; i < count; ++i) {
    const double along =
        static_cast<double>(i) / static_cast<double>(std::max<Index>(count - 1, 1));
    const double exact = spacing == Spacing::Linear
                             ? range.at(along)
                             : range.low * std::pow(range.high / range.low, along);
    const double value =
        field.kind == NumberField::Kind::Whole ? std::round(exact) : rounded(exact, digits);
    if (numbers.values.empty() || numbers.values.back() != value)
      numbers.values.emplace_back(value);
  }
  return {numbers};
}

const Field& SweepAxis::field() const {
  return std::visit([](const auto& values) -> const Field& { return *values.field; }, taken);
}

const NumberField* SweepAxis::numberField() const {
  const auto* numbers = std::get_if<Numbers>(&taken);
  return numbers != nullptr ? numbers->field : nullptr;
}

std::span<const std::optional<double>> SweepAxis::numbers() const {
  if (const auto* numbers = std::get_if<Numbers>(&taken)) return numbers->values;
  return {};
}

std::span<const std::string> SweepAxis::choices() const {
  if (const auto* choices = std::get_if<Choices>(&taken)) return choices->values;
  return {};
}

std::string SweepAxis::label(Index position) const {
  if (numberField() == nullptr) return choices()[position];
  return numbers()[position] ? formatExact(*numbers()[position]) : "auto";
}

void SweepAxis::apply(Settings& settings, Index position) const {
  std::visit([&](const auto& axis) { axis.field->set(settings, axis.values[position]); }, taken);
}

SweepAxis SweepAxis::only(Index position) const {
  SweepAxis one = *this;
  std::visit([&](auto& axis) { axis.values = {axis.values[position]}; }, one.taken);
  return one;
}

const Field& AxisChoice::field() const {
  return std::visit([](const Field* field) -> const Field& { return *field; }, setting);
}

const NumberField* AxisChoice::numberField() const {
  const auto* number = std::get_if<const NumberField*>(&setting);
  return number != nullptr ? *number : nullptr;
}

SweepAxis AxisChoice::resolve(const Settings& settings, double automatic) const {
  if (const NumberField* number = numberField()) {
    const Interval ends = range.value_or(usualRange(*number, automatic, settings));
    const Spacing spacing = ends.low > 0 && ends.high > 0 ? number->spacing : Spacing::Linear;
    // As few digits as keep the steps about even.
    const double step = std::abs(std::log10(ends.high / ends.low)) /
                        static_cast<double>(std::max<Index>(steps - 1, 1));
    return SweepAxis::over(*number, ends, steps, spacing,
                           spacing == Spacing::Linear || step < 0.05 ? 3
                           : step < 0.45 || steps <= 5               ? 2
                                                                     : 1);
  }
  const ChoiceField* choice = std::get<const ChoiceField*>(setting);
  std::vector<std::string> values = choice->choices();
  // The present kernel keeps its parameters.
  if (choice == &fields::kKernel)
    std::replace(values.begin(), values.end(), std::string(settings.kernel.terms()[0].shape->id),
                 kernelText(settings.kernel));
  // A kernel machine is slow, and is swept only if it is in use.
  for (const Method& method : allMethods()) {
    if (choice == &fields::kMethods && !method.drawsFeatures() && !settings.uses(method))
      std::erase(values, method.id);
  }
  return {SweepAxis::Choices{choice, values}};
}

Settings withoutVaried(Settings settings, const std::vector<AxisChoice>& plan) {
  const Settings standard;
  for (const AxisChoice& axis : plan) {
    if (const NumberField* number = axis.numberField()) {
      if (axis.range || !fields::isKernelParameter(*number) || settings.kernel.isPlain())
        number->set(settings, axis.range ? axis.range->high : number->get(standard));
    } else if (&axis.field() == &fields::kMethods) {
      std::erase_if(settings.methods, [](const Method* method) { return method->drawsFeatures(); });
      settings.methods.insert(settings.methods.begin(), standard.methods[0]);
    } else {
      const ChoiceField& choice = *std::get<const ChoiceField*>(axis.setting);
      choice.set(settings, choice.choices().at(0));
    }
  }
  return settings;
}

AxisChoice fiveValuesAround(const NumberField& field, double present) {
  const AxisChoice axis{&field, field.usual, 5};
  if (field.spacing == Spacing::Linear) return axis;
  const bool penalty = &field == &fields::kLambda || &field == &fields::kCost;
  const double step = penalty                                                        ? 10
                      : &field == &fields::kLengthScale || &field == &fields::kDraws ? 4
                                                                                     : 2;
  return rescaled(axis, {1, std::pow(step, 4)}, present > 0 ? present : field.usual.low, 1);
}

AxisChoice rescaled(AxisChoice axis, Interval range, double centre, double factor) {
  const NumberField& field = *axis.numberField();
  const bool logarithmic = field.spacing == Spacing::Logarithmic && range.low > 0 && centre > 0;
  const auto along = [&](double value) { return logarithmic ? std::log(value) : value; };
  const auto back = [&](double place) {
    return std::clamp(rounded(logarithmic ? std::exp(place) : place, 3), field.allowed.low,
                      field.allowed.high);
  };
  const Interval allowed{along(std::max(field.allowed.low, logarithmic ? 1e-30 : -1e30)),
                         along(field.allowed.high)};
  const double half =
      std::min(factor * (along(range.high) - along(range.low)), allowed.length()) / 2;
  const double middle = std::max(std::min(along(centre), allowed.high - half), allowed.low + half);
  axis.range = {back(middle - half), back(middle + half)};
  return axis;
}

}  // namespace bochner
