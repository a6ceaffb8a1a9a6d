#include "core/analyses/boundaries.h"

#include <algorithm>
#include <array>
#include <utility>

namespace bochner {
namespace {

/// Marching squares, for any number of classes. A vertex lies on each lattice edge whose ends have
/// different winners. A square with two vertices joins them; one with more joins each to its
/// middle.
class Tracer {
 public:
  Tracer(const Matrix& scores, Index width, const Box& window)
      : scores_(scores),
        width_(width),
        height_(scores.rows() / width),
        window_(window),
        winners_(scores.rows()),
        vertexOnEdge_(2 * scores.rows(), kNone) {
    if (scores.cols() == 1) {
      std::transform(scores.data(), scores.data() + scores.size(), winners_.begin(),
                     [](double score) { return score > 0 ? 1 : 0; });
    } else {
      for (Index node = 0; node < scores.rows(); ++node) scores.row(node).maxCoeff(&winners_[node]);
    }
    for (Index j = 0; j + 1 < height_; ++j) {
      const int* below = &winners_[j * width];
      const int* above = below + width;
      for (Index i = 0; i + 1 < width; ++i) {
        if (below[i] != below[i + 1] || below[i] != above[i] || below[i] != above[i + 1])
          visitSquare(i + j * width);
      }
    }
  }

  std::vector<Polyline> curves() {
    std::vector<Polyline> found;
    // Open curves first, from their ends; what is left is loops.
    for (const bool loops : {false, true}) {
      for (Index v = 0; v < std::ssize(vertices_); ++v) {
        while (vertices_[v].degree > 0 && (loops || vertices_[v].degree != 2)) {
          found.push_back(follow(v));
        }
      }
    }
    return found;
  }

 private:
  static constexpr int kNone = -1;

  struct Vertex {
    Point position;
    std::array<Index, 4> links{};
    int degree = 0;
  };

  void visitSquare(Index corner) {
    const Index above = corner + width_;
    std::array<Index, 4> crossings{};
    int count = 0;
    for (const auto& [from, to] : {std::pair{corner, corner + 1},
                                   {above, above + 1},
                                   {corner, above},
                                   {corner + 1, above + 1}}) {
      if (winners_[from] != winners_[to]) crossings[count++] = vertexBetween(from, to);
    }
    if (count == 2) return link(crossings[0], crossings[1]);

    Point middle;
    for (int k = 0; k < count; ++k) {
      middle.x += vertices_[crossings[k]].position.x / count;
      middle.y += vertices_[crossings[k]].position.y / count;
    }
    vertices_.push_back({middle});
    for (int k = 0; k < count; ++k) link(crossings[k], std::ssize(vertices_) - 1);
  }

  Index vertexBetween(Index from, Index to) {
    const bool rising = to - from == width_;
    int& vertex = vertexOnEdge_[2 * from + (rising ? 1 : 0)];
    if (vertex != kNone) return vertex;

    const auto lead = [&](Index node) {
      return scores_.cols() == 1 ? scores_(node, 0)
                                 : scores_(node, winners_[from]) - scores_(node, winners_[to]);
    };
    const double t = lead(from) / (lead(from) - lead(to));
    const Index row = from / width_;
    const double i = static_cast<double>(from % width_) + (rising ? 0 : t);
    const double j = static_cast<double>(row) + (rising ? t : 0);
    vertex = static_cast<int>(vertices_.size());
    vertices_.push_back({{window_.x.at(i / static_cast<double>(width_ - 1)),
                          window_.y.at(j / static_cast<double>(height_ - 1))}});
    return vertex;
  }

  void link(Index a, Index b) {
    vertices_[a].links[vertices_[a].degree++] = b;
    vertices_[b].links[vertices_[b].degree++] = a;
  }

  /// Walks from `start` for as long as there are links, and removes them.
  Polyline follow(Index start) {
    Polyline curve{vertices_[start].position};
    for (Index at = start; vertices_[at].degree > 0;) {
      const Index next = vertices_[at].links[--vertices_[at].degree];
      Vertex& reached = vertices_[next];
      auto* const last = &reached.links[--reached.degree];
      *std::find(reached.links.data(), last, at) = *last;
      curve.push_back(reached.position);
      at = next;
    }
    return curve;
  }

  const Matrix& scores_;
  Index width_;
  Index height_;
  Box window_;
  std::vector<int> winners_;
  std::vector<int> vertexOnEdge_;
  std::vector<Vertex> vertices_;
};

}  // namespace

std::vector<Polyline> traceBoundaries(const Matrix& scores, Index width, const Box& window) {
  return Tracer(scores, width, window).curves();
}

}  // namespace bochner
