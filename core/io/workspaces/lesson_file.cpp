#include "core/io/workspaces/lesson_file.h"

#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QJsonDocument>
#include <QResource>

#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/data/sketch.h"
#include "core/experiments/paper.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/run_json.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/tables/data_file.h"
#include "core/io/workspaces/source_json.h"
#include "core/io/workspaces/view_json.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

constexpr const char* kFormat = "bochner-lesson";
constexpr int kVersion = 1;
constexpr double kMostBytes = 100e6;

JsonField parse(const DataOrigin& origin) {
  std::error_code unknown;
  if (!origin.bytes && static_cast<double>(file_size(origin.path, unknown)) > kMostBytes &&
      !unknown)
    throw DataError(origin.name + " is over " + formatBytes(kMostBytes) +
                    ", too large for a lesson.");
  const auto read = [&] {
    const auto input = openFile(origin);
    QFile file;
    file.open(input->descriptor(), QIODevice::ReadOnly);
    return file.read(kMostBytes).toStdString();
  };
  JsonField json = JsonField::parse(origin.bytes ? *origin.bytes : read(), origin.name);
  if (json["format"].text() != kFormat) json["format"].refuse("should be " + inQuotes(kFormat));
  if (json["version"].whole(1, INT_MAX) > kVersion)
    throw DataError(origin.name + " was saved by a newer Bochner.");
  return json;
}

/// A lesson holds its files as Base64.
class LessonFiles final : public SourceFileReader, public SourceFileWriter {
 public:
  DataOrigin readFile(const JsonField& json) override {
    const auto content = QByteArray::fromBase64Encoding(
        QByteArray::fromStdString(json["base64"].text()), QByteArray::AbortOnBase64DecodingErrors);
    if (!content) json["base64"].refuse("is not Base64");
    return DataOrigin::memory(json["name"].text(), content.decoded.toStdString());
  }

  Dataset readRows(const JsonField& json, const Sketch& /*sketch*/) override {
    json.refuse("cannot be part of a lesson");
  }

  DataSource readImport(const Import& import, const JsonField& json,
                        const Execution& execution) override {
    try {
      return readData(import, execution);
    } catch (const Error& error) {
      json.refuse("cannot be read (" + error.message().text() + ")");
    }
  }

  QJsonObject writeFile(const DataOrigin& origin) override {
    const auto& content = origin.content();
    if (!content || std::ssize(*content) > Fingerprint::kMostContentBytes)
      throw Error(origin.name + " is too large to go into a lesson, which holds files of up to " +
                  formatBytes(Fingerprint::kMostContentBytes) + ".");
    return {{"name", toQt(origin.name)},
            {"base64", QString(QByteArray::fromStdString(*content).toBase64())}};
  }

  QJsonObject writeRows(const Dataset& /*rows*/) override {
    throw Error("A lesson cannot hold a drawing together with a test file.");
  }
};

/// A step may give built-in data by its name alone.
DataSource stepDataFromJson(const JsonField& json, const Execution& execution) {
  if (json.value().isString()) {
    if (const Generator* generator = findGenerator(json.text())) return {generator};
    for (const BundledData& bundled : bundledData()) {
      if (bundled.id == json.text()) return readData(bundled.import(), execution);
    }
    json.refuse("is not the name of a built-in data set");
  }
  LessonFiles files;
  return sourceFromJson(json, files, execution);
}

QJsonValue stepDataToJson(const DataSource& source) {
  if (source.generator != nullptr) return toQt(source.generator->id);
  LessonFiles files;
  return sourceToJson(source, files);
}

/// Text may be given as a list of paragraphs, and code as a list of lines.
std::string joined(const JsonField& json, std::string_view separator) {
  return json.value().isArray() ? join(json.texts(), separator) : json.optionalText().value_or("");
}

