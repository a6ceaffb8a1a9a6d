#pragma once

#include "core/solvers/solution.h"
#include "core/unlabelled/feature_space.h"
#include "core/unlabelled/neighbour_graph.h"

namespace bochner {

/// min Σ_labelled (fᵢ − yᵢ)² + λ‖w‖² + γ·fᵀLf, where f = Zw over all the space's rows and L is
/// their graph's Laplacian (after Belkin, Niyogi and Sindhwani 2006). `targets` are of the first
/// rows.
Solution solveSemiSupervised(FeatureSpace& space, const std::vector<Edge>& graph,
                             const Matrix& targets, double lambda, double smoothness,
                             const Execution& execution);

/// Up to this many dense columns, that system is factorised.
constexpr Index kMostFactorisedColumns = 4096;

}  // namespace bochner
