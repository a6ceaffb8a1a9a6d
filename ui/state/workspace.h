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
#include "core/views/pages.h"
#include "ui/state/job_list.h"
#include "ui/state/undo_history.h"

namespace bochner {

/// The window's state. Every edit passes through it, and widgets only show what it holds.
class Workspace : public QObject {
  Q_OBJECT

 public:
  Workspace() { followSight(&Workspace::viewChanged); }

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

  /// Edits of one kind between these calls, such as a slider's drag, are one step of undo.
  void beginGesture();
  void endGesture();
  bool inGesture() const { return inGesture_; }
  /// The number of the latest gesture.
  int gesture() const { return gesture_; }

  /// Replaces everything, and forgets what could be undone.
  void reset(const Document& document, const View& view);

  /// Gives each setting the one value of its axis, as a click on a plot's cell does.
  void choose(const std::vector<SweepAxis>& values);

  const View& view() const { return view_; }
  void changeView(const std::function<void(View&)>& change);
  void setView(const View& view) {
    changeView([&](View& own) { own = view; });
  }
  const MapSettings& maps() const { return view_.maps; }
  /// Shows that slice, and resets the zoom.
  void showWhole(Slice slice);
  /// How many times as wide as high the maps should be framed, if they have that much room.
  void setMapShape(std::optional<double> shape);

  Subject subject() const { return {document_, result() ? result()->data.get() : nullptr}; }
  /// The page and the plots that are in sight. Only what those need is computed.
  const Page& page() const { return *page_; }
  const PlotList& plots() const { return plots_; }
  bool shows(std::string_view plot) const {
    return std::ranges::count(plots_, plot, &Plot::id) > 0;
  }
  void showPage(const Page& page);
  /// The setting's value or, if it is left open, the one that training chose.
  std::optional<double> valueInUse(const NumberField& field) const;

  /// Shows the fits at five values of the setting, around its present one.
  void compareValues(const NumberField& field);

  /// Says that the setting's slider is about to move. The curves then run along it, and the maps
  /// keep a trace of the present fits.
  void takeInHand(const NumberField& field);
  /// The fits from before the slider moved. It is null if any other setting has changed since.
  const DecisionMaps* trace() const;

  /// The row that is marked on the maps and in the list of rows. It lapses when the rows are split
  /// anew.
  std::optional<RowPlace> chosenRow() const { return chosenRow_; }
  void chooseRow(std::optional<RowPlace> row);

  const Appearance& appearance() const { return view_.appearance; }
  void changeAppearance(const std::function<void(Appearance&)>& change);

  /// What the plots in sight need, for the present document.
  const std::vector<AnalysisRequest>& requests() const { return requests_; }
  /// The newest result of an analysis that is needed, which may be stale or unfinished. It is null
  /// before the first of this data, and while a sketch has too few points.
  const SharedResult& resultOf(const Analysis& analysis) const;
  bool isCurrent(const Analysis& analysis) const;
  /// Whether the result is current and finished.
  bool isAnswered(const Analysis& analysis) const;
  /// The prepared data, and the settings with whatever was left open filled in.
  const SharedResult& result() const { return resultOf(analyses::kPreparation); }
  bool resultIsCurrent() const { return isCurrent(analyses::kPreparation); }
  /// The first of the results that has this type, or null.
  template <class Result>
  std::shared_ptr<const Result> resultAs() const {
    const Analysis* analysis = firstWith<Result>();
    return analysis != nullptr ? std::dynamic_pointer_cast<const Result>(resultOf(*analysis))
                               : nullptr;
  }
  /// The same, but null unless it is current.
  template <class Result>
  std::shared_ptr<const Result> currentResult() const {
    const Analysis* analysis = firstWith<Result>();
    return analysis != nullptr && isCurrent(*analysis) ? resultAs<Result>() : nullptr;
  }
  void setResult(const AnalysisRequest& answered, SharedResult result);
  void forgetResults();

  JobList& jobs() { return jobs_; }

  /// Why the last thing asked for was not done; empty if all is well. The next edit clears it.
  const QString& problem() const { return problem_; }
  void setProblem(const QString& problem);

 signals:
  void documentChanged();
  /// Comes before documentChanged() if the data is now other data, so that nothing shown applies.
  void dataReplaced();
  void gestureEnded();
  void viewChanged();
  /// Other plots are in sight.
  void plotsChanged();
  void requestsChanged();
  void sweepPlanChanged();
  void appearanceChanged();
  void rowChosen();
  void resultChanged();
  void problemChanged();
  /// Something was done that leaves no other trace in the window.
  void announced(const QString& text);

 private:
  struct Answer {
    AnalysisRequest request;
    SharedResult result;
  };

  template <class Result>
  const Analysis* firstWith() const {
    for (const AnalysisRequest& request : requests_) {
      if (dynamic_cast<const Result*>(resultOf(*request.analysis).get())) return request.analysis;
    }
    return nullptr;
  }
  void setDocument(const Document& document);
  /// Works out the page, the plots and the requests again, and then sends `signal`.
  void followSight(void (Workspace::*signal)());

  Document document_ = Document::opening();
  UndoHistory history_{[this](const Document& document) { setDocument(document); }};
  int gesture_ = 0;
  bool inGesture_ = false;
  bool drawingOnData_ = false;

  View view_;
  std::optional<RowPlace> chosenRow_;
  std::optional<double> mapShape_;
  const Page* page_ = &firstPage();
  PlotList plots_;
  std::vector<AnalysisRequest> requests_;
  std::map<const Analysis*, Answer> answers_;
  std::optional<Answer> trace_;
  JobList jobs_;
  QString problem_;
};

}  // namespace bochner
