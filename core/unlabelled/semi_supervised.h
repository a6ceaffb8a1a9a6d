#pragma once

#include "core/solvers/solution.h"
#include "core/unlabelled/feature_space.h"
#include "core/unlabelled/neighbour_graph.h"

namespace bochner {

/// Semi-supervised ridge (after Belkin, Niyogi and Sindhwani 2006), which minimises
///
///   Σ_labelled (fᵢ − yᵢ)² + λ‖w‖² + γ·fᵀLf,
///
/// where f = Zw over all the space's rows, L is the Laplacian of `graph`, and γ is `smoothness`.
/// The labelled rows must come first, and `targets` has a row for each of them.
Solution solveSemiSupervised(FeatureSpace& space, const std::vector<Edge>& graph,
                             const Matrix& targets, double lambda, double smoothness,
                             const Execution& execution);

/// solveSemiSupervised() factorises its system if Z is dense and has at most this many columns.
/// Otherwise it uses conjugate gradients.
constexpr Index kMostFactorisedColumns = 4096;

}  // namespace bochner
