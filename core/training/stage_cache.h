#pragma once

#include <deque>
#include <memory>
#include <utility>

#include "core/base/execution.h"

namespace bochner {

/// The latest results of one stage. The stage is a function of its key alone, so it
/// cannot depend on a setting that the key lacks.
template <class Key, class Value>
class StageCache {
 public:
  /// Null unless the result for `key` is at hand.
  std::shared_ptr<Value> find(const Key& key) const {
    for (const auto& [known, value] : entries_) {
      if (known == key) return value;
    }
    return nullptr;
  }

  /// Afterwards, the cache holds no more than `capacity` results.
  template <class Stage>
  std::shared_ptr<Value> get(const Key& key, const Stage& stage, const Execution& execution,
                             std::size_t capacity = 1) {
    if (auto known = find(key)) return known;
    // Dropped first, so that the old result and the new are never in memory together.
    while (entries_.size() >= capacity) entries_.pop_front();
    return entries_
        .emplace_back(key, std::make_shared<std::remove_const_t<Value>>(stage(key, execution)))
        .second;
  }

  /// For a result that was made some other way.
  void put(const Key& key, std::shared_ptr<Value> value) {
    entries_.emplace_back(key, std::move(value));
  }

  /// For a result that is built up piece by piece. It is empty when the key is new.
  Value& growing(const Key& key) {
    return *get(
        key, [](const Key&, const Execution&) { return Value(); }, Execution());
  }

 private:
  std::deque<std::pair<Key, std::shared_ptr<Value>>> entries_;
};

}  // namespace bochner
