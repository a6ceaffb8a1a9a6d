#include "core/io/models/onnx_calendar.h"

#include "core/base/dates.h"

namespace bochner {
namespace {

using Value = OnnxGraph::Value;

/// Arithmetic on whole numbers that are held as doubles, so that a missing date stays NaN.
struct Arithmetic {
  Value line(const Value& x, double slope, double offset) const {
    return graph.apply("Add", {graph.apply("Mul", {x, graph.scalar(slope)}), graph.scalar(offset)});
  }
  /// ⌊x/divisor⌋.
  Value quotient(const Value& x, double divisor) const {
    return graph.apply("Floor", {graph.apply("Div", {x, graph.scalar(divisor)})});
  }
  Value remainder(const Value& x, double divisor) const {
    return minus(x, line(quotient(x, divisor), divisor, 0));
  }
  Value minus(const Value& a, const Value& b) const { return graph.apply("Sub", {a, b}); }
  Value plus(const Value& a, const Value& b) const { return graph.apply("Add", {a, b}); }

  /// The number of the day, counted from 1970, on which a month begins. Months are counted from
  /// March of the year 0, so that a leap day is the last of its year.
  Value startOfMonth(const Value& month) const {
    constexpr double kDaysBefore1970 = 719'468;
    const Value year = quotient(month, 12);
    const Value leapDays = plus(minus(quotient(year, 4), quotient(year, 100)), quotient(year, 400));
    return plus(plus(line(year, 365, -kDaysBefore1970), leapDays),
                quotient(line(remainder(month, 12), 153, 2), 5));
  }

  OnnxGraph& graph;
};

/// Each part of the calendar, in the order of CalendarPart.
std::array<Value, kCalendarPartIds.size()> partsOf(OnnxGraph& graph, const Value& years) {
  const Arithmetic by{graph};
  const Value seconds = by.quotient(by.line(by.line(years, 1, -1970), kSecondsPerYear, 0.5), 1);
  const Value day = by.quotient(seconds, kSecondsPerDay);
  // Months of even length are within a few days of the true ones, so this is the date's month or
  // the one before it.
  const Value guess = by.quotient(by.line(years, 12, -2.5), 1);
  const Value next = by.line(guess, 1, 1);
  const Value month =
      graph.apply("Where", {graph.apply("Less", {day, by.startOfMonth(next)}), guess, next});
  const Value daysGone = by.minus(day, by.startOfMonth(month));
  return {by.line(by.remainder(seconds, kSecondsPerDay), 1.0 / 3600, 0),
          by.remainder(by.line(day, 1, 3), 7), by.line(daysGone, 1, 1),
          by.minus(by.startOfMonth(by.line(month, 1, 1)), by.line(day, 1, 1)),
          by.plus(by.remainder(by.line(month, 1, 2), 12), by.line(daysGone, 1.0 / 31, 1))};
}

}  // namespace

Value withCalendarParts(OnnxGraph& graph, Value inputs, const Encoder& encoder) {
  RowVector partOfInput = RowVector::Constant(std::ssize(encoder.inputs()), -1);
  for (const Encoder::Source& source : encoder.sources()) {
    for (Index input = source.calendarInputs().begin; const CalendarPart part : source.calendar)
      partOfInput(input++) = static_cast<int>(part);
  }
  if (partOfInput.maxCoeff() < 0) return inputs;
  const Value parts = graph.matrix(partOfInput);
  for (int part = 0; const Value& values : partsOf(graph, inputs))
    inputs =
        graph.apply("Where", {graph.apply("Equal", {parts, graph.scalar(part++)}), values, inputs});
  return inputs;
}

}  // namespace bochner
