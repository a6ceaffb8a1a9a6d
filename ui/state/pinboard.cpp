#include "ui/state/pinboard.h"

#include "core/figures/captions.h"

namespace bochner {
namespace {

/// The same data, however often it has been prepared, and the same settings as far as the method
/// reads them.
bool sameFit(const DecisionMap& a, const DecisionMap& b) {
  const Settings& first = a.setup.settings;
  const Settings& second = b.setup.settings;
  return a.setup.source == b.setup.source && first.data == second.data &&
         first.generated == second.generated &&
         fitKey(b.setup.data, *a.result.method, first) == b.setup.keyOf(*b.result.method);
}

}  // namespace

Pinboard::Pinboard(Workspace& workspace) : workspace_(workspace) {
  connect(&workspace, &Workspace::resultChanged, this, &Pinboard::takeBetterTimes);
}

std::vector<DecisionMap> Pinboard::pinnable() const {
  std::vector<DecisionMap> found;
  const auto maps = workspace_.resultAs<DecisionMaps>();
  if (!maps || !workspace_.resultIsCurrent() || maps->stage < DecisionMaps::Stage::PicturesDone)
    return found;
  for (const MethodFit& result : maps->trained) {
    const DecisionMap map = maps->mapOf(*result.method).value();
    if (std::none_of(pins_.begin(), pins_.end(),
                     [&](const Pin& pin) { return sameFit(pin.map, map); }))
      found.push_back(map);
  }
  return found;
}

std::string Pinboard::freshName(const std::string& wanted) const {
  std::string name = wanted;
  for (int copy = 2;
       std::any_of(pins_.begin(), pins_.end(), [&](const Pin& pin) { return pin.name == name; });
       ++copy)
    name = wanted + " (" + std::to_string(copy) + ")";
  return name;
}

void Pinboard::pinPresentRun() {
  for (DecisionMap& map : pinnable()) {
    map.result.differenceFromExact.reset();
    map.deviations.reset();
    pins_.push_back({freshName(titleOf(*map.result.method, map.setup.settings)), map,
                     workspace_.result()->stage == DecisionMaps::Stage::Done});
  }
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
  const auto fits = workspace_.resultAs<Fits>();
  if (!fits || fits->stage != Fits::Stage::Done) return;
  for (Pin& pin : pins_) {
    const MethodFit* result = fits->find(*pin.result().method);
    if (result == nullptr || result->fit != pin.result().fit || pin.timedAlone) continue;
    pin.timedAlone = true;
    pin.map.result.seconds = result->seconds;
    emit pinsChanged();
  }
}

void Pinboard::rename(std::size_t pin, const std::string& name) {
  if (!name.empty() && name != pins_.at(pin).name) pins_[pin].name = freshName(name);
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
