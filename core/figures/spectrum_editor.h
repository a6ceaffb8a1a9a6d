#pragma once

#include <optional>

#include "core/analyses/kernel_design.h"
#include "core/figures/figure.h"
#include "core/training/own_units.h"

namespace bochner {

/// A kernel's spectrum over the data's periodogram, with handles that edit its terms. The axes
/// depend on the data alone, so they stay put during a drag. Everything is in the input's own
/// units, if it has those.
class SpectrumEditor {
 public:
  explicit SpectrumEditor(const KernelDesign& design);

  Figure figure() const;
  const std::vector<KernelTerm>& terms() const { return terms_; }
  bool inOwnUnits() const { return unit_.has_value(); }

  /// Takes hold of the handle at `position` or, if there is none, adds a term whose bump is there.
  /// `reach` is the share of each axis within which a handle is caught. Returns false if a term was
  /// needed but the kernel already has kMostTerms.
  bool press(Point position, Point reach);

  /// Moves the held handle. The one at a bump's top sets its frequency and height, and the one at
  /// its side sets its width.
  void drag(Point position);

  /// A term that was dragged to the foot of the plot is removed, unless it is the only one.
  void release(Point position);

 private:
  struct Handle {
    std::size_t term = 0;
    bool widens = false;
    Point position;
  };

  std::vector<Handle> handles() const;
  Point topOf(const KernelTerm& term) const;
  double heightOf(const KernelTerm& term, double frequency) const;
  /// The period 1/frequency, snapped to a peak of the periodogram, or its harmonic, if one is near.
  double periodNear(double frequency) const;
  void addPeriodogram(Figure& figure) const;
  void addTerms(Figure& figure) const;

  std::vector<KernelTerm> terms_;
  std::optional<InputUnit> unit_;
  double size_;  ///< One scaled unit, in the input's own units.
  std::shared_ptr<const Periodogram> periodogram_;
  std::vector<double> drawn_;
  const Method* drawnBy_ = nullptr;
  Axis x_;
  Axis y_;
  std::optional<Handle> held_;
};

/// The colour of the term at that position, wherever terms are told apart.
inline Ink inkOfTerm(std::size_t position) {
  return {Ink::Role::Class, static_cast<int>(position)};
}

}  // namespace bochner
