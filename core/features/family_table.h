#pragma once

#include <array>

#include "core/features/family.h"

namespace bochner {

extern const Family kFourier;
extern const Family kBinning;
extern const Family kFourierPhase;
extern const Family kOrthogonal;
extern const Family kQuasi;
extern const Family kNystroem;
extern const Family kNeurons;
extern const Family kSketch;

/// Every family of feature maps. Menus, help, colours and the contract tests go by this list.
inline constexpr std::array kFamilies{&kFourier, &kBinning,  &kFourierPhase, &kOrthogonal,
                                      &kQuasi,   &kNystroem, &kNeurons,      &kSketch};

}  // namespace bochner
