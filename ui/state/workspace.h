#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>
#include <memory>

#include "core/figures/map_style.h"
#include "core/figures/measure.h"
#include "core/run/map_settings.h"
#include "core/run/settings.h"
#include "core/run/sweep_axis.h"

namespace bochner {

struct RunResult;

/// What undo and redo restore.
struct Document {
  DataSource source;
  Settings settings;

  /// Two moons with the Laplacian kernel, which both of the paper's maps can approximate.
  static Document opening();

  bool operator==(const Document&) const = default;
};

/// What the pointer does on a decision map.
struct Pen {
  enum class Tool { Point, Spray, Move, Erase };

  bool inHand = false;  ///< Otherwise the pointer pans.
  Tool tool = Tool::Spray;
  int label = 0;  ///< The position of the class that it draws.

  bool operator==(const Pen&) const = default;
};

enum class Tab { Overview, Compare, Scale };

struct CompareView {
  bool pins = false;                                     ///< In place of the sweep.
  std::optional<Measure> measure = Measure::Validation;  ///< Absent: decision maps.
  const Method* mapped = nullptr;  ///< If set, only its maps, which are then larger.

  bool operator==(const CompareView&) const = default;
};

/// How results are shown. Changing it trains nothing.
struct Appearance {
  MapStyle maps;
  const Method* inspected = nullptr;  ///< Whose predictions are plotted; null for the first.
  bool dark = false;
  Pen pen;
  CompareView compare;

  bool operator==(const Appearance&) const = default;
};

/// The window's state. Every edit passes through it, and widgets only show what it holds.
class Workspace : public QObject {
  Q_OBJECT

 public:
  const Document& document() const { return document_; }
  const Settings& settings() const { return document_.settings; }
  QUndoStack& undoStack() { return undoStack_; }

  /// Makes one undoable change. If it throws SettingsError or leaves a setting out of range,
  /// nothing changes and the reason is reported.
  void edit(const QString& description, const std::function<void(Settings&)>& change);

  /// Also clears the settings that belonged to the earlier data, or sets them to those given.
  void setSource(const DataSource& source, std::optional<Task> task = {},
                 std::optional<std::string> positive = {});

  /// Makes the drawing the data, and keeps the rest as it is.
  void setSketch(const QString& description, const Sketch& sketch);

  /// Replaces data and settings at once, as one step of undo.
  void push(const QString& description, Document changed);

  /// Edits made between these calls, as by dragging a slider, are one step of undo.
  void beginGesture();
  void endGesture() { inGesture_ = false; }
  bool inGesture() const { return inGesture_; }

  const MapSettings& maps() const { return maps_; }
  void setMaps(const MapSettings& maps);

  /// One setting or two.
  const std::vector<AxisChoice>& sweepPlan() const { return sweepPlan_; }
  void setSweepPlan(const std::vector<AxisChoice>& plan);

  /// Only what the tab in sight shows is computed.
  Tab tab() const { return tab_; }
  void setTab(Tab tab);

  const Appearance& appearance() const { return appearance_; }
  void changeAppearance(const std::function<void(Appearance&)>& change);

  /// The newest snapshot; null before the first, and while a sketch has too few points.
  const std::shared_ptr<const RunResult>& result() const { return result_; }

  /// Whether that snapshot is of the present document and maps.
  bool resultIsCurrent() const { return resultRevision_ == revision_; }

  /// Counts changes to the document and maps.
  int revision() const { return revision_; }
  void setResult(std::shared_ptr<const RunResult> result, int revision);

  /// Why the last thing asked for was not done; empty if all is well. The next edit clears it.
  const QString& problem() const { return problem_; }
  void setProblem(const QString& problem);

 signals:
  void documentChanged();
  void mapsChanged();
  void tabChanged();
  void sweepPlanChanged();
  void appearanceChanged();
  void resultChanged();
  void problemChanged();

 private:
  class Change;
  void setDocument(const Document& document);

  Document document_ = Document::opening();
  QUndoStack undoStack_;
  int gesture_ = 0;
  bool inGesture_ = false;
  MapSettings maps_;
  std::vector<AxisChoice> sweepPlan_{{&fields::kLengthScale}, {&fields::kLambda}};
  Tab tab_ = Tab::Overview;
  Appearance appearance_;
  int revision_ = 0;
  std::shared_ptr<const RunResult> result_;
  int resultRevision_ = -1;
  QString problem_;
};

}  // namespace bochner
