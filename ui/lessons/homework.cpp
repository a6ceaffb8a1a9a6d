#include "ui/lessons/homework.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/report_pdf.h"
#include "ui/state/workspace.h"

namespace bochner {

Homework::Homework(Workspace& workspace) : workspace_(workspace) {
  due_.setSingleShot(true);
  due_.setInterval(500);
  connect(&due_, &QTimer::timeout, this, &Homework::write);
}

void Homework::open(const Lesson& lesson) {
  keep();
  work_ = {lesson.title, work_.student};
  std::string titles = lesson.title;
  for (const LessonStep& step : lesson.steps) titles += '\n' + step.title;
  const QByteArray name =
      QCryptographicHash::hash(QByteArray::fromStdString(titles), QCryptographicHash::Sha256)
          .toHex()
          .left(24);
  file_ = QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/homework/" + name +
          ".json";
  if (lesson.steps.empty()) file_.clear();
  if (!QFileInfo::exists(file_)) return;
  try {
    work_ = readWork(DataOrigin::file(toPath(file_)));
  } catch (const Error& error) {
    const QString aside = file_ + ".unread";
    QFile::rename(file_, aside);
    emit workspace_.announced(tr("Your earlier answers could not be read, and are now in %1. %2")
                                  .arg(aside, toQt(error.what())));
  }
}

StudentWork::Reply Homework::replyTo(const std::string& step) const {
  return work_.replies.contains(step) ? work_.replies.at(step) : StudentWork::Reply();
}

void Homework::change(const std::function<void(StudentWork&)>& edit) {
  edit(work_);
  if (!file_.isEmpty()) due_.start();
}

void Homework::keep() {
  if (!due_.isActive()) return;
  due_.stop();
  write();
}

void Homework::write() {
  try {
    QFileInfo(file_).dir().mkpath(".");
    saveAtomically(toPath(file_), packWork(work_));
  } catch (const std::exception& error) {
    workspace_.setProblem(
        tr("Your answers will not outlast this window, so hand them in before you close it. %1")
            .arg(toQt(error.what())));
  }
}

void Homework::handIn(const Lesson& lesson, const QString& pdfPath) const {
  ModelReport report{lesson.title + (work_.student.empty() ? "" : ": " + work_.student), {}};
  for (std::size_t s = 0; s < lesson.steps.size(); ++s) {
    const LessonStep& step = lesson.steps[s];
    const StudentWork::Reply reply = replyTo(stepName(lesson, s));
    ModelReport::Section& section = report.sections.emplace_back(
        ModelReport::Section{std::to_string(s + 1) + ". " + step.title, {step.question}});
    if (!step.choices.empty())
      section.paragraphs.push_back(reply.choice.empty() ? "No choice was made."
                                                        : "Choice: " + reply.choice);
    if (step.written)
      section.paragraphs.push_back(reply.text.empty() ? "No answer was written."
                                                      : "Answer: " + reply.text);
    section.pictures = reply.figures;
  }
  saveAtomically(toPath(pdfPath).replace_extension(".json"), packWork(work_));
  saveAtomically(toPath(pdfPath), reportPdf(report));
}

}  // namespace bochner
