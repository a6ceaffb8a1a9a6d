#pragma once

#include "core/analyses/decision_maps.h"
#include "core/processes/periodogram.h"

namespace bochner {

/// The fits, with what a kernel of several terms is designed by.
struct KernelDesign : DecisionMaps {
  enum class Part {
    Spectrum,  ///< The periodogram, the drawn frequencies and the leading fit's prior samples.
    Terms,
    Evidence,
    Priors,  ///< The prior samples of every ridge fit.
  };

  KernelDesign(const DecisionMaps& maps, Part wanted) : DecisionMaps(maps), part(wanted) {}

  /// The first ridge fit, which is the one that is shown alone. Null if there is none.
  const MethodFit* leading() const;

  Part part;
  std::shared_ptr<const Periodogram> periodogram;  ///< Of the one input, scaled; null for more.
  std::vector<double>
      frequencies;  ///< The leading fit's, along the first input, in cycles per scaled unit.
  std::map<const Method*, Matrix> priors;
  /// A column for each term, on the lattice of side kTermSide over the scene's home.
  std::map<const Method*, Matrix> terms;
  /// At some ℓ around the present one.
  std::map<const Method*, std::map<double, Evidence>> evidences;

  static constexpr Index kTermSide = 100;
};

/// The maps are coarse and have no bands, and nothing is measured that is not drawn, as a drag
/// waits for this.
KernelDesign designKernel(const MapRequest& request, KernelDesign::Part part, Stages& stages,
                          const Execution& execution);

}  // namespace bochner
