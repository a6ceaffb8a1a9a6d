#pragma once

#include <array>
#include <string_view>

namespace bochner {

/// What a sweep can show of each cell.
enum class Measure { Validation, Training, Test, Kernel, Difference, Time };

constexpr std::array<std::string_view, 6> kMeasureIds{
    "validation-error", "training-error", "test-error", "kernel-error", "agreement", "time"};

}  // namespace bochner
