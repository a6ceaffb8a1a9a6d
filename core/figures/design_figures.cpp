#include "core/figures/design_figures.h"

#include <cmath>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/decision_map.h"
#include "core/figures/scene_layers.h"
#include "core/figures/spectrum_editor.h"

namespace bochner {
namespace {

Figure priorFigure(const KernelDesign& design, const Method& method, Interval scale) {
  const Scene& scene = *design.scene;
  const Matrix& samples = design.priors.at(&method);
  Figure figure{
      .title = titleOf(method, design.settings),
      .titleInk = inkOf(method),
      .subtitle = samples.cols() > 1 ? "samples from the prior" : "a sample from the prior",
      .x = axisOf(scene.across, scene.home.x),
      .y = axisOf(scene.up, scene.oneInput ? scale.padded(0.05) : scene.home.y)};
  if (scene.oneInput) {
    for (Index k = 0; k < samples.cols(); ++k)
      figure.lines.push_back(
          {{curveAcross(scene.home.x, samples.col(k))}, inkOf(method).faded(k == 0 ? 1 : 0.45), 1});
    return figure;
  }
  HeatLayer& heat =
      figure.heat.emplace_back(latticeLayer(scene.home, nearestWhole(std::sqrt(samples.rows()))));
  heat.values.assign(samples.col(0).begin(), samples.col(0).end());
  heat.scale = scale;
  heat.quantity = "sample";
  return figure;
}

/// Each term's part is shown about its own mean, as constants can pass freely between terms.
Figure termFigure(const KernelDesign& design, Index term) {
  const Scene& scene = *design.scene;
  const auto partOf = [&](const Matrix& scores, Index column) -> Vector {
    return scores.col(column).array() - scores.col(column).mean();
  };
  const Method& shown = design.reference() != nullptr && design.terms.contains(design.reference())
                            ? *design.reference()
                            : *design.terms.begin()->first;
  const Matrix& scores = design.terms.at(&shown);
  const Vector part = partOf(scores, term);
  Figure figure =
      fieldFigure(scene, part, "part of the fit",
                  Interval{part.minCoeff(), part.maxCoeff()}.padded(0), inkOfTerm(term));
  figure.title = "Term " + formatCount(term + 1) + ": " +
                 std::string(design.settings.kernel.terms()[term].shape->name);
  figure.titleInk = inkOfTerm(term);
  const double all = (scores.rowwise() - scores.colwise().mean().eval()).squaredNorm();
  figure.subtitle = (all > 0 ? formatNumber(100 * part.squaredNorm() / all, 3) + "% of the variance"
                             : "no variance") +
                    " · " + shortName(shown);
  if (!scene.oneInput) return figure;
  figure.scatters.clear();
  figure.lines[0].width = 1.5;
  for (const auto& [method, others] : design.terms) {
    if (method == &shown) continue;
    const std::string name(method->name);
    figure.lines.insert(figure.lines.begin(), {{curveAcross(scene.home.x, partOf(others, term))},
                                               inkOf(*method).faded(0.6),
                                               1,
                                               Dash::Solid,
                                               name});
    figure.legend.push_back({name, inkOf(*method)});
  }
  return figure;
}

}  // namespace

std::vector<Figure> priorFigures(const KernelDesign& design) {
  Interval scale;
  for (const auto& [method, samples] : design.priors) {
    scale.include(samples.minCoeff());
    scale.include(samples.maxCoeff());
  }
  std::vector<Figure> figures;
  for (const MethodFit& result : design.trained) {
    if (design.priors.contains(result.method))
      figures.push_back(priorFigure(design, *result.method, scale.padded(0)));
  }
  return figures;
}

/// Over a third of the data, or over five periods if that is less.
Figure designedProfile(const KernelDesign& design) {
  const std::vector<KernelTerm> terms = termsInOwnUnits(design);
  const std::optional<InputUnit> unit = unitOf(design);
  const Vector first = design.data->train.inputs.columns({0, 1});
  double reach =
      unit.value_or(InputUnit()).size * std::max(first.maxCoeff() - first.minCoeff(), 1e-9) / 3;
  for (const KernelTerm& term : terms)
    reach = std::min(reach, 5 * term.period().value_or(INFINITY));
  Matrix line = Matrix::Zero(241, design.data->inputs());
  line.col(0).setLinSpaced(-reach, reach);
  const Matrix origin = Matrix::Zero(1, line.cols());
  Figure figure{.title = "Kernel",
                .subtitle = "the spectrum's Fourier transform",
                .x = {!unit         ? "x − y, scaled"
                      : unit->dates ? "x − y, in years"
                                    : "x − y",
                      {},
                      false,
                      true},
                .y = {"k(x, y)", {}, false, true}};
  figure.lines.push_back(
      {{curveAcross({-reach, reach}, Kernel(terms)(line, origin))}, {}, 2, Dash::Solid, "k"});
  frameLines(figure);
  return figure;
}

std::optional<Figure> designedFit(const KernelDesign& design) {
  const MethodFit* leading = design.leading();
  if (leading == nullptr) return std::nullopt;
  Figure fit = mapFigure(design, *leading->method, {}).value();
  fit.caveats = leading->fit->warnings;
  if (const std::optional<Evidence>& evidence = leading->fit->evidence)
    fit.caveats.push_back(describeEvidence(*evidence, design.settings.lambda));
  return fit;
}

std::vector<Figure> termFigures(const KernelDesign& design) {
  std::vector<Figure> figures(design.terms.empty() ? 0 : design.settings.kernel.terms().size());
  for (Index term = 0; term < std::ssize(figures); ++term) figures[term] = termFigure(design, term);
  return figures;
}

std::vector<Figure> evidenceFigures(const KernelDesign& design) {
  if (design.evidences.empty())
    return {{.title = "Evidence",
             .subtitle = "it needs a regression by ridge that is small enough to factorise"}};
  const Kernel& kernel = design.settings.kernel;
  const bool distance =
      kernel.hasOpenLength() && kernel.terms()[0].isDistance(KernelTerm::kLengthKey);
  const std::optional<InputUnit> own =
      distance && design.source.dataset() ? unitOf(design) : std::nullopt;
  const double size = own.value_or(InputUnit()).size;
  const std::string across = !kernel.hasOpenLength() ? "factor on the length scales"
                             : own && own->dates     ? "length scale ℓ, in years"
                                                     : "length scale ℓ";
  const auto figureOf = [&](const char* title, const char* subtitle,
                            double (Evidence::*part)() const) {
    Figure figure{.title = title,
                  .subtitle = subtitle,
                  .x = {across, {}, true, true},
                  .y = {"natural log", {}, false, true}};
    for (const auto& [method, byLength] : design.evidences) {
      Polyline curve;
      for (const auto& [length, evidence] : byLength)
        curve.push_back({size * length, (evidence.*part)()});
      const Dash dash = method->drawsFeatures() ? Dash::Solid : Dash::Dashed;
      figure.lines.push_back({{curve}, inkOf(*method), 2, dash, std::string(method->name)});
      figure.legend.push_back(
          {std::string(method->name), inkOf(*method), LegendEntry::Symbol::Line, dash});
    }
    frameLines(figure);
    const double present = size * design.settings.lengthScale.value();
    figure.lines.push_back({{{{present, figure.y.range.low}, {present, figure.y.range.high}}},
                            {Ink::Role::Accent},
                            1.2});
    return figure;
  };
  return {figureOf("Evidence", "its logarithm is data fit plus simplicity", &Evidence::logarithm),
          figureOf("Data fit", "how well the kernel follows the targets", &Evidence::fitPart),
          figureOf("Simplicity", "−½ log det(K + λI)", &Evidence::complexityPart)};
}

}  // namespace bochner
