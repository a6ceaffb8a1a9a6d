#include "core/io/workspaces/marking.h"

#include <QDirIterator>
#include <QSet>

#include "core/base/text.h"
#include "core/io/files/csv_text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

using MarkRows = std::vector<std::vector<std::string>>;
constexpr std::size_t kStudentNumberColumn = 2;

bool isMarked(const LessonStep& step) {
  return step.rightChoice || (step.number && step.number->value);
}

std::vector<std::string> markHeadings(const Lesson& lesson) {
  std::vector<std::string> headings{"file", "student", "student number", "right", "out of"};
  for (std::size_t s = 0; s < lesson.steps.size(); ++s) {
    const std::string name = std::to_string(s + 1) + ". " + lesson.steps[s].title;
    if (!lesson.steps[s].choices.empty()) headings.push_back(name + ": choice");
    if (lesson.steps[s].number) headings.push_back(name + ": number");
    if (isMarked(lesson.steps[s])) headings.push_back(name + ": right");
    if (lesson.steps[s].written) headings.push_back(name + ": text");
  }
  headings.insert(headings.end(), {"figures", "not marked"});
  return headings;
}

std::string lineOfMarks(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = csvField(cell);
  return join(cells, ",") + '\n';
}

/// Unlike inQuotes, this never shortens the text, since two titles may differ only at the end.
std::string quotedWhole(const std::string& text) {
  return '"' + onOneLine(text) + '"';
}

/// An answer that has no place in the lecturer's copy, and so must be marked by hand.
struct UnmatchedAnswer {
  std::string reason;
  std::string answer{};
};

bool isOffered(const std::string& choice, const LessonStep& step) {
  return choice.empty() || std::ranges::count(step.choices, choice) > 0;
}

std::vector<UnmatchedAnswer> answersToOtherSteps(const Lesson& lesson, StudentWork work) {
  for (std::size_t s = 0; s < lesson.steps.size(); ++s) work.replies.erase(stepName(lesson, s));
  std::vector<UnmatchedAnswer> answers;
  for (const auto& [title, reply] : work.replies) {
    if (reply == StudentWork::Reply()) continue;
    answers.push_back({"Your copy has no step " + quotedWhole(title) + ".",
                       std::string(trimmed(reply.choice + reply.number + '\n' + reply.text))});
  }
  return answers;
}

/// One student's row. A mark that cannot be known is left empty, and so is their total.
class MarkedRow {
 public:
  MarkedRow(const Lesson& lesson, const StudentWork& work)
      : student_(work.student),
        studentNumber_(work.studentNumber),
        unmatched_(answersToOtherSteps(lesson, work)) {
    const bool titlesDiffer = !unmatched_.empty();
    for (std::size_t s = 0; s < lesson.steps.size(); ++s) {
      const std::string name = stepName(lesson, s);
      const StudentWork::Reply reply = work.replyTo(name);
      addStep(lesson.steps[s], name, reply, titlesDiffer && reply == StudentWork::Reply());
    }
    for (const auto& [title, reply] : work.replies) figures_ += reply.figures.size();
  }

  const std::vector<UnmatchedAnswer>& unmatched() const { return unmatched_; }

  std::vector<std::string> cells(const std::string& file) const {
    std::vector<std::string> notes;
    notes.reserve(unmatched_.size());
    for (const auto& [reason, answer] : unmatched_)
      notes.push_back(reason + (answer.empty() ? "" : " The answer: " + quotedWhole(answer) + "."));
    std::vector<std::string> all{file, student_, studentNumber_,
                                 totalIsKnown_ ? std::to_string(right_) : "",
                                 std::to_string(outOf_)};
    all.insert(all.end(), stepCells_.begin(), stepCells_.end());
    all.insert(all.end(), {std::to_string(figures_), join(notes, " ")});
    return all;
  }

 private:
  void addStep(const LessonStep& step, const std::string& name, const StudentWork::Reply& reply,
               bool mayBeRetitled) {
    const bool offered = isOffered(reply.choice, step);
    if (!offered)
      unmatched_.push_back({"Your copy's step " + quotedWhole(name) + " has no choice " +
                            quotedWhole(reply.choice) + "."});
    if (!step.written && !reply.text.empty())
      unmatched_.push_back(
          {"Your copy's step " + quotedWhole(name) + " asks for no written answer.", reply.text});
    if (!step.number && !reply.number.empty())
      unmatched_.push_back(
          {"Your copy's step " + quotedWhole(name) + " asks for no number.", reply.number});
    if (!step.choices.empty()) stepCells_.push_back(reply.choice);
    if (step.number) stepCells_.push_back(reply.number);
    if (step.rightChoice)
      addMark(offered && !mayBeRetitled
                  ? std::optional(reply.choice == step.choices[*step.rightChoice])
                  : std::nullopt);
    if (step.number && step.number->value) {
      const std::optional<bool> correct =
          trimmed(reply.number).empty() ? false : step.number->accepts(reply.number);
      if (!correct)
        unmatched_.push_back({"The answer to " + quotedWhole(name) + " is not a number."});
      addMark(mayBeRetitled ? std::nullopt : correct);
    }
    if (step.written) stepCells_.push_back(reply.text);
  }

