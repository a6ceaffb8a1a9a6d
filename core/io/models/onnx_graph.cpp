#include "core/io/models/onnx_graph.h"

#include <climits>
#include <numeric>
#include <optional>

#include <protozero/pbf_builder.hpp>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {
namespace {

// The messages of onnx.proto, by the numbers of their fields.
using Tag = protozero::pbf_tag_type;
enum class ModelProto : Tag {
  IrVersion = 1,
  Producer = 2,
  ProducerVersion = 3,
  Doc = 6,
  Graph = 7,
  Opset = 8
};
enum class OpsetProto : Tag { Domain = 1, Version = 2 };
enum class GraphProto : Tag { Node = 1, Name = 2, Initializer = 5, Input = 11, Output = 12 };
enum class NodeProto : Tag { Input = 1, Output = 2, Operation = 4, Attribute = 5, Domain = 7 };
enum class AttributeProto : Tag { Name = 1, Int = 3, Graph = 6, Ints = 8, Strings = 9, Kind = 20 };
enum class AttributeType { Int = 2, Graph = 5, Ints = 7, Strings = 8 };
enum class TensorProto : Tag { Dims = 1, Kind = 2, Strings = 6, Name = 8, Raw = 9 };
enum class ValueInfoProto : Tag { Name = 1, Kind = 2 };
enum class TypeProto : Tag { Tensor = 1 };
enum class TensorTypeProto : Tag { ElementType = 1, Shape = 2 };
enum class ShapeProto : Tag { Dim = 1 };
enum class DimensionProto : Tag { Size = 1, Name = 2 };

/// One field, encoded. A message is its fields, one after another in any order.
template <class Message>
std::string protoField(Message tag, std::string_view bytes) {
  requireOnnxSize(static_cast<double>(bytes.size()));
  std::string encoded;
  protozero::pbf_builder<Message>(encoded).add_bytes(tag, bytes.data(), bytes.size());
  return encoded;
}

template <class Message>
std::string protoField(Message tag, std::int64_t number) {
  std::string encoded;
  protozero::pbf_builder<Message>(encoded).add_int64(tag, number);
  return encoded;
}

template <class Message, class Element>
std::string protoField(Message tag, const std::vector<Element>& repeated) {
  std::string encoded;
  for (const Element& element : repeated) encoded += protoField(tag, element);
  return encoded;
}

std::string nodeAttribute(const char* name, AttributeType type, const std::string& value) {
  return protoField(NodeProto::Attribute,
                    protoField(AttributeProto::Name, name) +
                        protoField(AttributeProto::Kind, static_cast<int>(type)) + value);
}

std::string nodeAttribute(const char* name, std::int64_t value) {
  return nodeAttribute(name, AttributeType::Int, protoField(AttributeProto::Int, value));
}

std::string nodeAttribute(const char* name, const OnnxGraph::Wholes& values) {
  return nodeAttribute(name, AttributeType::Ints, protoField(AttributeProto::Ints, values));
}

std::string nodeAttribute(const char* name, const std::vector<std::string>& texts) {
  return nodeAttribute(name, AttributeType::Strings, protoField(AttributeProto::Strings, texts));
}

std::string valueInfo(const std::string& name, OnnxGraph::Type type, std::optional<Index> columns) {
  std::string tensor = protoField(TensorTypeProto::ElementType, static_cast<int>(type));
  if (columns) {
    const std::vector dimensions{protoField(DimensionProto::Name, "rows"),
                                 protoField(DimensionProto::Size, *columns)};
    tensor += protoField(TensorTypeProto::Shape, protoField(ShapeProto::Dim, dimensions));
  }
  return protoField(ValueInfoProto::Name, name) +
         protoField(ValueInfoProto::Kind, protoField(TypeProto::Tensor, tensor));
}

template <class Number>
std::string rawData(const Number* values, Index count) {
  if (count == 0) return {};
  return protoField(TensorProto::Raw, std::string_view(reinterpret_cast<const char*>(values),
                                                       sizeof(Number) * count));
}

std::string opset(const char* domain, int version) {
  return protoField(OpsetProto::Domain, domain) + protoField(OpsetProto::Version, version);
}

}  // namespace

OnnxGraph::OnnxGraph(std::string prefix)
    : prefix_(std::move(prefix)), graph_(protoField(GraphProto::Name, prefix_ + "graph")) {}

