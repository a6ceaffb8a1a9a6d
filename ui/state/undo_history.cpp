#include "ui/state/undo_history.h"

#include <QScopedValueRollback>
#include <deque>
#include <set>

namespace bochner {

class UndoHistory::Change : public QUndoCommand {
 public:
  Change(UndoHistory& history, Step step, std::optional<int> gesture)
      : QUndoCommand(step.description),
        history_(history),
        step_(std::move(step)),
        gesture_(gesture) {}

  const Step& step() const { return step_; }
  void undo() override { history_.apply_(step_.before); }
  void redo() override {
    if (!history_.rebuilding_) history_.apply_(step_.after);
  }
  int id() const override { return gesture_.value_or(kNeverMerges); }

  bool mergeWith(const QUndoCommand* later) override {
    if (later->text() != text()) return false;
    step_.after = static_cast<const Change*>(later)->step_.after;
    setObsolete(step_.after == step_.before);
    return true;
  }

 private:
  static constexpr int kNeverMerges = -1;

  UndoHistory& history_;
  Step step_;
  std::optional<int> gesture_;
};

void UndoHistory::push(Step step, std::optional<int> gesture) {
  const bool newData = step.after.source.dataset() != step.before.source.dataset();
  stack_.push(new Change(*this, std::move(step), gesture));
  if (newData) forgetOldSteps();
}

// QUndoStack cannot drop its oldest steps, so it is made again without them.
void UndoHistory::forgetOldSteps() {
  std::set<const Dataset*> held;
  std::deque<Step> kept;
  double bytes = 0;
  for (int i = stack_.count() - 1; i >= 0; --i) {
    const Step& step = static_cast<const Change*>(stack_.command(i))->step();
    held.insert(step.after.source.dataset().get());
    if (held.insert(step.before.source.dataset().get()).second)
      bytes += bytesOf(step.before.source);
    if (bytes > mostBytes_ && !kept.empty()) break;
    kept.push_front(step);
  }
  if (std::ssize(kept) == stack_.count()) return;
  const QScopedValueRollback rebuilding(rebuilding_, true);
  stack_.clear();
  for (const Step& step : kept) stack_.push(new Change(*this, step, std::nullopt));
}

}  // namespace bochner
