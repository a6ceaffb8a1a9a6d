#include "core/io/workspaces/saved_sources.h"

#include <cmath>

#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/io/tables/data_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/io/workspaces/view_json.h"

namespace bochner {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 2> kMarkIds{"point", "comma"};

QJsonValue textOrNull(const std::optional<std::string>& text) {
  return text ? toQt(*text) : QJsonValue();
}

}  // namespace

QJsonObject toJson(const ImportOptions& options) {
  QJsonObject roles;
  for (const auto& [column, role] : options.roles) roles[toQt(column)] = idAmong(kRoleIds, role);
  return {{"encoding", textOrNull(options.encoding)},
          {"separator", options.separator ? QString(*options.separator) : QJsonValue()},
          {"header", options.header ? *options.header : QJsonValue()},
          {"decimal", options.decimalMark ? idAmong(kMarkIds, *options.decimalMark) : QJsonValue()},
          {"target", textOrNull(options.target)},
          {"no_target", options.noTarget},
          {"target_is_class", options.targetIsClass},
          {"roles", roles}};
}

ImportOptions optionsFromJson(const JsonField& json) {
  ImportOptions options{.encoding = json["encoding"].optionalText(),
                        .target = json["target"].optionalText(),
                        .noTarget = json["no_target"].flag(),
                        .targetIsClass = json["target_is_class"].flag()};
  if (const std::string separator = json["separator"].optionalText().value_or("");
      !separator.empty())
    options.separator = separator[0];
  if (!json["header"].absent()) options.header = json["header"].flag();
  if (!json["decimal"].absent()) options.decimalMark = json["decimal"].oneOf<DecimalMark>(kMarkIds);
  for (const std::string& column : json["roles"].keys())
    options.roles[column] = json["roles"][column].oneOf<ColumnRole>(kRoleIds);
  return options;
}

namespace {

/// A drawing's test rows, which have its columns.
Dataset datasetFromJson(const JsonField& json, const Bundle& bundle, const Sketch& sketch) {
  const Matrix values =
      bundle.matrixWithGaps(json["values"].text(), {std::nullopt, std::ssize(sketch.columns())});
  Dataset data{json["name"].text()};
  for (Index j = 0; j < values.cols(); ++j) {
    Column& column = j + 1 < values.cols() ? data.inputs.emplace_back() : data.target;
    column.name = sketch.columns()[j];
    for (const double value : values.col(j)) column.values.append(value);
  }
  data.target.categories = json["categories"].texts();
  const auto target = values.rightCols(1).array();
  const auto categories = static_cast<double>(data.target.categories.size());
  if (!target.allFinite() || (values.array().abs() > 1e100).any() ||
      (categories > 0 && (target < 0 || target >= categories).any()))
    json["values"].refuse("has a value out of range");
  return data;
}

class OriginReader {
 public:
  OriginReader(const Bundle& bundle, const fs::path& folder, const Relocations& relocations,
               const Execution& execution)
      : bundle_(bundle), folder_(folder), relocations_(relocations), execution_(execution) {}

  DataOrigin read(const JsonField& json) {
    const std::string name = json["name"].text();
    if (!json["embedded"].absent())
      return DataOrigin::memory(name, bundle_.file(json["embedded"].text()));
    const std::string sha256 = json["sha256"].text();
    const auto answer = relocations_.find(sha256);
    const std::vector<fs::path> places =
        answer != relocations_.end()
            ? std::vector{answer->second.path}
            : std::vector<fs::path>{(folder_ / json["path"].text()).lexically_normal(),
                                    json["absolute_path"].text()};
    std::optional<fs::path> other;
    for (const fs::path& place : places) {
      Import import{DataOrigin::file(place)};
      takeFingerprints(import, execution_.during("Checking " + name));
      if (import.data.fingerprint.sha256.empty()) continue;
      const bool same = import.data.fingerprint.sha256 == sha256;
      if (same || (answer != relocations_.end() && answer->second.mayDiffer)) {
        changed |= !same;
        import.data.name = name;
        return import.data;
      }
      other = other.value_or(place);
    }
    throw MisplacedData(other ? other->string() + " is not the same as " + inQuotes(name) +
                                    " was when the workspace was saved."
                              : "The workspace's data, " + inQuotes(name) + ", is no longer at " +
                                    places[0].string() + ".",
                        sha256, other);
  }

  bool changed = false;

 private:
  const Bundle& bundle_;
  const fs::path& folder_;
  const Relocations& relocations_;
  const Execution& execution_;
};

}  // namespace

qint64 SourceWriter::add(const DataSource& source) {
  const auto known = std::find(sources_.begin(), sources_.end(), source);
  if (known != sources_.end()) return known - sources_.begin();
  sources_.push_back(source);
  QJsonObject json;
  if (source.generator != nullptr) json["generator"] = toQt(source.generator->id);
  if (source.import) json = importJson(*source.import);
  if (source.sketch) json["drawing"] = toJson(*source.sketch);
  if (source.sketch && source.testDataset) json["test_rows"] = datasetJson(*source.testDataset);
  list_.append(json);
  return list_.size() - 1;
}

QJsonObject SourceWriter::importJson(Import import) {
  if (import.data.fingerprint.sha256.empty()) takeFingerprints(import, Execution());
  return {{"file", originJson(import.data)},
          {"test_file", import.test ? originJson(*import.test) : QJsonValue()},
          {"options", toJson(import.options)}};
}

QJsonObject SourceWriter::originJson(const DataOrigin& origin) {
  if (const auto& content = origin.bytes ? origin.bytes : origin.fingerprint.content) {
    const std::string name = freshName();
    writer_.addFile(name, *content);
    return {{"name", toQt(origin.name)}, {"embedded", toQt(name)}};
  }
  const fs::path path = fs::absolute(origin.path).lexically_normal();
  return {{"name", toQt(origin.name)},
          {"path", toQt(path.lexically_relative(folder_).string())},
          {"absolute_path", toQt(path.string())},
          {"sha256", toQt(origin.fingerprint.sha256)}};
}

QJsonObject SourceWriter::datasetJson(const Dataset& data) {
  const Index inputs = std::ssize(data.inputs);
  const std::string name = freshName();
  writer_.add(name, Matrix::NullaryExpr(data.rows(), inputs + 1, [&](Index i, Index j) {
                return (j < inputs ? data.inputs[j] : data.target).values[i];
              }));
  return {{"name", toQt(data.name)},
          {"values", toQt(name)},
          {"categories", toArray(data.target.categories)}};
}

ReadSource readSource(const JsonField& json, const Bundle& bundle, const fs::path& folder,
                      const Relocations& relocations, const Execution& execution) {
  if (!json["generator"].absent()) {
    const Generator* generator = findGenerator(json["generator"].text());
    if (generator == nullptr) json["generator"].refuse("is not a generated data set");
    return {{generator}};
  }
  if (!json["drawing"].absent()) {
    DataSource source{.sketch = std::make_shared<Sketch>(sketchFromJson(json["drawing"]))};
    if (!json["test_rows"].absent())
      source.testDataset =
          std::make_shared<Dataset>(datasetFromJson(json["test_rows"], bundle, *source.sketch));
    return {source};
  }
  OriginReader origins(bundle, folder, relocations, execution);
  Import import{origins.read(json["file"]), {}, optionsFromJson(json["options"])};
  if (!json["test_file"].absent()) import.test = origins.read(json["test_file"]);
  ReadSource read{readData(import, execution), origins.changed};
  addUnlabelledRows(read.source, execution);
  return read;
}

}  // namespace bochner
