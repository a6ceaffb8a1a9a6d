#pragma once

#include <span>
#include <string_view>

#include "core/kernels/kernel_shape.h"

namespace bochner {

extern const KernelShape kGaussian, kLaplacian, kCauchy, kHat, kMatern12, kMatern32, kMatern52,
    kRational, kPeriodic, kWave, kLinear, kPolynomial, kRelu;

/// Every shape. Menus, help, saved files and the contract tests all go by this list.
std::span<const KernelShape* const> kernelShapes();

/// The shape with this id, or null if there is none.
const KernelShape* findKernelShape(std::string_view id);

}  // namespace bochner