/// Whatever the JSON leaves out stays as in `earlier`, but for the words.
Slide slideFromJson(const JsonField& json, const Slide& earlier, std::vector<std::string> otherKeys,
                    const Execution& execution) {
  otherKeys.insert(otherKeys.end(), {"data", "settings", "view", "text", "code", "table"});
  for (const std::string& key : json.keys()) {
    if (std::count(otherKeys.begin(), otherKeys.end(), key) == 0)
      json[key].refuse("is none of " + join(otherKeys, ", "));
  }
  Slide slide{earlier.document, earlier.view, joined(json["text"], "\n\n"),
              joined(json["code"], "\n")};
  if (!json["data"].absent()) slide.document.source = stepDataFromJson(json["data"], execution);
  if (!json["settings"].absent())
    slide.document.settings = settingsFromJson(json["settings"], slide.document.settings);
  if (!json["view"].absent()) slide.view = viewFromJson(json["view"], slide.view);
  for (const JsonField& row :
       json["table"].absent() ? std::vector<JsonField>() : json["table"].items(0, 50)) {
    row.items(1, 10);
    slide.table.push_back(row.texts());
  }
  return slide;
}

LessonStep stepFromJson(const JsonField& json, const Execution& execution) {
  LessonStep step{
      json["title"].text(),
      slideFromJson(json, {}, {"title", "question", "choices", "right", "answer"}, execution),
      joined(json["question"], "\n\n")};
  if (!json["choices"].absent()) {
    json["choices"].items(2, 9);
    step.choices = json["choices"].texts();
    step.rightChoice = json["right"].whole(1, std::ssize(step.choices)) - 1;
  }
  if (!json["answer"].absent() || !step.choices.empty())
    step.answer = slideFromJson(json["answer"], step.before, {}, execution);
  return step;
}

}  // namespace

Lesson readLesson(const DataOrigin& origin, const Execution& execution) {
  const JsonField json = parse(origin);
  Lesson lesson{json["title"].text(), {}};
  for (const JsonField& step : json["steps"].items(1, 1000))
    lesson.steps.push_back(stepFromJson(step, execution));
  return lesson;
}

std::string withStepAdded(const std::optional<DataOrigin>& earlier, const std::string& title,
                          const LessonStep& step) {
  QJsonObject lesson =
      earlier ? parse(*earlier).value().toObject()
              : QJsonObject{{"format", kFormat}, {"version", kVersion}, {"title", toQt(title)}};
  const Slide& slide = step.before;
  QJsonObject json{{"title", toQt(step.title)},
                   {"data", stepDataToJson(slide.document.source)},
                   {"settings", toJson(slide.document.settings)},
                   {"view", toJson(slide.view)},
                   {"text", toQt(slide.text)},
                   {"question", toQt(step.question)}};
  if (step.answer) json["answer"] = QJsonObject{{"text", toQt(step.answer->text)}};
  if (earlier) parse(*earlier)["steps"].items(0, 999);
  lesson["steps"] = lesson["steps"].toArray() << json;
  std::string text = QJsonDocument(lesson).toJson().toStdString();
  if (static_cast<double>(text.size()) > kMostBytes)
    throw Error("This step would take the lesson past " + formatBytes(kMostBytes) +
                ". Start another.");
  return text;
}

std::vector<BundledLesson> bundledLessons() {
  std::vector<BundledLesson> lessons;
  // The files are named NUMBER-ID.
  for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name)) {
    const DataOrigin origin = DataOrigin::memory(
        file.fileName().toStdString(), QResource(file.filePath()).uncompressedData().toStdString());
    lessons.push_back(
        {file.baseName().section('-', 1).toStdString(), parse(origin)["title"].text(), origin});
  }
  return lessons;
}

DataOrigin lessonNamed(const std::string& name) {
  std::vector<std::string> ids;
  for (const BundledLesson& lesson : bundledLessons()) {
    ids.push_back(lesson.id);
    if (name == lesson.id || name == std::to_string(ids.size())) return lesson.origin;
  }
  if (std::error_code unknown; exists(platform::pathOf(name), unknown))
    return DataOrigin::file(platform::pathOf(name));
  throw SettingsError("There is no lesson or file " + inQuotes(name) + ". The lessons are " +
                      join(ids, ", ") + ".");
}

}  // namespace bochner
