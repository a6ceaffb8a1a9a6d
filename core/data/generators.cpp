#include "core/data/generators.h"

#include <array>
#include <numbers>

#include "core/base/quantiles.h"

namespace bochner {
namespace {

constexpr double kPi = std::numbers::pi;

Example polar(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

Example moons(int label, RandomStream& random) {
  const Example arc = polar(1, kPi * random.uniform());
  return label == 0 ? arc : Example{1 - arc.x1, 0.5 - arc.x2};
}

Example circles(int label, RandomStream& random) {
  return polar(label == 0 ? 1 : 0.3, 2 * kPi * random.uniform());
}

Example spirals(int label, RandomStream& random) {
  const double along = std::sqrt(random.uniform());
  return polar(along, kPi * (3.5 * along + label));
}

/// Uniform over the squares of one colour on a board that covers [−1, 1]².
template <int Side>
Example board(int label, RandomStream& random) {
  const Index row = random.below(Side);
  const Index column = 2 * random.below(Side / 2) + (row + label) % 2;
  const auto within = [&](Index square) {
    return 2 * (static_cast<double>(square) + random.uniform()) / Side - 1;
  };
  return {within(column), within(row)};
}

template <int Count>
Example blobs(int label, RandomStream& /*random*/) {
  return polar(1, kPi / 2 + 2 * kPi * label / Count);
}

Example curve(int /*label*/, RandomStream& random) {
  const double x = 6 * random.uniform() - 3;
  return {x, 0, std::sin(2 * x) + 1.5 * std::exp(-8 * (x - 1.8) * (x - 1.8))};
}

Example surface(int /*label*/, RandomStream& random) {
  const double x1 = 4 * random.uniform() - 2;
  const double x2 = 4 * random.uniform() - 2;
  return {x1, x2, std::sin(1.5 * x1) * std::cos(1.5 * x2) + 0.25 * x1};
}

constexpr std::array kGenerators{
    Generator{"moons", "Two moons", 2, 2, 0.25, moons},
    Generator{"circles", "Circles", 2, 2, 0.17, circles},
    Generator{"spirals", "Spirals", 2, 2, 0.04, spirals},
    Generator{"xor", "XOR", 2, 2, 0.1, board<2>},
    Generator{"checkerboard", "Checkerboard", 2, 2, 0.02, board<4>},
    Generator{"blobs", "Three blobs", 2, 3, 0.5, blobs<3>},
    Generator{"six-blobs", "Six blobs", 2, 6, 0.27, blobs<6>},
    Generator{"curve", "Curve (regression)", 1, 0, 0.25, curve},
    Generator{"surface", "Surface (regression)", 2, 0, 0.15, surface},
};

}  // namespace

std::span<const Generator> generators() {
  return kGenerators;
}

const Generator* findGenerator(std::string_view id) {
  for (const Generator& generator : kGenerators) {
    if (generator.id == id) return &generator;
  }
  return nullptr;
}

Dataset generate(const Generator& generator, Index points, double noise,
                 const Execution& execution) {
  const bool regression = generator.classes == 0;
  Dataset data{std::string(generator.name)};
  data.inputs =
      generator.inputs == 1 ? std::vector<Column>{{"x"}} : std::vector<Column>{{"x1"}, {"x2"}};
  data.target.name = regression ? "y" : "class";
  for (Index i = 0; i < points; ++i) {
    execution.checkStop();
    RandomStream random(Purpose::Generator, 0, i);
    const int label = regression ? 0 : static_cast<int>(i % generator.classes);
    Example example = generator.example(label, random);
    const auto error = [&] { return noise * quantile::normal(random.uniform()); };
    if (regression) {
      example.target += error();
    } else {
      example = {example.x1 + error(), example.x2 + error(), static_cast<double>(label)};
    }
    data.inputs[0].values.append(example.x1);
    if (generator.inputs == 2) data.inputs[1].values.append(example.x2);
    data.target.values.append(example.target);
  }
  return data;
}

}  // namespace bochner
