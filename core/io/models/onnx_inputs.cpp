#include "core/io/models/onnx_inputs.h"

#include <QRegularExpression>
#include <set>

#include "core/base/text.h"
#include "core/io/cells/cell.h"
#include "core/io/columns/category_matcher.h"
#include "core/io/files/qt_text.h"
#include "core/io/models/onnx_calendar.h"

namespace bochner {
namespace {

/// The ways in which a category or a mark is likely to be written, whether they all mean it or not.
std::set<std::string> likelySpellings(const std::string& text) {
  static const QRegularExpression wordStart(R"(\b\p{L})");
  const QString lower = toQt(text).toLower();
  QString title = lower;
  for (const QRegularExpressionMatch& match : wordStart.globalMatch(lower))
    title[match.capturedStart()] = lower[match.capturedStart()].toUpper();
  QStringList forms{toQt(text), lower, lower.toUpper(), title, title.left(1) + lower.mid(1)};
  if (const std::optional<double> number = bareNumberIn(text))
    forms << toQt(formatExact(*number)) << toQt(formatFixed(*number, 1));
  std::set<std::string> spellings;
  for (const QString& form : forms) {
    for (const char* padded : {"%1", " %1", "%1 ", " %1 "})
      spellings.insert(QString(padded).arg(form).toStdString());
  }
  return spellings;
}

class InputAdder {
 public:
  using Value = OnnxGraph::Value;
  using Type = OnnxGraph::Type;

  InputAdder(OnnxGraph& graph, const SavedModel& saved, Type number)
      : graph_(graph), marks_(saved.layout.marks, false), number_(number) {
    std::vector<const ColumnMeaning*> meanings;
    for (const ColumnReport& column : saved.layout.columns) {
      if (column.isInput()) meanings.push_back(&column.meaning);
    }
    const std::vector<Encoder::Source>& sources = saved.model.schema->encoder.sources();
    if (std::ranges::none_of(sources, &Encoder::Source::categorical)) {
      added.unscaled = withoutMarks(graph.input("input", number, std::ssize(sources)), meanings);
      OnnxGraph::Wholes columnOfInput;
      for (Index j = 0; j < std::ssize(sources); ++j)
        columnOfInput.resize(sources[j].inputs.end(), j);
      if (columnOfInput.size() > sources.size())
        added.unscaled =
            graph.apply("Gather", {added.unscaled, graph.wholes(columnOfInput)}, {{"axis", 1}});
      flagMissingNumbers(sources);
      return;
    }
    std::vector<Value> parts;
    for (std::size_t j = 0; j < sources.size(); ++j) {
      const Encoder::Source& source = sources[j];
      const bool taken = source.name.starts_with(graph.prefix()) || source.name == "scores" ||
                         source.name == "label" ||
                         (source.name == "probabilities" && saved.model.calibration) ||
                         ((source.name == "lower" || source.name == "upper") && saved.intervals);
      const Value column = graph.input(taken ? "input " + source.name : source.name,
                                       source.categorical ? Type::Text : number, 1);
      parts.push_back(source.categorical ? oneHot(column, *meanings[j], source)
                                         : withoutMarks(column, {meanings[j]}));
      if (!source.categorical)
        parts.insert(parts.end(), source.inputs.size - 1, Value(parts.back()));
    }
    added.unscaled = graph.apply("Concat", parts, {{"axis", 1}});
    flagMissingNumbers(sources);
  }

  OnnxInputs added;

 private:
  /// A column of numbers with gaps has come twice. Its second copy becomes 1 where it is missing.
  void flagMissingNumbers(const std::vector<Encoder::Source>& sources) {
    RowVector isFlag = RowVector::Zero(sources.back().inputs.end());
    for (const Encoder::Source& source : sources) {
      if (!source.categorical && source.encodesMissing()) isFlag(source.inputs.begin + 1) = 1;
    }
    if (isFlag.isZero()) return;
    const Value x = added.unscaled;
    const Value missing =
        graph_.cast(graph_.apply("Not", {graph_.apply("Equal", {x, x})}), Type::Double);
    added.unscaled = graph_.apply(
        "Where", {graph_.apply("Equal", {graph_.matrix(isFlag), graph_.scalar(1)}), missing, x});
  }

  /// ONNX can neither trim text nor fold its case, so the likely spellings are listed.
  Value oneHot(const Value& text, const ColumnMeaning& meaning, const Encoder::Source& source) {
    constexpr Index kNoCategory = -1;
    constexpr Index kUnknown = -2;
    const MissingMarks marks = marks_.with(meaning.marks);
    const CategoryMatcher matcher(meaning);
    std::vector<std::string> texts{"", "0", "1", "true", "false", "yes", "no", "t", "f", "y", "n"};
    for (const std::vector<std::string>* more : {&meaning.categories, &marks.texts()})
      texts.insert(texts.end(), more->begin(), more->end());
    std::map<std::string, Index> known{{std::string(kUnseenCategory), kNoCategory}};
    for (const std::string& each : texts) {
      for (const std::string& spelling : likelySpellings(each)) {
        const std::string bare(trimmed(spelling));
        const bool missing = kindUnder(marks, bare, readCell(bare)) == Cell::Kind::Missing &&
                             std::ranges::count(meaning.categories, bare) == 0;
        if (const auto position = missing ? std::ssize(meaning.categories) : matcher.find(bare))
          known[spelling] = *position;
      }
    }
    std::vector<std::string> keys;
    OnnxGraph::Wholes positions;
    for (const auto& [spelling, position] : known) {
      keys.push_back(spelling);
      positions.push_back(position);
    }
    const Value position =
        graph_.lookUp(text, keys, positions, source.expectsUnseen() ? kNoCategory : kUnknown);
    const Value unknown = graph_.apply("Equal", {position, graph_.wholes({kUnknown})});
    added.unknownText =
        added.unknownText ? graph_.apply("Or", {*added.unknownText, unknown}) : unknown;
    return graph_.cast(
        graph_.apply("Equal", {position, graph_.wholes(OnnxGraph::upTo(source.inputs.size))}),
        Type::Double);
  }

  /// Makes NaN of the numbers that stand for a missing value in their column, such as −9999.
  Value withoutMarks(const Value& given, const std::vector<const ColumnMeaning*>& columns) {
    std::map<double, RowVector> rows;
    for (Index j = 0; j < std::ssize(columns); ++j) {
      const MissingMarks marks = marks_.with(columns[j]->marks);
      for (const double mark : marks.numbers())
        rows.try_emplace(mark, RowVector::Constant(std::ssize(columns), NAN)).first->second(j) =
            number_ == Type::Float ? static_cast<float>(mark) : mark;
    }
    Value values = graph_.cast(given, Type::Double);
    for (const auto& [mark, row] : rows)
      values = graph_.apply("Where", {graph_.apply("Equal", {values, graph_.matrix(row)}),
                                      graph_.scalar(NAN), values});
    return values;
  }

  OnnxGraph& graph_;
  MissingMarks marks_;
  Type number_;
};

}  // namespace

OnnxInputs addInputs(OnnxGraph& graph, const SavedModel& saved, OnnxGraph::Type number) {
  OnnxInputs inputs = InputAdder(graph, saved, number).added;
  inputs.unscaled = withCalendarParts(graph, inputs.unscaled, saved.model.schema->encoder);
  return inputs;
}

}  // namespace bochner
