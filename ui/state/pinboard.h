#pragma once

#include <string>
#include <vector>

#include "core/figures/pins.h"
#include "ui/state/workspace.h"

namespace bochner {

/// The pinned runs, and which of them are chosen for a closer look.
class Pinboard : public QObject {
  Q_OBJECT

 public:
  explicit Pinboard(Workspace& workspace);

  const std::vector<Pin>& pins() const { return pins_; }

  /// The present maps that are done and are not yet pinned.
  std::vector<DecisionMap> pinnable() const;
  void pinPresentRun();
  void replace(std::vector<Pin> pins, std::vector<std::size_t> chosen);

  /// Replaces the pins that were lent before. The new ones are chosen.
  void lend(const std::vector<Pin>& pins);

  void rename(std::size_t pin, const std::string& name);
  void removeChosen();

  /// Makes a pin's data and settings the workspace's.
  void restore(std::size_t pin);

  const std::vector<std::size_t>& chosen() const { return chosen_; }
  void choose(std::vector<std::size_t> pins);

 signals:
  void pinsChanged();
  void choiceChanged();

 private:
  std::string freshName(const std::string& wanted) const;
  void takeBetterTimes();

  Workspace& workspace_;
  std::vector<Pin> pins_;
  std::vector<std::size_t> chosen_;
};

}  // namespace bochner
