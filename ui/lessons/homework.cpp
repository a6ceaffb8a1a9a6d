#include "ui/lessons/homework.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QLockFile>
#include <QStandardPaths>

#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/tex.h"
#include "core/io/workspaces/work_merge.h"
#include "ui/plot/report_pdf.h"
#include "ui/state/workspace.h"

namespace bochner {

Homework::Homework(Workspace& workspace) : workspace_(workspace) {
  due_.setSingleShot(true);
  due_.setInterval(500);
  connect(&due_, &QTimer::timeout, this, &Homework::write);
  connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, &Homework::keep);
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, &Homework::mergeFileIfReadable);
}

Homework::~Homework() {
  blockSignals(true);
  keep();
}

void Homework::open(const Lesson& lesson) {
  const QSignalBlocker blocker(this);  // The window is between two lessons.
  keep();
  stored_ = work_ = {lesson.title, work_.student, {}, work_.studentNumber};
  std::string titles = lesson.title;
  for (const LessonStep& step : lesson.steps) titles += '\n' + step.title;
  const QByteArray name =
      QCryptographicHash::hash(QByteArray::fromStdString(titles), QCryptographicHash::Sha256)
          .toHex()
          .left(24);
  file_.clear();
  if (lesson.steps.empty()) return;
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) +
                    "/homework");
  file_ = folder.filePath(name + ".json");
  if (folder.mkpath(".") && watcher_.directories().isEmpty()) watcher_.addPath(folder.path());
  try {
    mergeFile();
  } catch (const Error& error) {
    setFileAside(error);
  }
}

void Homework::mergeFile() {
  if (!QFileInfo::exists(file_)) return;
  const StudentWork found = readWork(DataOrigin::file(toPath(file_)));
  if (found == stored_) return;
  work_ = mergeWork(stored_, work_, found);
  stored_ = found;
  emit merged();
}

void Homework::mergeFileIfReadable() {
  try {
    mergeFile();
  } catch (const Error&) {
    // The next write sets an unreadable file aside, and says so.
  }
}

void Homework::setFileAside(const Error& fault) {
  QString aside = file_ + ".unread";
  for (int number = 2; QFileInfo::exists(aside); ++number)
    aside = file_ + ".unread-" + QString::number(number);
  QFile::rename(file_, aside);
  emit workspace_.announced(tr("Your earlier answers could not be read, and are now in %1. %2")
                                .arg(aside, toQt(fault.what())));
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
    // No other window may write between the merge and the save. Where no lock can be made, the
    // save fails too, and gives the reason.
    QLockFile lock(file_ + ".lock");
    lock.setStaleLockTime(5'000);
    lock.lock();
    try {
      mergeFile();
    } catch (const Error& error) {
      setFileAside(error);
    }
    saveAtomically(toPath(file_), packWork(work_));
    stored_ = work_;
  } catch (const std::exception& error) {
    workspace_.setProblem(
        tr("Your answers will not outlast this window, so hand them in before you close it. %1")
            .arg(toQt(error.what())));
  }
}

void Homework::handIn(const Lesson& lesson, const QString& pdfPath) {
  mergeFileIfReadable();
  const std::string who(trimmed(work_.student + ' ' + work_.studentNumber));
  ModelReport report{lesson.title + (who.empty() ? "" : ": " + who), {}, workAsMetadata(work_)};
  const auto plain = [&](const std::string& text) {
    return lesson.tex ? withPlainFormulas(toQt(text)).toStdString() : text;
  };
  for (std::size_t s = 0; s < lesson.steps.size(); ++s) {
    const LessonStep& step = lesson.steps[s];
    const StudentWork::Reply reply = work_.replyTo(stepName(lesson, s));
    ModelReport::Section& section = report.sections.emplace_back(
        ModelReport::Section{std::to_string(s + 1) + ". " + step.title, {plain(step.question)}});
    if (!step.choices.empty())
      section.paragraphs.push_back(reply.choice.empty() ? "No choice was made."
                                                        : "Choice: " + plain(reply.choice));
    if (step.number)
      section.paragraphs.push_back(reply.number.empty() ? "No number was given."
                                                        : "Number: " + reply.number);
    if (step.written)
      section.paragraphs.push_back(reply.text.empty() ? "No answer was written."
                                                      : "Answer: " + reply.text);
    section.pictures = reply.figures;
  }
  saveAtomically(toPath(pdfPath), reportPdf(report));
}

}  // namespace bochner
