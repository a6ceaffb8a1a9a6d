#include "ui/state/pinboard.h"

#include "core/figures/captions.h"

namespace bochner {
namespace {

/// The same data, however often it has been prepared, and the same settings as far as the method
/// reads them.
bool sameFit(const Pin& pin, const RunResult& run, const MethodResult& result) {
  return pin.run.source == run.source && pin.run.settings.data == run.settings.data &&
         pin.run.settings.generated == run.settings.generated &&
         fitKey(run.data, *pin.result().method, pin.run.settings) ==
             fitKey(run.data, *result.method, run.settings);
}

}  // namespace

Pinboard::Pinboard(Workspace& workspace) : workspace_(workspace) {
  connect(&workspace, &Workspace::resultChanged, this, &Pinboard::takeBetterTimes);
}

std::vector<const MethodResult*> Pinboard::pinnable() const {
  std::vector<const MethodResult*> found;
  const auto& run = workspace_.result();
  if (!run || !run->hasOrdinaryFits() || !workspace_.resultIsCurrent() ||
      run->stage < RunResult::Stage::MapsDone)
    return found;
  for (const MethodResult& result : run->methods) {
    if (result.surface && std::none_of(pins_.begin(), pins_.end(),
                                       [&](const Pin& pin) { return sameFit(pin, *run, result); }))
      found.push_back(&result);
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
  for (const MethodResult* result : pinnable()) {
    Pin pin{freshName(titleOf(*result->method, workspace_.result()->settings)),
            *workspace_.result()};
    pin.run.methods = {*result};
    pin.run.methods[0].differenceFromExact.reset();
    pin.run.methods[0].deviations.reset();
    pins_.push_back(std::move(pin));
  }
  emit pinsChanged();
}

void Pinboard::replace(std::vector<Pin> pins, std::vector<std::size_t> chosen) {
  pins_ = std::move(pins);
  chosen_ = std::move(chosen);
  emit pinsChanged();
}

/// A run may be pinned before it has been timed alone.
void Pinboard::takeBetterTimes() {
  const auto& run = workspace_.result();
  if (!run || run->stage != RunResult::Stage::Done) return;
  for (Pin& pin : pins_) {
    const MethodResult* result = run->find(*pin.result().method);
    if (result == nullptr || result->fit != pin.result().fit ||
        pin.run.stage == RunResult::Stage::Done)
      continue;
    pin.run.stage = RunResult::Stage::Done;
    pin.run.methods[0].seconds = result->seconds;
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
  const RunResult& run = pins_.at(pin).run;
  Document document{run.source, run.settings};
  document.settings.threads = workspace_.settings().threads;
  workspace_.push(tr("Restore a pinned run"), document);
}

void Pinboard::choose(std::vector<std::size_t> pins) {
  if (pins == chosen_) return;
  chosen_ = std::move(pins);
  emit choiceChanged();
}

}  // namespace bochner
