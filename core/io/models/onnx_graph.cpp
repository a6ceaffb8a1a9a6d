#include "core/io/models/onnx_graph.h"

#include <onnx/onnx_pb.h>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {
namespace {

using AttributeKind = onnx::AttributeProto;

onnx::AttributeProto& addAttribute(onnx::NodeProto& node, const char* name,
                                   AttributeKind::AttributeType type) {
  onnx::AttributeProto& attribute = *node.add_attribute();
  attribute.set_name(name);
  attribute.set_type(type);
  return attribute;
}

void addList(onnx::NodeProto& node, const char* name, const OnnxGraph::Wholes& values) {
  addAttribute(node, name, AttributeKind::INTS).mutable_ints()->Add(values.begin(), values.end());
}

void addList(onnx::NodeProto& node, const char* name, const std::vector<std::string>& texts) {
  addAttribute(node, name, AttributeKind::STRINGS)
      .mutable_strings()
      ->Add(texts.begin(), texts.end());
}

void describe(onnx::ValueInfoProto& info, const std::string& name, OnnxGraph::Type type,
              std::optional<Index> columns) {
  info.set_name(name);
  auto& tensor = *info.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(static_cast<int>(type));
  if (!columns) return;
  tensor.mutable_shape()->add_dim()->set_dim_param("rows");
  tensor.mutable_shape()->add_dim()->set_dim_value(*columns);
}

template <class Number>
std::string addTensor(onnx::GraphProto& graph, const std::string& name,
                      std::span<const Number> values, const OnnxGraph::Wholes& shape) {
  onnx::TensorProto& tensor = *graph.add_initializer();
  tensor.set_name(name);
  tensor.set_data_type(std::is_same_v<Number, double> ? onnx::TensorProto::DOUBLE
                                                      : onnx::TensorProto::INT64);
  tensor.mutable_dims()->Add(shape.begin(), shape.end());
  if (!values.empty()) tensor.set_raw_data(values.data(), values.size_bytes());
  return name;
}

}  // namespace

OnnxGraph::OnnxGraph(std::string prefix)
    : prefix_(std::move(prefix)), graph_(std::make_unique<onnx::GraphProto>()) {
  graph_->set_name(prefix_ + "graph");
}

OnnxGraph::~OnnxGraph() = default;

OnnxGraph::Value OnnxGraph::input(const std::string& name, Type type, Index columns) {
  describe(*graph_->add_input(), name, type, columns);
  return name;
}

void OnnxGraph::output(const std::string& name, const Value& value, Type type, Index columns) {
  addNode("Identity", {value}).set_output(0, name);
  describe(*graph_->add_output(), name, type, columns);
}

OnnxGraph::Value OnnxGraph::scalar(double value) {
  return addTensor<double>(*graph_, freshName(), {&value, 1}, {});
}

OnnxGraph::Value OnnxGraph::matrix(const Matrix& values) {
  const Matrix byRow = values.transpose();
  return addTensor<double>(*graph_, freshName(),
                           {byRow.data(), static_cast<std::size_t>(byRow.size())},
                           {values.rows(), values.cols()});
}

OnnxGraph::Value OnnxGraph::wholes(const Wholes& values, const Wholes& shape) {
  return addTensor<std::int64_t>(*graph_, freshName(), values, shape);
}

onnx::NodeProto& OnnxGraph::addNode(const char* operation, const std::vector<Value>& inputs) {
  onnx::NodeProto& node = *graph_->add_node();
  node.set_op_type(operation);
  for (const Value& value : inputs) node.add_input(value);
  node.add_output(freshName());
  return node;
}

OnnxGraph::Value OnnxGraph::apply(const char* operation, const std::vector<Value>& inputs,
                                  std::initializer_list<Attribute> attributes) {
  onnx::NodeProto& node = addNode(operation, inputs);
  for (const Attribute& attribute : attributes)
    addAttribute(node, attribute.name, AttributeKind::INT).set_i(attribute.value);
  return node.output(0);
}

OnnxGraph::Value OnnxGraph::reduce(const char* operation, const Value& value, int axis) {
  // In this opset, one of them takes its axes as an input.
  if (std::string_view(operation) == "ReduceSum")
    return apply(operation, {value, wholes({axis})}, {{"keepdims", 0}});
  onnx::NodeProto& node = addNode(operation, {value});
  addList(node, "axes", Wholes{axis});
  addAttribute(node, "keepdims", AttributeKind::INT).set_i(0);
  return node.output(0);
}

onnx::NodeProto& OnnxGraph::addLookUp(const Value& value) {
  onnx::NodeProto& node = addNode("LabelEncoder", {value});
  node.set_domain("ai.onnx.ml");
  return node;
}

OnnxGraph::Value OnnxGraph::lookUp(const Value& value, const std::vector<std::string>& keys,
                                   const Wholes& results, std::int64_t otherwise) {
  onnx::NodeProto& node = addLookUp(value);
  addList(node, "keys_strings", keys);
  addList(node, "values_int64s", results);
  addAttribute(node, "default_int64", AttributeKind::INT).set_i(otherwise);
  return node.output(0);
}

OnnxGraph::Value OnnxGraph::lookUp(const Value& value, const Wholes& keys, const Wholes& results,
                                   std::int64_t otherwise) {
  onnx::NodeProto& node = addLookUp(value);
  addList(node, "keys_int64s", keys);
  addList(node, "values_int64s", results);
  addAttribute(node, "default_int64", AttributeKind::INT).set_i(otherwise);
  return node.output(0);
}

OnnxGraph::Value OnnxGraph::textAt(const Value& position, const std::vector<std::string>& texts) {
  onnx::TensorProto& tensor = *graph_->add_initializer();
  tensor.set_name(freshName());
  tensor.set_data_type(onnx::TensorProto::STRING);
  tensor.add_dims(std::ssize(texts));
  tensor.mutable_string_data()->Add(texts.begin(), texts.end());
  return apply("Gather", {tensor.name(), position});
}

OnnxGraph::Value OnnxGraph::forEachRow(
    const Value& rows, const std::function<Value(OnnxGraph&, const Value&)>& compute) {
  OnnxGraph body(freshName() + "/");
  const Value row = body.freshName();
  describe(*body.graph_->add_input(), row, Type::Double, std::nullopt);
  const Value result = compute(body, row);
  describe(*body.graph_->add_output(), result, Type::Double, std::nullopt);
  onnx::NodeProto& node = addNode("Scan", {rows});
  addAttribute(node, "num_scan_inputs", AttributeKind::INT).set_i(1);
  addAttribute(node, "body", AttributeKind::GRAPH).set_allocated_g(body.graph_.release());
  return node.output(0);
}

std::string OnnxGraph::finish(const std::string& description) {
  onnx::ModelProto model;
  model.set_ir_version(8);
  model.set_producer_name("Bochner");
  model.set_producer_version(BOCHNER_VERSION);
  model.set_doc_string(description);
  for (const auto& [domain, version] : {std::pair{"", 15}, {"ai.onnx.ml", 2}}) {
    onnx::OperatorSetIdProto& opset = *model.add_opset_import();
    opset.set_domain(domain);
    opset.set_version(version);
  }
  model.set_allocated_graph(graph_.release());
  requireOnnxSize(static_cast<double>(model.ByteSizeLong()));
  return model.SerializeAsString();
}

void requireOnnxSize(double bytes) {
  if (bytes > INT_MAX)
    throw Error("In ONNX the model would take " + formatBytes(bytes) +
                "; that format's limit is 2 GB.");
}

}  // namespace bochner
