#include "core/io/workspaces/student_work.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/text.h"
#include "core/io/files/byte_stream.h"
#include "core/io/files/json_field.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr const char* kWorkFormat = "bochner-work";

}  // namespace

std::string stepName(const Lesson& lesson, std::size_t position) {
  const std::string& title = lesson.steps.at(position).title;
  const auto earlier =
      std::ranges::count(std::span(lesson.steps).first(position), title, &LessonStep::title);
  return earlier == 0 ? title : title + " (" + std::to_string(earlier + 1) + ")";
}

std::string packWork(const StudentWork& work) {
  QJsonObject replies;
  for (const auto& [step, reply] : work.replies) {
    QJsonArray figures;
    for (const std::string& png : reply.figures)
      figures.append(QString(QByteArray::fromStdString(png).toBase64()));
    replies[toQt(step)] = QJsonObject{
        {"choice", toQt(reply.choice)}, {"text", toQt(reply.text)}, {"figures", figures}};
  }
  return QJsonDocument({{"format", kWorkFormat},
                        {"version", 1},
                        {"lesson", toQt(work.lesson)},
                        {"student", toQt(work.student)},
                        {"steps", replies}})
      .toJson()
      .toStdString();
}

StudentWork readWork(const DataOrigin& origin) {
  constexpr double kMostWorkBytes = 100e6;
  std::string text;
  const std::unique_ptr<ByteStream> bytes = openBytes(origin, Execution());
  for (std::string_view chunk = bytes->read(); !chunk.empty(); chunk = bytes->read()) {
    if (static_cast<double>(text.append(chunk).size()) > kMostWorkBytes)
      throw DataError(origin.name + " is over " + formatBytes(kMostWorkBytes) +
                      ", too large for a student's work.");
  }
  const JsonField json = JsonField::parse(text, origin.name);
  if (json["format"].text() != kWorkFormat)
    json["format"].refuse("should be " + inQuotes(kWorkFormat));
  if (json["version"].whole(1, INT_MAX) > 1)
    throw DataError(origin.name + " was saved by a newer Bochner.");
  StudentWork work{json["lesson"].text(), json["student"].text()};
  for (const std::string& step : json["steps"].keys()) {
    const JsonField given = json["steps"][step];
    StudentWork::Reply& reply = work.replies[step] = {given["choice"].text(), given["text"].text()};
    for (const std::string& figure : given["figures"].texts())
      reply.figures.push_back(
          QByteArray::fromBase64(QByteArray::fromStdString(figure)).toStdString());
  }
  return work;
}

}  // namespace bochner
