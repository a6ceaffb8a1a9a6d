#include "core/scaling/input_warps.h"

#include <numeric>

namespace bochner {
namespace {

/// The values of each input that is a number. One-hot inputs and flags of missing values get none.
/// Of sparse rows, the background is listed only once, at the end.
std::vector<std::vector<double>> valuesOfNumbers(const Rows& rows, const Encoder& encoder) {
  std::vector<bool> isNumber(rows.cols());
  for (const Encoder::Source& source : encoder.sources()) {
    isNumber[source.inputs.begin] = !source.categorical;
    for (Index m = source.calendarInputs().begin; m < source.inputs.end(); ++m) isNumber[m] = true;
  }
  std::vector<std::vector<double>> values(rows.cols());
  rows.forEachValue([&](Index, Index m, double value) {
    if (isNumber[m]) values[m].push_back(value);
  });
  for (Index m = 0; m < rows.cols() && rows.isSparse(); ++m) {
    if (isNumber[m] && std::ssize(values[m]) < rows.rows())
      values[m].push_back(rows.background()(m));
  }
  return values;
}

/// The inputs of a column whose effect these rows cannot show, so that new rows which differ in
/// them must not be set apart. One is a constant. Another is a part of the calendar that has not
/// come round yet in a fold, where it would be mistaken for the trend. `values` are those of the
/// column's first input.
std::vector<Index> inputsOfUnknownEffect(const Encoder::Source& source, const Encoder& encoder,
                                         std::vector<double> values) {
  // Standardising leaves the rounding errors of a constant as small as they were.
  if (source.inputs.size == 1 && !values.empty() &&
      std::ranges::max(values) - std::ranges::min(values) < 1e-12)
    return {source.inputs.begin};
  if (source.calendar.empty()) return {};
  for (double& value : values)
    value = encoder.inputs()[source.inputs.begin].transform.unscaled(value);
  const std::vector<CalendarPart> recurring = partsThatRecur(std::move(values));
  std::vector<Index> unknown;
  for (Index m = source.calendarInputs().begin; const CalendarPart part : source.calendar) {
    if (std::ranges::count(recurring, part) == 0) unknown.push_back(m);
    ++m;
  }
  return unknown;
}

/// Whether the values rise, or fall, with the rows' times.
bool followsTime(const std::vector<double>& values, const std::vector<Index>& times) {
  if (times.size() != values.size()) return false;
  std::vector<Index> order(times.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Index i) { return times[i]; });
  const auto valueOf = [&](Index i) { return values[i]; };
  return std::ranges::is_sorted(order, std::less(), valueOf) ||
         std::ranges::is_sorted(order, std::greater(), valueOf);
}

/// A warp is flat beyond the training values, where every time that is forecast lies. So the time
/// of a series stays straight.
Warp warpOfNumbers(std::vector<double> values, const Input& input,
                   const std::vector<Index>& times) {
  const bool isTime = !times.empty() && (input.dates || followsTime(values, times));
  return isTime ? Warp::straightFor(values) : Warp::startingFrom(std::move(values));
}

}  // namespace

// The inputs of a column share a factor, except that each part of the calendar may have its own.
InputWarps::InputWarps(Freedom freedom, const Examples& examples, const Encoder& encoder) {
  std::vector<std::vector<double>> values = valuesOfNumbers(examples.inputs, encoder);
  warps.resize(values.size());
  factorOf.assign(values.size(), -1);
  const bool bends = freedom == Freedom::Warps;
  for (const Encoder::Source& source : encoder.sources()) {
    if (source.muted) continue;
    const std::vector<Index> unknown =
        bends ? inputsOfUnknownEffect(source, encoder, values[source.inputs.begin])
              : std::vector<Index>();
    for (Index m = source.inputs.begin; m < source.inputs.end(); ++m) {
      if (std::ranges::count(unknown, m) > 0) {
        warps[m] = Warp(kLeastFactor);
        continue;
      }
      factors += m == source.inputs.begin || (bends && m >= source.calendarInputs().begin) ? 1 : 0;
      factorOf[m] = factors - 1;
      if (values[m].empty()) continue;
      std::vector<double> own = std::move(values[m]);
      own.resize(examples.rows(), double{own.back()});
      warps[m] = bends ? warpOfNumbers(std::move(own), encoder.inputs()[m], examples.times)
                       : Warp::straightFor(own);
    }
  }
  for (const Warp& warp : warps)
    stretchesOf.push_back({stretchesOf.empty() ? 0 : stretchesOf.back().end(), warp.parameters()});
}

}  // namespace bochner
