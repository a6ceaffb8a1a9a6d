#pragma once

#include <array>
#include <string_view>

namespace bochner {

/// How ridge on features is solved.
enum class Solver { Auto, Direct, Iterative };

constexpr std::array<std::string_view, 3> kSolverIds{"auto", "direct", "iterative"};

inline std::string_view idOf(Solver solver) {
  return kSolverIds.at(static_cast<std::size_t>(solver));
}

}  // namespace bochner
