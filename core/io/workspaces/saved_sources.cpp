#include "core/io/workspaces/saved_sources.h"

#include <cmath>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

namespace fs = std::filesystem;

class WorkspaceFiles final : public SourceFileReader {
 public:
  WorkspaceFiles(const Bundle& bundle, const fs::path& folder, const Relocations& relocations,
                 const Execution& execution)
      : bundle_(bundle), folder_(folder), relocations_(relocations), execution_(execution) {}

  Dataset readRows(const JsonField& json, const Sketch& sketch) override {
    const Matrix values =
        bundle_.matrixWithGaps(json["values"].text(), {std::nullopt, std::ssize(sketch.columns())});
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

  DataOrigin readFile(const JsonField& json) override {
    const std::string name = json["name"].text();
    if (!json["embedded"].absent())
      return DataOrigin::memory(name, bundle_.file(json["embedded"].text()));
    const auto pathAt = [&](const char* key) {
      json[key].text();
      return toPath(json[key].value().toString());
    };
    const std::string sha256 = json["sha256"].text();
    const auto answer = relocations_.find(sha256);
    const std::vector<fs::path> places =
        answer != relocations_.end()
            ? std::vector{answer->second.path}
            : std::vector<fs::path>{(folder_ / pathAt("path")).lexically_normal(),
                                    pathAt("absolute_path")};
    std::optional<fs::path> other;
    for (const fs::path& place : places) {
      DataOrigin origin = DataOrigin::file(place);
      takeFingerprint(origin, execution_.during("Checking " + name));
      if (origin.fingerprint.sha256.empty()) continue;
      const bool same = origin.fingerprint.sha256 == sha256;
      if (same || (answer != relocations_.end() && answer->second.mayDiffer)) {
        changed_ |= !same;
        origin.name = name;
        return origin;
      }
      other = other.value_or(place);
    }
    throw MisplacedData(other ? platform::textOf(*other) + " is not the same as " + inQuotes(name) +
                                    " was when the workspace was saved."
                              : "The workspace's data, " + inQuotes(name) + ", is no longer at " +
                                    platform::textOf(places[0]) + ".",
                        sha256, other);
  }

  bool hasChangedFile() const override { return changed_; }

 private:
  bool changed_ = false;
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
  list_.append(sourceToJson(source, *this));
  return list_.size() - 1;
}

QJsonObject SourceWriter::writeFile(const DataOrigin& origin) {
  DataOrigin known = origin;
  if (known.fingerprint.sha256.empty()) takeFingerprint(known, Execution());
  if (!known.content() && largeFiles_ == LargeFiles::Include) {
    takeFingerprint(known, Execution(), std::numeric_limits<Index>::max());
    if (!known.content() || known.fingerprint.sha256 != origin.fingerprint.sha256)
      throw Error(origin.name +
                  " has changed or gone since it was read, so it cannot be included.");
  }
  if (const auto& content = known.content()) {
    const std::string name = freshName();
    writer_.addFile(name, *content);
    return {{"name", toQt(origin.name)}, {"embedded", toQt(name)}};
  }
  const fs::path path = fs::absolute(origin.path).lexically_normal();
  return {{"name", toQt(origin.name)},
          {"path", pathToQt(path.lexically_relative(folder_))},
          {"absolute_path", pathToQt(path)},
          {"sha256", toQt(known.fingerprint.sha256)}};
}

QJsonObject SourceWriter::writeRows(const Dataset& rows) {
  const Index inputs = std::ssize(rows.inputs);
  const std::string name = freshName();
  writer_.add(name, Matrix::NullaryExpr(rows.rows(), inputs + 1, [&](Index i, Index j) {
                return (j < inputs ? rows.inputs[j] : rows.target).values[i];
              }));
  return {{"name", toQt(rows.name)},
          {"values", toQt(name)},
          {"categories", toArray(rows.target.categories)}};
}

ReadSource readSource(const JsonField& json, const Bundle& bundle, const fs::path& folder,
                      const Relocations& relocations, const Execution& execution) {
  WorkspaceFiles files(bundle, folder, relocations, execution);
  DataSource source = sourceFromJson(json, files, execution);
  return {std::move(source), files.hasChangedFile()};
}

}  // namespace bochner
