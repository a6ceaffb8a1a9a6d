#include "core/io/workspaces/student_work.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/text.h"
#include "core/io/files/byte_stream.h"
#include "core/io/files/csv_text.h"
#include "core/io/files/json_field.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr const char* kWorkFormat = "bochner-work";

std::vector<std::string> markHeadings(const Lesson& lesson) {
  std::vector<std::string> headings{"file", "student", "right", "out of"};
  for (std::size_t s = 0; s < lesson.steps.size(); ++s) {
    const std::string name = std::to_string(s + 1) + ". " + lesson.steps[s].title;
    if (!lesson.steps[s].choices.empty()) headings.push_back(name + ": choice");
    if (lesson.steps[s].rightChoice) headings.push_back(name + ": right");
    if (lesson.steps[s].written) headings.push_back(name + ": text");
  }
  headings.emplace_back("figures");
  return headings;
}

std::vector<std::string> markedRow(const Lesson& lesson, const std::string& file,
                                   const StudentWork& work) {
  std::vector<std::string> cells;
  int right = 0;
  int marked = 0;
  std::size_t figures = 0;
  for (std::size_t s = 0; s < lesson.steps.size(); ++s) {
    const LessonStep& step = lesson.steps[s];
    const auto found = work.replies.find(stepName(lesson, s));
    const StudentWork::Reply reply =
        found != work.replies.end() ? found->second : StudentWork::Reply();
    if (!step.choices.empty()) cells.push_back(reply.choice);
    if (step.rightChoice) {
      const bool correct = reply.choice == step.choices[*step.rightChoice];
      cells.emplace_back(correct ? "1" : "0");
      right += correct ? 1 : 0;
      ++marked;
    }
    if (step.written) cells.push_back(reply.text);
    figures += reply.figures.size();
  }
  cells.insert(cells.begin(), {file, work.student, std::to_string(right), std::to_string(marked)});
  cells.push_back(std::to_string(figures));
  return cells;
}

std::string lineOfMarks(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = csvField(cell);
  return join(cells, ",") + '\n';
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

Marks markWork(const Lesson& lesson, const std::filesystem::path& folder) {
  if (lesson.homework)
    throw SettingsError(inQuotes(lesson.title) +
                        " is a student's copy, which has no answers. Mark against your own.");
  const QDir root(QDir(pathToQt(folder)).absolutePath());
  if (!root.exists()) throw DataError(pathToQt(folder).toStdString() + " is not a folder.");
  QStringList files;
  for (QDirIterator each(root.path(), {"*.json"}, QDir::Files, QDirIterator::Subdirectories);
       each.hasNext();)
    files << root.relativeFilePath(each.next());
  files.sort();

  Marks marks{lineOfMarks(markHeadings(lesson))};
  for (const QString& file : files) {
    try {
      DataOrigin origin = DataOrigin::file(toPath(root.filePath(file)));
      origin.name = file.toStdString();
      const StudentWork work = readWork(origin);
      if (work.lesson != lesson.title)
        throw DataError(origin.name + " is for another lesson, " + inQuotes(work.lesson) + ".");
      marks.csv += lineOfMarks(markedRow(lesson, origin.name, work));
      ++marks.students;
    } catch (const DataError& error) {
      marks.skipped.emplace_back(error.what());
    }
  }
  return marks;
}

}  // namespace bochner
