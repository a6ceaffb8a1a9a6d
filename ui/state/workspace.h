#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/data/sketch.h"
#include "core/settings/settings.h"
#include "core/views/view.h"
#include "ui/state/job_list.h"
#include "ui/state/undo_history.h"

namespace bochner {

/// The window's state. Every edit passes through it, and widgets only show what it holds.
class Workspace : public QObject {
  Q_OBJECT

 public:
  const Document& document() const { return document_; }
  const Settings& settings() const { return document_.settings; }
  QUndoStack& undoStack() { return history_.stack(); }
  UndoHistory& history() { return history_; }

  /// Makes one undoable change. If it throws SettingsError or leaves a setting out of range,
  /// nothing changes and the reason is reported.
  void edit(const QString& description, const std::function<void(Settings&)>& change);

  /// Whatever was chosen to suit the earlier data goes back to its default, unless this is the same
  /// file read again.
  void setSource(const DataSource& source, std::optional<Task> task = {},
                 std::optional<std::string> positive = {}, const QString& description = tr("Data"));

  /// Makes the drawing the data, and keeps the rest as it is.
  void setSketch(const QString& description, const Sketch& sketch);

  /// Replaces data and settings at once, as one step of undo.
  void push(const QString& description, Document changed);

  /// Like edits that are made between these calls, as by dragging a slider, are one step of undo.
  void beginGesture();
  void endGesture();
  bool inGesture() const { return inGesture_; }
  /// The number of the latest gesture.
  int gesture() const { return gesture_; }

  /// Replaces everything, and forgets what could be undone.
  void reset(const Document& document, const View& view);

  const View& view() const { return view_; }
  void setView(const View& view);

  const MapSettings& maps() const { return view_.maps; }
  void setMaps(const MapSettings& maps);
  /// Shows that slice, and resets the zoom.
  void showWhole(Slice slice);

  /// One setting or two.
  const std::vector<AxisChoice>& sweepPlan() const { return view_.sweepPlan; }
  void setSweepPlan(const std::vector<AxisChoice>& plan);

  /// What the Kernel tab and the tab without labels show.
  void setPages(const KernelView& kernel, LearningMode unlabelled);

  void showDescent(bool shown);
  void changeExplained(const std::function<void(ExplainView&)>& change);

  /// Only what the tab in sight shows is computed.
  const Tab& tab() const { return *view_.tab; }
  bool shows(const Tab& tab) const { return view_.tab == &tab; }
  void setTab(const Tab& tab);

  /// The row that is marked on the maps and in the Data tab. It lapses when the rows are split
  /// anew.
  std::optional<RowPlace> chosenRow() const { return chosenRow_; }
  void chooseRow(std::optional<RowPlace> row);

  const Appearance& appearance() const { return view_.appearance; }
  void changeAppearance(const std::function<void(Appearance&)>& change);

  /// What the tab in sight needs for the present document.
  TabRequest request() const { return view_.requestFor(document_); }

  /// The newest snapshot; null before the first of this data, and while a sketch has too few
  /// points.
  const SharedResult& result() const { return result_; }
  /// The same, if it is of that type; otherwise null.
  template <class Result>
  std::shared_ptr<const Result> resultAs() const {
    return std::dynamic_pointer_cast<const Result>(result_);
  }
  /// The request that the snapshot answers.
  const TabRequest& answered() const { return answered_; }
  bool resultIsCurrent() const { return answered_ == request(); }
  void setResult(SharedResult result, const TabRequest& answered);

  JobList& jobs() { return jobs_; }

  /// Why the last thing asked for was not done; empty if all is well. The next edit clears it.
  const QString& problem() const { return problem_; }
  void setProblem(const QString& problem);

 signals:
  void documentChanged();
  /// Before that, if the data is now other data: nothing that is shown applies any longer.
  void dataReplaced();
  void gestureEnded();
  void mapsChanged();
  void tabChanged();
  void pageChanged();
  void sweepPlanChanged();
  void appearanceChanged();
  void rowChosen();
  void resultChanged();
  void problemChanged();
  /// Something was done that leaves no other trace in the window.
  void announced(const QString& text);

 private:
  void setDocument(const Document& document);

  Document document_ = Document::opening();
  UndoHistory history_{[this](const Document& document) { setDocument(document); }};
  int gesture_ = 0;
  bool inGesture_ = false;
  bool drawingOnData_ = false;

  View view_;
  std::optional<RowPlace> chosenRow_;
  SharedResult result_;
  TabRequest answered_;
  JobList jobs_;
  QString problem_;
};

}  // namespace bochner
