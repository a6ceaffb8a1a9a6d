#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>

#include "core/io/workspaces/lesson_file.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/state/document_file.h"
#include "ui/state/recovery_file.h"

namespace bochner {

class LessonPlayer;
class Loader;
class WorkspaceStore;

/// Writes a lesson. It is a panel beside the plots, from which each step takes what it shows.
class LessonEditor : public QWidget {
  Q_OBJECT

 public:
  LessonEditor(const WorkspaceStore& store, Loader& loader, LessonPlayer& lessonPlayer,
               QWidget* parent);

  /// After the chosen step, with what the window shows now.
  void addStep();

  /// Asks about unsaved changes, if there are any, and calls `then` unless the user would rather go
  /// on with them.
  void beforeDiscarding(const Then& then);

 protected:
  bool event(QEvent* event) override;

 private:
  QLayout* stepList();
  QLayout* stepForm();
  QWidget* fileButtons();
  QPushButton* button(const QString& text, const char* name, const QString& help,
                      const std::function<void()>& action);

  LessonStep* chosenStep();
  /// Gives a slide the window's data, settings, view and pins, and keeps its words.
  void takeWindow(Slide& slide);
  void readForm();
  void readNumber(LessonStep& step);
  void showForm();
  void listSteps(int chosen);
  void moveStep(int way);
  void start(Lesson lesson, const DocumentFile& file);
  /// A copy of unsaved work is kept in the user's data folder, against a crash.
  void keepDraft();
  void recoverDraft();
  void openFile();
  void save(bool askWhere, const Then& then = {});
  void saveStudentCopy();
  /// Calls `save` and shows the outcome. Returns whether it was saved.
  bool write(const QString& path, const std::function<void()>& save);

  const WorkspaceStore& store_;
  Loader& loader_;
  LessonPlayer& lessonPlayer_;
  Lesson lesson_;
  DocumentFile file_;
  RecoveryFile draft_;
  bool modified_ = false;
  bool showing_ = false;  ///< Set while the form is filled, which is no edit.

  QLineEdit* lessonTitle_ = new QLineEdit;
  QListWidget* steps_ = new QListWidget;
  QWidget* form_ = new QWidget;
  QLineEdit* title_ = new QLineEdit;
  QPlainTextEdit* text_ = new QPlainTextEdit;
  QLineEdit* question_ = new QLineEdit;
  QPlainTextEdit* choices_ = new QPlainTextEdit;
  QComboBox* right_;
  QLineEdit* number_ = new QLineEdit;
  QLineEdit* tolerance_ = new QLineEdit;
  QCheckBox* written_ = new QCheckBox(tr("Ask for a written answer"));
  QPlainTextEdit* answer_ = new QPlainTextEdit;
  QCheckBox* limited_ = new QCheckBox(tr("Students may move only"));
  QMenu* controls_ = new QMenu(this);
  QLabel* shows_;
  QLabel* message_;
};

}  // namespace bochner
