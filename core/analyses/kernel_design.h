#pragma once

#include "core/analyses/decision_maps.h"
#include "core/processes/periodogram.h"

namespace bochner {

/// The fits, with the plots that help to design a kernel of several terms. Only the members that
/// the requested `part` needs are filled in.
struct KernelDesign : DecisionMaps {
  enum class Part {
    Spectrum,  ///< The periodogram, the drawn frequencies and the leading fit's prior samples.
    Terms,     ///< Each term's part of the scores.
    Evidence,  ///< The evidence against ℓ.
    Priors,    ///< The prior samples of every ridge fit.
  };

  KernelDesign(const DecisionMaps& maps, Part wanted) : DecisionMaps(maps), part(wanted) {}

  /// The first ridge fit, which is the one that is shown alone. Null if there is none.
  const MethodFit* leading() const;

  Part part;
  /// The target's periodogram along the scaled input. It is null unless there is exactly one input.
  std::shared_ptr<const Periodogram> periodogram;
  /// The frequencies that the leading fit drew, along the first input, in cycles per scaled unit.
  std::vector<double> frequencies;
  std::map<const Method*, Matrix> priors;
  /// Each term's part of a fit's scores, as a column, on scene->lattice(scene->home, kTermSide).
  std::map<const Method*, Matrix> terms;
  /// Each fit's evidence at several values of ℓ around the present one, keyed by ℓ.
  std::map<const Method*, std::map<double, Evidence>> evidences;

  static constexpr Index kTermSide = 100;
};

/// Trains the methods and computes one part. Dragging a slider waits for this, so the decision maps
/// are coarse and have no uncertainty bands, and nothing is measured that is not drawn.
KernelDesign designKernel(const MapRequest& request, KernelDesign::Part part, Stages& stages,
                          const Execution& execution);

}  // namespace bochner
