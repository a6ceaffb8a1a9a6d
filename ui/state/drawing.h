#pragma once

#include <QObject>
#include <QTimer>
#include <optional>

#include "core/base/random.h"
#include "core/data/sketch.h"
#include "ui/state/stroke.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Turns strokes on a map into edits of the workspace's data, each stroke one step of undo.
/// The first edit makes a sketch of whatever data is there.
class Drawing : public QObject {
  Q_OBJECT

 public:
  explicit Drawing(Workspace& workspace);

  /// Why the present data cannot be drawn on; empty if it can.
  QString obstacle() const;

  bool active() const { return workspace_.appearance().pen.inHand && obstacle().isEmpty(); }

  /// The classes that the pen can draw; none for a curve.
  std::vector<std::string> classes() const;

  void follow(const Stroke& stroke);
  void addClass();
  void clear();

 private:
  Sketch sketch() const;
  void spray();

  Workspace& workspace_;
  std::optional<Stroke> stroke_;
  std::optional<Index> held_;
  QTimer nozzle_;
  RandomStream random_{Purpose::Generator, 1};
};

}  // namespace bochner
