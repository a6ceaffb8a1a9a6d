#include "ui/state/pinboard.h"

#include "core/figures/captions.h"

namespace bochner {

Pinboard::Pinboard(Workspace& workspace) : workspace_(workspace) {
  connect(&workspace, &Workspace::resultChanged, this, &Pinboard::takeBetterTimes);
  connect(&workspace, &Workspace::resultChanged, this, &Pinboard::pinIfDue);
}

void Pinboard::pinPresentRun() {
  toPin_ = workspace_.document();
  pinIfDue();
}

void Pinboard::pinIfDue() {
  if (toPin_ != workspace_.document()) return toPin_.reset();
  const auto maps =
      std::dynamic_pointer_cast<const DecisionMaps>(workspace_.resultOf(analyses::kMaps));
  if (!workspace_.isCurrent(analyses::kMaps) || maps->stage < DecisionMaps::Stage::PicturesDone)
    return;
  toPin_.reset();
  for (const MethodFit& result : maps->trained) {
    const auto isIt = [&](const Pin& pin) {
      return pin.result().method == result.method && areOfOneRun(pin.map.setup, *maps);
    };
    if (std::ranges::any_of(pins_, isIt)) continue;
    DecisionMap& map = pins_.emplace_back(Pin{{}, maps->mapOf(*result.method).value()}).map;
    map.result.differenceFromExact.reset();
    map.deviations.reset();
  }
  chosen_.clear();
  takeBetterTimes();
  emit pinsChanged();
}

void Pinboard::replace(std::vector<Pin> pins, std::vector<std::size_t> chosen) {
  pins_ = std::move(pins);
  chosen_ = std::move(chosen);
  emit pinsChanged();
}

void Pinboard::lend(const std::vector<Pin>& pins) {
  if (std::erase_if(pins_, std::mem_fn(&Pin::lent)) == 0 && pins.empty()) return;
  chosen_.clear();
  for (const Pin& pin : pins) {
    // In a preview, the author still has the pins that the step was given.
    const auto own = std::ranges::find_if(
        pins_, [&](const Pin& other) { return other.result().fit == pin.result().fit; });
    chosen_.push_back(own - pins_.begin());
    if (own == pins_.end()) pins_.emplace_back(pin).lent = true;
  }
  emit pinsChanged();
}

/// A run may be pinned before it has been timed alone.
void Pinboard::takeBetterTimes() {
  const auto fits = std::dynamic_pointer_cast<const Fits>(workspace_.resultOf(analyses::kTimes));
  if (!fits) return;
  for (Pin& pin : pins_) {
    const MethodFit* result = fits->find(*pin.result().method);
    if (result == nullptr || result->fit != pin.result().fit || pin.timedAlone) continue;
    pin.timedAlone = true;
    pin.map.result.seconds = result->seconds;
    emit pinsChanged();
  }
}

void Pinboard::rename(const PinnedRun& run, const std::string& name) {
  for (const std::size_t pin : run.pins) pins_.at(pin).name = name;
  emit pinsChanged();
}

void Pinboard::removeChosen() {
  std::sort(chosen_.rbegin(), chosen_.rend());
  for (const std::size_t pin : std::exchange(chosen_, {}))
    pins_.erase(pins_.begin() + static_cast<Index>(pin));
  emit pinsChanged();
}

void Pinboard::restore(std::size_t pin) {
  const Setup& setup = pins_.at(pin).map.setup;
  Document document{setup.source, setup.settings};
  document.settings.threads = workspace_.settings().threads;
  workspace_.push(tr("Restore a pinned run"), document);
}

void Pinboard::choose(std::vector<std::size_t> pins) {
  if (pins == chosen_) return;
  chosen_ = std::move(pins);
  emit choiceChanged();
}

}  // namespace bochner
