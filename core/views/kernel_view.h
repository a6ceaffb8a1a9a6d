#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/base/geometry.h"
#include "core/base/index.h"
#include "core/solvers/core_set.h"

namespace bochner {

/// What the Kernel tab looks at.
struct KernelView {
  enum class Page { Shape, Draws, Matrices, Bounds, Design, Terms, Evidence };
  static constexpr std::array<std::string_view, 7> kPageIds{"shape",  "draws", "matrices", "bounds",
                                                            "design", "terms", "evidence"};

  Page page = Page::Shape;
  /// The point around which the kernel is drawn. If absent, it is the middle of the data.
  std::optional<Point> probe{};
  /// The draw that is shown alone, counted from 1. A number above D is taken as D.
  Index draw = 1;
  /// If set, the Shape page draws its axes as for this ℓ, so that they stay fixed as ℓ changes.
  std::optional<double> frame{};

  bool operator==(const KernelView&) const = default;
};

}  // namespace bochner
