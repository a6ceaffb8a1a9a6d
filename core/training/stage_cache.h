#pragma once

#include <deque>
#include <memory>
#include <utility>

#include "core/base/execution.h"

namespace bochner {

/// Caches the latest results of one stage of the computation. The stage is a function of its key
/// alone, so it cannot depend on a setting that the key lacks.
template <class Key, class Value>
class StageCache {
 public:
  /// The cached result for `key`, or null if there is none.
  std::shared_ptr<Value> find(const Key& key) const {
    for (const auto& [known, value] : entries_) {
      if (known == key) return value;
    }
    return nullptr;
  }

  /// The cached result for `key` or, if there is none, stage(key, execution), which is then cached.
  /// The oldest results are dropped so that no more than `capacity` remain.
  template <class Stage>
  std::shared_ptr<Value> get(const Key& key, const Stage& stage, const Execution& execution,
                             std::size_t capacity = 1) {
    if (auto known = find(key)) return known;
    // Old results are dropped first, so that they and the new one are never in memory together.
    while (entries_.size() >= capacity) entries_.pop_front();
    return entries_
        .emplace_back(key, std::make_shared<std::remove_const_t<Value>>(stage(key, execution)))
        .second;
  }

  /// Caches a result that was computed elsewhere.
  void put(const Key& key, std::shared_ptr<Value> value) {
    entries_.emplace_back(key, std::move(value));
  }

  /// The cached value for `key`, for a caller that builds it up piece by piece. It starts empty
  /// when the key is new.
  Value& findOrStart(const Key& key) {
    return *get(
        key, [](const Key&, const Execution&) { return Value(); }, Execution());
  }

 private:
  std::deque<std::pair<Key, std::shared_ptr<Value>>> entries_;
};

}  // namespace bochner
