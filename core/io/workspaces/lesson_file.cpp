#include "core/io/workspaces/lesson_file.h"

#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QResource>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/slide_json.h"
#include "core/io/workspaces/tex.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

constexpr const char* kFormat = "bochner-lesson";
constexpr int kVersion = 4;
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

/// Version 1 had plain text, whose signs must not be taken for markup.
std::string asMarkdown(const std::string& plain) {
  static const QRegularExpression signs(R"(([\\`*_\[\]<>#|~&]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]))",
                                        QRegularExpression::MultilineOption);
  static const QRegularExpression lineEnd(R"((?<!\n)\n(?!\n))");
  return toQt(plain).replace(signs, R"(\\1)").replace(lineEnd, "  \n").toStdString();
}

LessonStep stepFromJson(const JsonField& json, const Execution& execution) {
  EarlierPlace place;
  LessonStep step{json["title"].text(),
                  slideFromJson(json, {},
                                {"title", "question", "choices", "right", "answer", "written",
                                 "controls", "kept_plot", "number"},
                                place, execution),
                  joined(json["question"], "\n\n")};
  if (!json["choices"].absent()) {
    json["choices"].items(2, 9);
    step.choices = json["choices"].texts();
  }
  if (!json["right"].absent())
    step.rightChoice = json["right"].whole(1, std::ssize(step.choices)) - 1;
  if (const JsonField number = json["number"]; !number.absent()) {
    step.number = {number["value"].optionalNumber(),
                   number["tolerance"].optionalNumber().value_or(0)};
    if (step.number->tolerance < 0) number["tolerance"].refuse("should not be negative");
    if (!step.choices.empty()) number.refuse("cannot go with choices");
  }
  if (!json["answer"].absent() || step.rightChoice || (step.number && step.number->value))
    step.answer = slideFromJson(json["answer"], step.before, {}, place, execution);
  step.written = !json["written"].absent() && json["written"].flag();
  if (!json["controls"].absent()) step.controls = controlsFromJson(json["controls"]);
  if (!json["kept_plot"].absent()) step.keptPlot = json["kept_plot"].whole(0, 99);
  return step;
}

QJsonObject stepToJson(const LessonStep& step) {
  QJsonObject json = slideToJson(step.before, nullptr);
  json["title"] = toQt(step.title);
  json["question"] = toQt(step.question);
  json["written"] = step.written;
  json["kept_plot"] = qint64{step.keptPlot};
  if (!step.choices.empty()) json["choices"] = toArray(step.choices);
  if (step.rightChoice) json["right"] = qint64{*step.rightChoice + 1};
  if (const auto& number = step.number)
    json["number"] = number->value
                         ? QJsonObject{{"value", *number->value}, {"tolerance", number->tolerance}}
                         : QJsonObject();
  if (step.controls) json["controls"] = toArray(*step.controls);
  if (step.answer) json["answer"] = slideToJson(*step.answer, &step.before.document.source);
  return json;
}

/// All of a step's words that may hold TeX.
std::vector<std::string> proseOf(const LessonStep& step) {
  std::vector<std::string> prose = step.choices;
  prose.insert(prose.end(),
               {step.before.text, step.question, step.answer ? step.answer->text : ""});
  return prose;
}

}  // namespace

std::optional<bool> NumberQuestion::accepts(const std::string& typed) const {
  static const QRegularExpression thousands(R"(^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$)");
  QString text = toQt(typed).remove(' ').replace("−", "-");
  const bool percent = text.endsWith('%');
  if (percent) text.chop(1);
  // "14%" may mean 14 or 0.14, and "1,250" may mean 1250 or 1.25. Either reading is accepted.
  QStringList readings{QString(text).replace(',', '.')};
  if (thousands.match(text).hasMatch()) readings << text.remove(',');
  std::optional<bool> right;
  for (const QString& reading : readings) {
    const std::optional<double> given = parseNumber(reading.toStdString());
    if (!given || !value) continue;
    // A number at the very edge of the tolerance must not fail by its rounding.
    const double slack = tolerance + 1e-12 * (std::abs(*value) + tolerance);
    right = right == true || std::abs(*given - *value) <= slack ||
            (percent && std::abs(*given / 100 - *value) <= slack);
  }
  return right;
}

std::string texProblemOf(const LessonStep& step) {
  QStringList unknown;
  for (const std::string& text : proseOf(step)) unknown << unknownTexIn(toQt(text));
  unknown.removeDuplicates();
  if (unknown.isEmpty()) return {};
  return "The step " + inQuotes(step.title) +
         " has TeX that is outside Bochner's subset, or incomplete: " +
         unknown.join(", ").toStdString();
}

Lesson readLesson(const DataOrigin& origin, const Execution& execution) {
  const JsonField json = parse(origin);
  Lesson lesson{json["title"].text(), {}, !json["homework"].absent() && json["homework"].flag()};
  lesson.tex = json["tex"].absent() || json["tex"].flag();
  for (const JsonField& item : json["steps"].items(1, 1000)) {
    LessonStep& step = lesson.steps.emplace_back(stepFromJson(item, execution));
    if (json["version"].number() < 4 && join(proseOf(step), "").find('$') != std::string::npos)
      lesson.tex = false;
    if (json["version"].number() > 1) continue;
    step.before.text = asMarkdown(step.before.text);
    if (step.answer) step.answer->text = asMarkdown(step.answer->text);
  }
  return lesson;
}

std::string packLesson(const Lesson& lesson) {
  if (lesson.steps.empty()) throw Error("A lesson needs at least one step.");
  QJsonArray steps;
  for (const LessonStep& step : lesson.steps) {
    const std::string which = "Step " + formatCount(steps.size() + 1);
    if (step.choices.size() == 1 || step.choices.size() > 9)
      throw Error(which + " needs from 2 to 9 choices, or none.");
    if (step.number && !step.choices.empty())
      throw Error(which + " may have choices or a number, but not both.");
    if (std::max(step.before.pins.size(), step.answer ? step.answer->pins.size() : 0) > kMostPins)
      throw Error(which + " has over " + counted(kMostPins, "pinned run") + ".");
    steps.append(stepToJson(step));
  }
  std::string text = QJsonDocument({{"format", kFormat},
                                    {"version", kVersion},
                                    {"title", toQt(lesson.title)},
                                    {"homework", lesson.homework},
                                    {"tex", lesson.tex},
                                    {"steps", steps}})
                         .toJson()
                         .toStdString();
  if (static_cast<double>(text.size()) > kMostBytes)
    throw Error("With its data, the lesson would be over " + formatBytes(kMostBytes) +
                ". Split it in two.");
  return text;
}

Lesson studentCopyOf(Lesson lesson) {
  lesson.homework = true;
  for (LessonStep& step : lesson.steps) {
    step.answer.reset();
    step.rightChoice.reset();
    if (step.number) step.number.emplace();
  }
  return lesson;
}

std::vector<BundledLesson> bundledLessons() {
  std::vector<BundledLesson> lessons;
  // The files are named NUMBER-ID.
  for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name)) {
    const DataOrigin origin = DataOrigin::memory(
        file.fileName().toStdString(), QResource(file.filePath()).uncompressedData().toStdString());
    lessons.push_back({file.baseName().section('-', 1).toStdString(), parse(origin)["title"].text(),
                       origin, parse(origin)["lecture"].text()});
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
