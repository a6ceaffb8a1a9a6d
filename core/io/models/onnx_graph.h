#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/linalg/matrix.h"

namespace bochner {

/// Builds an ONNX graph of opset 15, and is the only place that sees protobuf.
class OnnxGraph {
 public:
  /// The name of a tensor.
  using Value = std::string;
  using Wholes = std::vector<std::int64_t>;

  /// The values are ONNX's.
  enum class Type { Float = 1, Whole = 7, Text = 8, Double = 11 };

  struct Attribute {
    const char* name;
    std::int64_t value;
  };

  /// The names that it makes begin with `prefix`.
  explicit OnnxGraph(std::string prefix);

  const std::string& prefix() const { return prefix_; }

  /// 0, 1, …, count − 1.
  static Wholes upTo(Index count);

  /// Both are [any number of rows, columns].
  Value input(const std::string& name, Type type, Index columns);
  void output(const std::string& name, const Value& value, Type type, Index columns);

  Value scalar(double value);
  Value matrix(const Matrix& values);
  Value wholes(const Wholes& values, const Wholes& shape);
  Value wholes(const Wholes& values) { return wholes(values, {std::ssize(values)}); }

  Value apply(const char* operation, const std::vector<Value>& inputs,
              std::initializer_list<Attribute> attributes = {});
  Value cast(const Value& value, Type type) {
    return apply("Cast", {value}, {{"to", static_cast<int>(type)}});
  }

  /// ReduceProd and its like, which drop the axis.
  Value reduce(const char* operation, const Value& value, int axis);

  Value lookUp(const Value& value, const std::vector<std::string>& keys, const Wholes& results,
               std::int64_t otherwise);
  Value lookUp(const Value& value, const Wholes& keys, const Wholes& results,
               std::int64_t otherwise);
  Value textAt(const Value& position, const std::vector<std::string>& texts);

  /// Maps each row of `rows`, as a vector of doubles, to another. The body may use this graph's
  /// values.
  Value forEachRow(const Value& rows,
                   const std::function<Value(OnnxGraph& body, const Value& row)>& compute);

  /// The model file. Throws Error if it is past ONNX's 2 GB.
  std::string finish(const std::string& description);

 private:
  Value freshName() { return prefix_ + std::to_string(names_++); }
  /// Both take the message's other fields, encoded, and return the name of the new value.
  Value addNode(const char* operation, const std::vector<Value>& inputs, const std::string& rest);
  Value addTensor(Type type, const Wholes& shape, std::string content);
  Value addLookUp(const Value& value, const std::string& keys, const Wholes& results,
                  std::int64_t otherwise);

  std::string prefix_;
  int names_ = 0;
  std::string graph_;  ///< A GraphProto, encoded.
};

/// Throws Error if a model of that size could not be written.
void requireOnnxSize(double bytes);

}  // namespace bochner
