#pragma once

#include <span>
#include <string_view>

#include "core/kernels/kernel_shape.h"

namespace bochner {

/// The shapes that other code knows by name: the defaults, and those of the paper and of LIBSVM.
extern const KernelShape kGaussian;
extern const KernelShape kLaplacian;

/// Every shape. Menus, help, saved files and the contract tests all go by this list.
std::span<const KernelShape* const> kernelShapes();

/// Null if there is none with this id.
const KernelShape* findKernelShape(std::string_view id);

}  // namespace bochner
