#pragma once

#include <vector>

#include "core/data/prepared_data.h"
#include "core/scaling/warp.h"

namespace bochner {

/// How much about the inputs is learned.
enum class Freedom {
  Factors,  ///< Only a factor for each column, by the evidence.
  Warps,    ///< A warp of each input too, and directions for isotropic kernels, by leaving one out.
};

/// The warp that each input starts from, and where its parameters are.
struct InputWarps {
  InputWarps(Freedom freedom, const Examples& examples, const Encoder& encoder);

  std::vector<Warp> warps;
  std::vector<Block> stretchesOf;  ///< Each input's place among the log stretches.
  std::vector<Index> factorOf;     ///< Each input's row of the log factors, or −1 if it is muted.
  Index factors = 0;
};

}  // namespace bochner
