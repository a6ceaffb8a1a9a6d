#include "core/io/workspaces/marking.h"

#include <QDirIterator>
#include <QSet>

#include "core/base/text.h"
#include "core/io/files/csv_text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

std::vector<std::string> markHeadings(const Lesson& lesson) {
  std::vector<std::string> headings{"file", "student", "right", "out of"};
  for (std::size_t s = 0; s < lesson.steps.size(); ++s) {
    const std::string name = std::to_string(s + 1) + ". " + lesson.steps[s].title;
    if (!lesson.steps[s].choices.empty()) headings.push_back(name + ": choice");
    if (lesson.steps[s].rightChoice) headings.push_back(name + ": right");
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
                       std::string(trimmed(reply.choice + '\n' + reply.text))});
  }
  return answers;
}

/// One student's row. A mark that cannot be known is left empty, and so is their total.
class MarkedRow {
 public:
  MarkedRow(const Lesson& lesson, const StudentWork& work)
      : student_(work.student), unmatched_(answersToOtherSteps(lesson, work)) {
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
    std::vector<std::string> all{file, student_, totalIsKnown_ ? std::to_string(right_) : "",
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
    if (!step.choices.empty()) stepCells_.push_back(reply.choice);
    if (step.rightChoice) {
      const bool known = offered && !mayBeRetitled;
      const bool correct = reply.choice == step.choices[*step.rightChoice];
      stepCells_.emplace_back(!known ? "" : correct ? "1" : "0");
      totalIsKnown_ = totalIsKnown_ && known;
      right_ += correct ? 1 : 0;
      ++outOf_;
    }
    if (step.written) stepCells_.push_back(reply.text);
  }

  std::string student_;
  std::vector<UnmatchedAnswer> unmatched_;
  std::vector<std::string> stepCells_;
  int right_ = 0;
  int outOf_ = 0;
  bool totalIsKnown_ = true;
  std::size_t figures_ = 0;
};

void addWork(Marks& marks, const Lesson& lesson, const DataOrigin& origin) {
  try {
    const StudentWork work = readWork(origin);
    if (work.lesson != lesson.title)
      throw DataError(origin.name + " is for another lesson, " + quotedWhole(work.lesson) + ".");
    const MarkedRow row(lesson, work);
    marks.csv += lineOfMarks(row.cells(origin.name));
    ++marks.students;
    for (const UnmatchedAnswer& answer : row.unmatched())
      marks.unmarked.push_back(origin.name + ": " + answer.reason);
  } catch (const DataError& error) {
    marks.unmarked.emplace_back(error.what());
  }
}

void addLonePdf(Marks& marks, const Lesson& lesson, const std::string& file) {
  const std::string reason = "The PDF came without its JSON file.";
  std::vector<std::string> cells(markHeadings(lesson).size());
  cells.front() = file;
  cells.back() = reason;
  marks.csv += lineOfMarks(cells);
  marks.unmarked.push_back(file + ": " + reason);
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

  Marks marks{.csv = lineOfMarks(markHeadings(lesson)), .inputs = {lecturersCopy.claim}};
  for (const QString& file : files) {
    DataOrigin origin = DataOrigin::file(toPath(root.filePath(file)));
    origin.name = file.toStdString();
    const QString name = file.toLower();
    if (name.endsWith(".json")) {
      addWork(marks, lesson, origin);
    } else if (name.endsWith(".pdf")) {
      if (!lowerCaseNames.contains(name.chopped(3) + "json"))
        addLonePdf(marks, lesson, origin.name);
    } else if (!platform::isSameFile(origin.path, lecturersCopy.path)) {
      marks.unmarked.push_back(origin.name + " is not a JSON file from Hand in.");
    }
    // A CSV file in the folder is likely to be earlier marks, which new marks may replace.
    if (!name.endsWith(".csv")) marks.inputs.push_back(origin.claim);
  }
  return marks;
}

}  // namespace bochner
