#pragma once

#include <memory>
#include <optional>
#include <type_traits>

#include "core/base/execution.h"

namespace bochner {

/// The latest result of one stage of the engine. The stage is a function of its key alone, so it
/// cannot depend on a setting that the key lacks.
template <class Key, class Value>
class StageCache {
 public:
  /// Null unless the result for `key` is at hand.
  std::shared_ptr<Value> find(const Key& key) const { return key_ == key ? value_ : nullptr; }

  template <class Stage>
  std::shared_ptr<Value> get(const Key& key, const Stage& stage, const Execution& execution) {
    if (key_ != key) {
      // Dropped first, so that the old result and the new are never in memory together.
      clear();
      value_ = std::make_shared<std::remove_const_t<Value>>(stage(key, execution));
      key_ = key;
    }
    return value_;
  }

  void clear() {
    key_.reset();
    value_.reset();
  }

 private:
  std::optional<Key> key_;
  std::shared_ptr<Value> value_;
};

}  // namespace bochner
