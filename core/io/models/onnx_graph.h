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

  /// A tensor's element type, numbered as in ONNX's TensorProto.DataType.
  enum class Type { Float = 1, Whole = 7, Text = 8, Double = 11 };

  struct Attribute {
    const char* name;
    std::int64_t value;
  };

  /// The names of the tensors that the graph makes begin with `prefix`.
  explicit OnnxGraph(std::string prefix);

  const std::string& prefix() const { return prefix_; }

  /// The list 0, 1, …, count − 1.
  static Wholes upTo(Index count);

  /// Declare an input or an output of the graph, with the shape [any number of rows, columns].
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

  /// Applies a reduction such as "ReduceProd" along `axis`, and drops that axis.
  Value reduce(const char* operation, const Value& value, int axis);

  Value lookUp(const Value& value, const std::vector<std::string>& keys, const Wholes& results,
               std::int64_t otherwise);
  Value lookUp(const Value& value, const Wholes& keys, const Wholes& results,
               std::int64_t otherwise);
  Value textAt(const Value& position, const std::vector<std::string>& texts);

  /// Applies `compute` to each row of `rows`, which it gets as a vector of doubles, and stacks the
  /// results. `compute` builds its steps in `body`, and may use this graph's values.
  Value forEachRow(const Value& rows,
                   const std::function<Value(OnnxGraph& body, const Value& row)>& compute);

  /// The bytes of the model file. Throws Error if they exceed ONNX's limit of 2 GB.
  std::string finish(const std::string& description);

 private:
  Value freshName() { return prefix_ + std::to_string(names_++); }
  /// addNode() and addTensor() take the protobuf message's other fields, already encoded, and
  /// return the name of the new value.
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
