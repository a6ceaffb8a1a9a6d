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

  /// Pins each method's map, as soon as it is drawn, unless the settings change before that.
  void pinPresentRun();
  void replace(std::vector<Pin> pins, std::vector<std::size_t> chosen);

  /// Replaces the pins that were lent before. The new ones are chosen.
  void lend(const std::vector<Pin>& pins);

  /// With an empty name, the run is again named by its settings.
  void rename(const PinnedRun& run, const std::string& name);
  void removeChosen();

  /// Makes a pin's data and settings the workspace's.
  void restore(std::size_t pin);

  const std::vector<std::size_t>& chosen() const { return chosen_; }
  void choose(std::vector<std::size_t> pins);

 signals:
  void pinsChanged();
  void choiceChanged();

 private:
  void pinIfDue();
  void takeBetterTimes();

  Workspace& workspace_;
  std::vector<Pin> pins_;
  std::vector<std::size_t> chosen_;
  std::optional<Document> toPin_;
};

}  // namespace bochner
