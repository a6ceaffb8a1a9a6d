#pragma once

#include <QHBoxLayout>
#include <functional>
#include <vector>

#include "core/base/remedy.h"

namespace bochner {

/// A row with a button for each import option that may mend a file's fault.
class RemedyButtons : public QHBoxLayout {
 public:
  explicit RemedyButtons(std::function<void(const Remedy&)> onChoice)
      : onChoice_(std::move(onChoice)) {}

  /// Replaces the buttons.
  void offer(const std::vector<Remedy>& remedies);

 private:
  std::function<void(const Remedy&)> onChoice_;
};

}  // namespace bochner
