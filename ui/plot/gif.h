#pragma once

#include <QImage>
#include <string>
#include <vector>

#include "core/base/execution.h"

namespace bochner {

/// A looping GIF of images of one size, which rests on the last.
std::string gifOf(const std::vector<QImage>& frames, double secondsPerFrame,
                  const Execution& execution);

}  // namespace bochner
