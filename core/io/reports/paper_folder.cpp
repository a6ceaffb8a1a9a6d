#include "core/io/reports/paper_folder.h"

#include <QJsonArray>

#include "core/figures/paper_results.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/io/tables/data_file.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

namespace fs = std::filesystem;

std::optional<DataOrigin> findFile(const fs::path& folder, std::string_view name,
                                   const Execution& execution) {
  std::optional<fs::path> found;
  std::error_code unreadable;
  for (fs::recursive_directory_iterator entry(folder,
                                              fs::directory_options::skip_permission_denied |
                                                  fs::directory_options::follow_directory_symlink,
                                              unreadable),
       end;
       entry != end; entry.increment(unreadable)) {
    execution.checkStop();
    if (entry.depth() >= 2) entry.disable_recursion_pending();
    const fs::path& path = entry->path();
    const bool packed =
        QStringList{".gz", ".bz2", ".xz", ".zip"}.contains(pathToQt(path.extension()));
    if ((packed ? path.stem() : path.filename()) == name && entry->is_regular_file(unreadable))
      found = std::min(path, found.value_or(path));
  }
  return found ? std::optional(DataOrigin::file(*found)) : std::nullopt;
}

QJsonObject attemptJson(const Attempt& attempt) {
  QJsonArray errors;
  for (const double error : attempt.errors) errors.append(error);
  const QJsonValue null;
  return {{"errors", errors},
          {"mean_error", errors.empty() ? null : attempt.meanError()},
          {"spread", orNull(attempt.spread())},
          {"seconds", errors.empty() ? null : attempt.seconds},
          {"train_rows", qint64{attempt.rows}},
          {"features", attempt.draws > 0 ? qint64{attempt.draws} : null}};
}

QJsonArray curveJson(const std::vector<Attempt>& attempts) {
  QJsonArray points;
  for (const Attempt& attempt : attempts) points.append(attemptJson(attempt));
  return points;
}

QJsonObject setJson(const ReproducedSet& row) {
  QJsonArray results;
  for (const ReproducedEntry& entry : row.entries) {
    const paper::Entry& published = row.set->entries[results.size()];
    QJsonObject result = attemptJson(entry.attempt);
    result["method"] = toQt(entry.settings.methods[0]->id);
    result["settings"] = toJson(entry.settings);
    result["search"] = toQt(entry.search);
    result["warnings"] = toArray(entry.warnings);
    result["paper_error"] = published.error;
    result["paper_time"] = toQt(published.time);
    results.append(result);
  }
  return {{"id", toQt(row.set->id)},
          {"found", row.files != nullptr},
          {"comparable", row.set->comparable},
          {"remark", toQt(remarksOn(row).onData)},
          {"train_rows", qint64{row.trainRows}},
          {"test_rows", qint64{row.testRows}},
          {"inputs", qint64{row.inputs}},
          {"results", results}};
}

}  // namespace

ReproductionRequest reproductionIn(const fs::path& folder) {
  if (std::error_code unknown; !fs::is_directory(folder, unknown))
    throw DataError(platform::textOf(folder) + " is not a folder.");
  ReproductionRequest request;
  for (const paper::DataSet& set : paper::table1()) request.sets.push_back(&set);
  request.find = [folder](const paper::Files& files,
                          const Execution& execution) -> ReproductionRequest::Reader {
    const std::optional<DataOrigin> training = findFile(folder, files.training, execution);
    const std::optional<DataOrigin> test =
        files.test.empty() ? std::nullopt : findFile(folder, files.test, execution);
    if (!training || (!files.test.empty() && !test)) return {};
    return [origin = *training, test](const Execution& reading) {
      return readData({origin, test}, reading);
    };
  };
  return request;
}

QJsonObject toJson(const Reproduction& reproduction) {
  QJsonArray sets;
  for (const ReproducedSet& row : reproduction.table) sets.append(setJson(row));
  return {{"sets", sets},
          {"figure", QJsonObject{{"by_rows", curveJson(reproduction.figureByRows)},
                                 {"by_features", curveJson(reproduction.figureByDraws)}}}};
}

}  // namespace bochner
