#include "ui/shell/recent_imports.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QSettings>

#include "core/io/files/json_field.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/import_fields.h"
#include "ui/widgets/recent_files.h"

namespace bochner {

namespace {

constexpr const char* kImportsKey = "recent-imports";

}  // namespace

void rememberImport(const Import& import, const DataSettings& settings) {
  QJsonObject json{{"options", toJson(import.options)}};
  if (import.test) json["test"] = pathToQt(import.test->path);
  if (settings.task) json["task"] = toQt(idOf(*settings.task));
  if (settings.positive) json["positive"] = toQt(*settings.positive);
  const QString path = pathToQt(import.data.path);
  addRecentFile(path);
  QVariantMap imports = QSettings().value(kImportsKey).toMap();
  imports[path] = QJsonDocument(json).toJson(QJsonDocument::Compact);
  imports.removeIf([recent = recentFiles()](QVariantMap::iterator entry) {
    return !recent.contains(entry.key());
  });
  QSettings().setValue(kImportsKey, imports);
}

std::optional<RecentImport> recentImport(const QString& path) {
  const QVariant kept = QSettings().value(kImportsKey).toMap().value(path);
  if (kept.isNull()) return std::nullopt;
  RecentImport recent;
  recent.import.data = DataOrigin::file(toPath(path));
  try {
    const JsonField json = JsonField::parse(kept.toByteArray().toStdString(), {});
    recent.import.options = importOptionsFromJson(json["options"]);
    if (!json["test"].absent())
      recent.import.test = DataOrigin::file(toPath(json["test"].value().toString()));
    if (!json["task"].absent()) recent.settings.task = json["task"].oneOf<Task>(kTaskIds);
    recent.settings.positive = json["positive"].optionalText();
  } catch (const DataError&) {
    return std::nullopt;  // Another version of Bochner wrote it.
  }
  return recent;
}

}  // namespace bochner