OnnxGraph::Wholes OnnxGraph::upTo(Index count) {
  Wholes positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

OnnxGraph::Value OnnxGraph::input(const std::string& name, Type type, Index columns) {
  graph_ += protoField(GraphProto::Input, valueInfo(name, type, columns));
  return name;
}

void OnnxGraph::output(const std::string& name, const Value& value, Type type, Index columns) {
  graph_ += protoField(GraphProto::Node, protoField(NodeProto::Operation, "Identity") +
                                             protoField(NodeProto::Input, value) +
                                             protoField(NodeProto::Output, name));
  graph_ += protoField(GraphProto::Output, valueInfo(name, type, columns));
}

OnnxGraph::Value OnnxGraph::addTensor(Type type, const Wholes& shape, std::string content) {
  Value name = freshName();
  content += protoField(TensorProto::Name, name) +
             protoField(TensorProto::Kind, static_cast<int>(type)) +
             protoField(TensorProto::Dims, shape);
  graph_ += protoField(GraphProto::Initializer, content);
  return name;
}

OnnxGraph::Value OnnxGraph::scalar(double value) {
  return addTensor(Type::Double, {}, rawData(&value, 1));
}

OnnxGraph::Value OnnxGraph::matrix(const Matrix& values) {
  const Matrix byRow = values.transpose();
  return addTensor(Type::Double, {values.rows(), values.cols()},
                   rawData(byRow.data(), byRow.size()));
}

OnnxGraph::Value OnnxGraph::wholes(const Wholes& values, const Wholes& shape) {
  return addTensor(Type::Whole, shape, rawData(values.data(), std::ssize(values)));
}

OnnxGraph::Value OnnxGraph::addNode(const char* operation, const std::vector<Value>& inputs,
                                    const std::string& rest) {
  Value name = freshName();
  graph_ += protoField(GraphProto::Node, protoField(NodeProto::Operation, operation) +
                                             protoField(NodeProto::Input, inputs) +
                                             protoField(NodeProto::Output, name) + rest);
  return name;
}

OnnxGraph::Value OnnxGraph::apply(const char* operation, const std::vector<Value>& inputs,
                                  std::initializer_list<Attribute> attributes) {
  std::string encoded;
  for (const auto& [name, value] : attributes) encoded += nodeAttribute(name, value);
  return addNode(operation, inputs, encoded);
}

OnnxGraph::Value OnnxGraph::reduce(const char* operation, const Value& value, int axis) {
  // In this opset, one of them takes its axes as an input.
  if (std::string_view(operation) == "ReduceSum")
    return apply(operation, {value, wholes({axis})}, {{"keepdims", 0}});
  return addNode(operation, {value},
                 nodeAttribute("axes", Wholes{axis}) + nodeAttribute("keepdims", 0));
}

OnnxGraph::Value OnnxGraph::addLookUp(const Value& value, const std::string& keys,
                                      const Wholes& results, std::int64_t otherwise) {
  return addNode("LabelEncoder", {value},
                 protoField(NodeProto::Domain, "ai.onnx.ml") + keys +
                     nodeAttribute("values_int64s", results) +
                     nodeAttribute("default_int64", otherwise));
}

OnnxGraph::Value OnnxGraph::lookUp(const Value& value, const std::vector<std::string>& keys,
                                   const Wholes& results, std::int64_t otherwise) {
  return addLookUp(value, nodeAttribute("keys_strings", keys), results, otherwise);
}

OnnxGraph::Value OnnxGraph::lookUp(const Value& value, const Wholes& keys, const Wholes& results,
                                   std::int64_t otherwise) {
  return addLookUp(value, nodeAttribute("keys_int64s", keys), results, otherwise);
}

OnnxGraph::Value OnnxGraph::textAt(const Value& position, const std::vector<std::string>& texts) {
  return apply("Gather",
               {addTensor(Type::Text, {std::ssize(texts)}, protoField(TensorProto::Strings, texts)),
                position});
}

OnnxGraph::Value OnnxGraph::forEachRow(
    const Value& rows, const std::function<Value(OnnxGraph&, const Value&)>& compute) {
  OnnxGraph body(freshName() + "/");
  const Value row = body.freshName();
  body.graph_ += protoField(GraphProto::Input, valueInfo(row, Type::Double, std::nullopt));
  const Value result = compute(body, row);
  body.graph_ += protoField(GraphProto::Output, valueInfo(result, Type::Double, std::nullopt));
  return addNode("Scan", {rows},
                 nodeAttribute("num_scan_inputs", 1) +
                     nodeAttribute("body", AttributeType::Graph,
                                   protoField(AttributeProto::Graph, body.graph_)));
}

std::string OnnxGraph::finish(const std::string& description) {
  std::string model =
      protoField(ModelProto::IrVersion, 8) + protoField(ModelProto::Producer, "Bochner") +
      protoField(ModelProto::ProducerVersion, BOCHNER_VERSION) +
      protoField(ModelProto::Doc, description) + protoField(ModelProto::Graph, graph_) +
      protoField(ModelProto::Opset, std::vector{opset("", 15), opset("ai.onnx.ml", 2)});
  requireOnnxSize(static_cast<double>(model.size()));
  return model;
}

void requireOnnxSize(double bytes) {
  if (bytes > INT_MAX)
    throw Error("In ONNX the model would take " + formatBytes(bytes) +
                "; that format's limit is 2 GB.");
}

}  // namespace bochner
