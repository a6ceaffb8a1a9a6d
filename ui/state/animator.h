#pragma once

#include <QObject>
#include <QTimer>

#include "core/base/index.h"
#include "core/experiments/sweep_axis.h"

namespace bochner {

class Workspace;

/// The values that a numeric setting takes in turn.
struct Animation {
  SweepAxis frames;
  double secondsPerFrame = 0.15;
  int width = 1080;  ///< Of a GIF, in pixels.
};

/// Raises D or the steps of gradient descent, or moves another setting, frame by frame, each when
/// the last has been trained. A whole play is one step of undo, and any other edit pauses it.
class Animator : public QObject {
  Q_OBJECT

 public:
  explicit Animator(Workspace& workspace);

  /// About 4% more, and at least one.
  static Index drawsAfter(Index draws);
  /// Where a play that starts at this D ends.
  static Index lastDraws(Index draws) { return std::max<Index>(draws, 512); }

  bool playing() const { return playing_; }
  /// From 1, or from where it was paused.
  void play();
  void play(const Animation& animation);
  void pause();
  void playOrPause() { playing_ ? pause() : play(); }
  void step();

 signals:
  void stateChanged();

 private:
  void bringIntoSight(const NumberField& field);
  /// The steps of gradient descent, if that is on, and otherwise D.
  const NumberField& counter() const;
  Index count() const;
  Index lastCount() const;
  void setCount(Index count);
  void showFrame();
  void advance();

  Workspace& workspace_;
  QTimer pace_;
  bool playing_ = false;
  bool editing_ = false;
  int gesture_ = 0;
  Index last_ = 0;
  bool midway_ = false;
  std::optional<Animation> other_;  ///< Present unless the counter is being raised.
  Index frame_ = 0;
};

}  // namespace bochner
