#include "core/figures/spectrum_editor.h"

#include <cmath>
#include <numbers>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/kernels/kernel_table.h"
#include "core/kernels/spectrum.h"

namespace bochner {
namespace {

constexpr double kRadiansInCycle = 2 * std::numbers::pi;

/// A side handle stands clear of the top by this factor, and two widths further.
constexpr double kSideOffset = 1.2;

std::string_view widthKeyOf(const KernelTerm& term) {
  return !term.shape->lengthHasUnits ? KernelTerm::kDecayKey : KernelTerm::kLengthKey;
}

double clampedTo(const Axis& axis, double value) {
  return std::clamp(value, axis.at(0.02), axis.at(0.98));
}

}  // namespace

SpectrumEditor::SpectrumEditor(const KernelDesign& design)
    : terms_(termsInOwnUnits(design)),
      unit_(unitOf(design)),
      size_(unit_.value_or(InputUnit()).size),
      periodogram_(design.periodogram && design.periodogram->frequencies().size() > 0
                       ? design.periodogram
                       : nullptr),
      drawn_(design.frequencies),
      drawnBy_(design.leading() != nullptr ? design.leading()->method : nullptr) {
  const Vector first = design.data->train.inputs.columns({0, 1});
  const double span =
      size_ * (first.maxCoeff() > first.minCoeff() ? first.maxCoeff() - first.minCoeff() : 1);
  const double highest =
      periodogram_ ? periodogram_->frequencies()(Eigen::last) / size_ : 50 / span;
  const std::string unit = !unit_         ? "scaled unit"
                           : unit_->dates ? "year"
                                          : "unit of " + onOneLine(design.scene->across.name);
  x_ = {"cycles per " + unit, {0.04 / span, 1.3 * highest}, true, true};
  y_ = {"variance per frequency", {1e-8 * span, 100 * span}, true, true};
}

double SpectrumEditor::heightOf(const KernelTerm& term, double frequency) const {
  return spectrumOf(term, Vector::Constant(1, frequency), x_.range.low)(0);
}

/// The top of a bump, or the knee of a spectrum that falls from 0.
Point SpectrumEditor::topOf(const KernelTerm& term) const {
  const double frequency =
      clampedTo(x_, 1 / term.period().value_or(kRadiansInCycle * term.lengthScale));
  return {frequency, heightOf(term, frequency)};
}

std::vector<SpectrumEditor::Handle> SpectrumEditor::handles() const {
  std::vector<Handle> all;
  for (std::size_t t = 0; t < terms_.size(); ++t) {
    const KernelTerm& term = terms_[t];
    if (!term.shape->hasSpectrum()) continue;
    const Point top = topOf(term);
    all.push_back({t, false, {top.x, clampedTo(y_, top.y)}});
    if (!term.period()) continue;
    const double width = 1 / (kRadiansInCycle * *term.find(widthKeyOf(term)));
    all.push_back(
        {t, true, {clampedTo(x_, kSideOffset * top.x + 2 * width), clampedTo(y_, top.y / 8)}});
  }
  return all;
}

double SpectrumEditor::periodNear(double frequency) const {
  for (const double period : periodogram_ ? periodogram_->periods() : std::vector<double>()) {
    for (const double harmonic : {1, 2, 3}) {
      if (std::abs(x_.fractionOf(harmonic / (size_ * period)) - x_.fractionOf(frequency)) < 0.012)
        return rounded(size_ * period / harmonic, 5);
    }
  }
  return rounded(1 / frequency, 3);
}

bool SpectrumEditor::press(Point position, Point reach) {
  held_.reset();
  double nearest = 1;
  for (const Handle& handle : handles()) {
    const double apart =
        std::hypot((x_.fractionOf(handle.position.x) - x_.fractionOf(position.x)) / reach.x,
                   (y_.fractionOf(handle.position.y) - y_.fractionOf(position.y)) / reach.y);
    if (apart < nearest) std::tie(nearest, held_) = std::pair(apart, handle);
  }
  if (held_ || terms_.size() == kMostTerms) return held_.has_value();
  // Too few cycles make no season, but a trend.
  constexpr double kCyclesOfNewBump = 50;
  const bool trend = position.x < 60 * x_.range.low;
  held_ = {terms_.size(), false, position};
  terms_.push_back(
      trend ? KernelTerm{&kGaussian, {}, 1, 1, true}
            : KernelTerm{&kWave, {1 / position.x}, kCyclesOfNewBump / position.x, 1, true});
  terms_.back().lengthScale = rounded(terms_.back().lengthScale, 3);
  drag(position);
  return true;
}

void SpectrumEditor::drag(Point position) {
  if (!held_) return;
  KernelTerm& term = terms_[held_->term];
  double height = position.y;
  if (held_->widens) {
    const Point top = topOf(term);
    const double width = (position.x - kSideOffset * top.x) / 2;
    const bool sharp = width < 1e-3 * top.x;
    term.set(
        widthKeyOf(term),
        sharp && !term.shape->lengthHasUnits
            ? std::nullopt
            : std::optional(rounded(1 / (kRadiansInCycle * std::max(width, 1e-3 * top.x)), 3)));
    height = top.y;
  } else if (term.period()) {
    term.set(KernelTerm::kPeriodKey, periodNear(position.x));
  } else {
    term.lengthScale = rounded(1 / (kRadiansInCycle * position.x), 3);
  }
  term.amplitude = rounded(
      std::clamp(term.amplitude * std::sqrt(height / std::max(topOf(term).y, 1e-300)), 1e-9, 1e6),
      3);
}

void SpectrumEditor::release(Point position) {
  if (held_ && !held_->widens && terms_.size() > 1 && y_.fractionOf(position.y) < 0.02)
    terms_.erase(terms_.begin() + static_cast<std::ptrdiff_t>(held_->term));
  held_.reset();
}

/// Where frequencies crowd, each step along the axis shows their mean.
void SpectrumEditor::addPeriodogram(Figure& figure) const {
  BandLayer band{{}, {}, Ink{Ink::Role::Muted}.faded(0.3)};
  const Vector frequencies = periodogram_->frequencies() / size_;
  for (Index begin = 0, end = 0; begin < frequencies.size(); begin = end) {
    end = std::min(begin + 1 + begin / 60, frequencies.size());
    const double frequency = frequencies.segment(begin, end - begin).mean();
    band.lower.push_back({frequency, y_.range.low});
    band.upper.push_back(
        {frequency, std::max(size_ * periodogram_->density().segment(begin, end - begin).mean(),
                             y_.range.low)});
  }
  figure.legend.push_back({"the data", band.ink, LegendEntry::Symbol::Swatch});
  figure.bands.push_back(std::move(band));
}

void SpectrumEditor::addTerms(Figure& figure) const {
  constexpr Index kSteps = 500;
  const Vector frequencies =
      Vector::LinSpaced(kSteps, 0, 1).unaryExpr([&](double share) { return x_.at(share); });
  const auto curveOf = [&](const Vector& density) {
    Polyline curve;
    const auto shows = [&](Index k) { return k >= 0 && k < kSteps && density(k) > y_.range.low; };
    for (Index k = 0; k < kSteps; ++k) {
      if (k == 0 || shows(k - 1) || shows(k) || shows(k + 1))
        curve.push_back({frequencies(k), std::max(density(k), y_.range.low / 10)});
    }
    return curve;
  };
  for (std::size_t t = 0; t < terms_.size(); ++t) {
    const std::string name = std::to_string(t + 1) + " " + std::string(terms_[t].shape->id);
    if (!terms_[t].shape->hasSpectrum()) {
      figure.caveats.push_back("term " + name + " has no spectrum");
      continue;
    }
    figure.lines.push_back(
        {{curveOf(spectrumOf(terms_[t], frequencies, x_.range.low))}, inkOfTerm(t), 2});
    figure.legend.push_back({name, inkOfTerm(t)});
  }
  for (const Handle& handle : handles()) {
    const Ink ink = inkOfTerm(handle.term);
    figure.scatters.push_back({{handle.position}, ink, handle.widens ? 9.0 : 14.0, Marker::Rimmed});
    const std::optional<double> period = terms_[handle.term].period();
    if (period && !handle.widens)
      figure.labels.push_back({{handle.position.x, std::min(12 * handle.position.y, y_.at(0.96))},
                               "period " + unit_.value_or(InputUnit()).format(*period),
                               ink,
                               Label::Anchor::Centre,
                               true});
  }
}

Figure SpectrumEditor::figure() const {
  constexpr std::size_t kMostTicks = 400;
  Figure figure{
      .title = "Spectrum", .subtitle = "drag a handle, or click to add a bump", .x = x_, .y = y_};
  if (periodogram_) addPeriodogram(figure);
  if (!periodogram_) figure.caveats.emplace_back("along the first input");
  addTerms(figure);
  if (drawn_.empty()) return figure;
  LineLayer ticks{{}, inkOf(*drawnBy_).faded(0.6), 1};
  for (const double frequency : std::span(drawn_).first(std::min(drawn_.size(), kMostTicks))) {
    const double place = std::max(frequency / size_, x_.at(0.003));
    ticks.curves.push_back({{place, y_.at(0.96)}, {place, y_.range.high}});
  }
  figure.legend.push_back({"draws", ticks.ink});
  figure.lines.push_back(std::move(ticks));
  return figure;
}

}  // namespace bochner
