#include "core/kernels/kernel_table.h"

namespace bochner {

std::span<const KernelShape* const> kernelShapes() {
  static constexpr std::array kAll{&kGaussian, &kLaplacian,  &kCauchy,   &kHat,      &kMatern12,
                                   &kMatern32, &kMatern52,   &kRational, &kPeriodic, &kWave,
                                   &kLinear,   &kPolynomial, &kRelu};
  return kAll;
}

const KernelShape* findKernelShape(std::string_view id) {
  for (const KernelShape* shape : kernelShapes()) {
    if (shape->id == id) return shape;
  }
  return nullptr;
}

}  // namespace bochner