  void addMark(std::optional<bool> correct) {
    stepCells_.emplace_back(!correct ? "" : *correct ? "1" : "0");
    totalIsKnown_ = totalIsKnown_ && correct.has_value();
    right_ += correct.value_or(false) ? 1 : 0;
    ++outOf_;
  }

  std::string student_;
  std::string studentNumber_;
  std::vector<UnmatchedAnswer> unmatched_;
  std::vector<std::string> stepCells_;
  int right_ = 0;
  int outOf_ = 0;
  bool totalIsKnown_ = true;
  std::size_t figures_ = 0;
};

void addWork(Marks& marks, MarkRows& rows, const Lesson& lesson, const DataOrigin& origin) {
  const StudentWork work = readWork(origin);
  if (work.lesson != lesson.title)
    throw DataError(origin.name + " is for another lesson, " + quotedWhole(work.lesson) + ".");
  const auto twin = std::ranges::find(rows, work.studentNumber,
                                      [](const auto& row) { return row[kStudentNumberColumn]; });
  if (!work.studentNumber.empty() && twin != rows.end())
    marks.unmarked.push_back(origin.name + " has the same student number as " + twin->front() +
                             ". Each has a row.");
  const MarkedRow row(lesson, work);
  rows.push_back(row.cells(origin.name));
  ++marks.students;
  for (const UnmatchedAnswer& answer : row.unmatched())
    marks.unmarked.push_back(origin.name + ": " + answer.reason);
}

/// An earlier release handed in a PDF with a JSON file beside it. Printing a PDF anew drops its
/// answers too.
void addLonePdf(Marks& marks, MarkRows& rows, const std::string& file) {
  const std::string reason =
      "The PDF holds no answers that can be marked and has no JSON file beside it.";
  std::vector<std::string>& cells = rows.emplace_back(rows[0].size());
  cells.front() = file;
  cells.back() = reason;
  marks.unmarked.push_back(file + ": " + reason);
}

/// The column of student numbers is left out if no work has one.
std::string csvOfMarks(MarkRows rows) {
  const bool numbered = std::any_of(rows.begin() + 1, rows.end(), [](const auto& row) {
    return !row[kStudentNumberColumn].empty();
  });
  std::string csv;
  for (std::vector<std::string>& row : rows) {
    if (!numbered) row.erase(row.begin() + kStudentNumberColumn);
    csv += lineOfMarks(row);
  }
  return csv;
}

}  // namespace

Marks markWork(const DataOrigin& lecturersCopy, const std::filesystem::path& folder) {
  const Lesson lesson = readLesson(lecturersCopy);
  if (lesson.homework)
    throw SettingsError(inQuotes(lesson.title) +
                        " is a student's copy, which has no answers. Mark against your own.");
  const QDir root(QDir(pathToQt(folder)).absolutePath());
  if (!root.exists()) throw DataError(pathToQt(folder).toStdString() + " is not a folder.");
  QStringList files;
  QSet<QString> lowerCaseNames;
  for (QDirIterator each(root.path(), QDir::Files,
                         QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
       each.hasNext();) {
    files << root.relativeFilePath(each.next());
    lowerCaseNames << files.back().toLower();
  }
  files.sort();

  Marks marks{.inputs = {lecturersCopy.claim}};
  MarkRows rows{markHeadings(lesson)};
  for (const QString& file : files) {
    DataOrigin origin = DataOrigin::file(toPath(root.filePath(file)));
    origin.name = file.toStdString();
    const QString name = file.toLower();
    try {
      if (name.endsWith(".json") || (name.endsWith(".pdf") && pdfHoldsWork(origin))) {
        addWork(marks, rows, lesson, origin);
      } else if (name.endsWith(".pdf")) {
        if (!lowerCaseNames.contains(name.chopped(3) + "json"))
          addLonePdf(marks, rows, origin.name);
      } else if (!platform::isSameFile(origin.path, lecturersCopy.path)) {
        marks.unmarked.push_back(origin.name + " is not a file from Hand in.");
      }
    } catch (const DataError& error) {
      marks.unmarked.emplace_back(error.what());
    }
    // A CSV file in the folder is likely to be earlier marks, which new marks may replace.
    if (!name.endsWith(".csv")) marks.inputs.push_back(origin.claim);
  }
  marks.csv = csvOfMarks(std::move(rows));
  return marks;
}

}  // namespace bochner
