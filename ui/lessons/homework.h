#pragma once

#include <QObject>
#include <QTimer>

#include "core/io/workspaces/student_work.h"

namespace bochner {

class Workspace;

/// The student's replies in the present lesson. They are kept in the user's data folder, so that
/// they outlast the window. A lesson is known by its title and those of its steps.
class Homework : public QObject {
  Q_OBJECT

 public:
  explicit Homework(Workspace& workspace);
  ~Homework() override { keep(); }

  /// Takes up the replies that were kept for it. For an empty lesson, none are kept.
  void open(const Lesson& lesson);

  const StudentWork& work() const { return work_; }
  StudentWork::Reply replyTo(const std::string& step) const;
  void change(const std::function<void(StudentWork&)>& edit);

  /// Writes the PDF, and the JSON beside it. Throws Error if either cannot be written.
  void handIn(const Lesson& lesson, const QString& pdfPath) const;

 private:
  /// Writes any change that is still waiting.
  void keep();
  void write();

  Workspace& workspace_;
  StudentWork work_;
  QString file_;
  QTimer due_;
};

}  // namespace bochner
