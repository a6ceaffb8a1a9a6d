#pragma once

#include <array>

#include "core/kernels/kernel.h"

namespace bochner {

extern const Kernel kGaussian;
extern const Kernel kLaplacian;
extern const Kernel kCauchy;
extern const Kernel kHat;
extern const Kernel kMatern12;
extern const Kernel kMatern32;
extern const Kernel kMatern52;

/// Every kernel. Menus, help and the contract tests all go by this list.
inline constexpr std::array kKernels{&kGaussian, &kLaplacian, &kCauchy,  &kHat,
                                     &kMatern12, &kMatern32,  &kMatern52};

}  // namespace bochner
