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
constexpr std::string_view kWorkOpening = "<bochner:work>";
constexpr std::string_view kWorkClosing = "</bochner:work>";

std::string bytesOfWork(const DataOrigin& origin) {
  constexpr double kMostWorkBytes = 100e6;
  std::string text;
  const std::unique_ptr<ByteStream> bytes = openBytes(origin, Execution());
  for (std::string_view chunk = bytes->read(); !chunk.empty(); chunk = bytes->read()) {
    if (static_cast<double>(text.append(chunk).size()) > kMostWorkBytes)
      throw DataError(origin.name + " is over " + formatBytes(kMostWorkBytes) +
                      ", too large for a student's work.");
  }
  return text;
}

/// The JSON in a PDF's metadata, or nothing if it has none.
std::string workInPdf(const std::string& pdf) {
  const std::size_t opening = pdf.rfind(kWorkOpening);
  if (opening == std::string::npos) return {};
  const std::size_t begin = opening + kWorkOpening.size();
  return QByteArray::fromBase64(
             QByteArray::fromStdString(pdf.substr(begin, pdf.find(kWorkClosing, begin) - begin)))
      .toStdString();
}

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
    replies[toQt(step)] = QJsonObject{{"choice", toQt(reply.choice)},
                                      {"text", toQt(reply.text)},
                                      {"number", toQt(reply.number)},
                                      {"figures", figures}};
  }
  return QJsonDocument({{"format", kWorkFormat},
                        {"version", 2},
                        {"lesson", toQt(work.lesson)},
                        {"student", toQt(work.student)},
                        {"student_number", toQt(work.studentNumber)},
                        {"position", qint64{work.position}},
                        {"steps", replies}})
      .toJson()
      .toStdString();
}

std::string workAsMetadata(const StudentWork& work) {
  return R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
         R"(<rdf:Description rdf:about="" xmlns:bochner="urn:bochner:work">)" +
         std::string(kWorkOpening) +
         QByteArray::fromStdString(packWork(work)).toBase64().toStdString() +
         std::string(kWorkClosing) + "</rdf:Description></rdf:RDF></x:xmpmeta>";
}

std::vector<std::size_t> blankSteps(const Lesson& lesson, const StudentWork& work) {
  std::vector<std::size_t> blanks;
  for (std::size_t s = 0; s < lesson.steps.size(); ++s) {
    const LessonStep& step = lesson.steps[s];
    const StudentWork::Reply reply = work.replyTo(stepName(lesson, s));
    if ((!step.choices.empty() && reply.choice.empty()) ||
        (step.number && trimmed(reply.number).empty()) ||
        (step.written && toQt(reply.text).trimmed().isEmpty()))
      blanks.push_back(s + 1);
  }
  return blanks;
}

bool pdfHoldsWork(const DataOrigin& origin) {
  return !workInPdf(bytesOfWork(origin)).empty();
}

StudentWork readWork(const DataOrigin& origin) {
  const std::string bytes = bytesOfWork(origin);
  if (bytes.starts_with("%PDF") && bytes.rfind("%%EOF") == std::string::npos)
    throw DataError(origin.name + " is a PDF that was cut short. Ask for it again.");
  const JsonField json =
      JsonField::parse(bytes.starts_with("%PDF") ? workInPdf(bytes) : bytes, origin.name);
  if (json["format"].text() != kWorkFormat)
    json["format"].refuse("should be " + inQuotes(kWorkFormat));
  if (json["version"].whole(1, INT_MAX) > 2)
    throw DataError(origin.name + " was saved by a newer Bochner.");
  StudentWork work{json["lesson"].text(), json["student"].text()};
  work.studentNumber = json["student_number"].optionalText().value_or("");
  work.position = json["position"].absent() ? 0 : json["position"].whole(0, INT_MAX);
  for (const std::string& step : json["steps"].keys()) {
    const JsonField given = json["steps"][step];
    StudentWork::Reply& reply = work.replies[step] = {given["choice"].text(), given["text"].text()};
    reply.number = given["number"].optionalText().value_or("");
    for (const std::string& figure : given["figures"].texts())
      reply.figures.push_back(
          QByteArray::fromBase64(QByteArray::fromStdString(figure)).toStdString());
  }
  return work;
}

}  // namespace bochner
