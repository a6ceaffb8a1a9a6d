#pragma once

#include <QFileSystemWatcher>
#include <QObject>
#include <QTimer>

#include "core/io/workspaces/student_work.h"

namespace bochner {

class Workspace;

/// The student's replies in the present lesson. They are kept in the user's data folder, so that
/// they outlast the window. A lesson is known by its title and those of its steps. Windows that
/// have the same lesson open share the replies, and each merges the others' changes with its own.
class Homework : public QObject {
  Q_OBJECT

 public:
  explicit Homework(Workspace& workspace);
  ~Homework() override;

  /// Takes up the replies that were kept for it. For an empty lesson, none are kept.
  void open(const Lesson& lesson);

  const StudentWork& work() const { return work_; }
  void change(const std::function<void(StudentWork&)>& edit);

  /// Writes the PDF, which also holds the answers for marking. Throws Error if it cannot.
  void handIn(const Lesson& lesson, const QString& pdfPath);

 signals:
  /// Another window's replies have been merged into work().
  void merged();

 private:
  /// Writes any change that is still waiting.
  void keep();
  void write();
  /// Merges in what other windows have written. Throws Error if the file cannot be read.
  void mergeFile();
  void mergeFileIfReadable();
  void setFileAside(const Error& fault);

  Workspace& workspace_;
  StudentWork work_;
  StudentWork stored_;  ///< What the file held when this window last read or wrote it.
  QString file_;
  QFileSystemWatcher watcher_;
  QTimer due_;
};

}  // namespace bochner
