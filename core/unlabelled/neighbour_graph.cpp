#include "core/unlabelled/neighbour_graph.h"

#include <nanoflann.hpp>

namespace bochner {

std::vector<Edge> neighbourGraph(const ConstMatrixRef& rows, const Execution& execution) {
  using Points = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const Points points = rows;
  const nanoflann::KDTreeEigenMatrixAdaptor<Points> tree(points.cols(), points);
  const Index wanted = std::min(kNeighbours + 1, points.rows());

  // Until the end, an edge's weight is its length.
  std::vector<Edge> edges(points.rows() * (wanted - 1));
  execution.forEachBlock({points.rows(), 16}, [&](Block block, int) {
    std::vector<Index> found(wanted);
    std::vector<double> squares(wanted);
    for (Index i = block.begin; i < block.end(); ++i) {
      tree.query(points.row(i).data(), wanted, found.data(), squares.data());
      // Among copies of a row, the row itself may not have been found.
      for (Index k = 0, taken = 0; taken + 1 < wanted; ++k) {
        if (found[k] != i)
          edges[i * (wanted - 1) + taken++] = {std::min(i, found[k]), std::max(i, found[k]),
                                               std::sqrt(squares[k])};
      }
    }
  });
  const auto ends = [](const Edge& edge) { return std::pair(edge.from, edge.to); };
  std::sort(edges.begin(), edges.end(),
            [&](const Edge& a, const Edge& b) { return ends(a) < ends(b); });
  edges.erase(std::unique(edges.begin(), edges.end(),
                          [&](const Edge& a, const Edge& b) { return ends(a) == ends(b); }),
              edges.end());

  std::vector<double> lengths;
  for (const Edge& edge : edges) {
    if (edge.weight > 0) lengths.push_back(edge.weight);
  }
  std::sort(lengths.begin(), lengths.end());
  const double median =
      lengths.empty() ? 1 : (lengths[(lengths.size() - 1) / 2] + lengths[lengths.size() / 2]) / 2;
  for (Edge& edge : edges) edge.weight = std::exp(-std::pow(edge.weight / median, 2));
  return edges;
}

}  // namespace bochner
