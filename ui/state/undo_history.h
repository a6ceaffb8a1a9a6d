#pragma once

#include <QUndoStack>
#include <functional>
#include <optional>

#include "core/settings/settings.h"

namespace bochner {

/// The documents that undo and redo go back to. Its oldest steps are forgotten once the data that
/// only they hold is too large; the latest is always kept.
class UndoHistory {
 public:
  struct Step {
    QString description;
    Document before;
    Document after;
  };

  explicit UndoHistory(std::function<void(const Document&)> apply) : apply_(std::move(apply)) {}

  QUndoStack& stack() { return stack_; }
  void setMostBytes(double bytes) { mostBytes_ = bytes; }

  /// Applies the step. It joins the last one if they have the same description and gesture.
  void push(Step step, std::optional<int> gesture);

 private:
  class Change;

  void forgetOldSteps();

  std::function<void(const Document&)> apply_;
  QUndoStack stack_;
  double mostBytes_ = 250e6;
  bool rebuilding_ = false;
};

}  // namespace bochner
