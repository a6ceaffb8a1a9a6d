#include "core/features/family_table.h"
#include "core/figures/design_figures.h"
#include "core/figures/kernel_figures.h"
#include "core/figures/spectrum_editor.h"
#include "core/views/plot_table.h"

namespace bochner {
namespace {

/// Without pitches, the plot is there only to say why binning has dropped out.
bool showsPitches(const Subject& subject) {
  return subject.settings.kernel.hasPitches() || subject.settings.uses(methodOf(kBinning));
}

}  // namespace

void addKernelPlots(std::vector<Plot>& plots) {
  plots.push_back(
      {.id = "kernel-profile",
       .title = "Profile",
       .help = {"The kernel along a line: how alike two points count as, against the distance "
                "between them.",
                "The dashed line is the kernel itself, and each solid line is one method's "
                "estimate from D draws. An estimate should mostly stay inside its band.",
                "k(x, y) ≈ z(x)·z(y), as y moves along the first input.",
                "Lower ℓ to narrow the peak, and raise D to calm the estimates."},
       .applies = when::always,
       .needs = {&analyses::kProbe},
       .draw = [](const PlotInput& in) { return paneOf(profileFigure(in.as<KernelProbe>())); }});

  plots.push_back(
      {.id = "kernel-spectrum",
       .title = "Spectrum",
       .help = {"The law that Fourier features draw their frequencies from. By Bochner's theorem, "
                "it is the Fourier transform of the kernel.",
                "The dashed line is the law's density. The bars and ticks are the frequencies that "
                "were drawn. A narrow kernel has a wide spectrum, and a sharp peak gives it heavy "
                "tails.",
                "k(x − y) = E[cos(ω·(x − y))], with ω drawn from the spectrum.",
                "Switch between the Gaussian and the Laplacian kernel, and compare their tails."},
       .applies = when::always,
       .needs = {&analyses::kProbe},
       .draw = [](const PlotInput& in) { return paneOf(spectrumFigure(in.as<KernelProbe>())); }});

  plots.push_back(
      {.id = "kernel-pitches",
       .title = "Grid pitches",
       .help = {"The law that binning draws the widths of its cells from. Such a width is called a "
                "pitch.",
                "The dashed line is the law's density, and the bars are the pitches that were "
                "drawn. If the curve goes below zero it is no density, and random grids cannot "
                "make this kernel.",
                "p(δ) = δ·k″(δ)", "Choose the Gaussian kernel, and see why binning cannot use it."},
       .applies = showsPitches,
       .needs = {&analyses::kProbe},
       .draw = [](const PlotInput& in) { return paneOf(pitchFigure(in.as<KernelProbe>())); }});

  plots.push_back(
      {.id = "kernel-around",
       .title = "Kernel around a point",
       .help = {"How alike each place is to the marked point x, as each method estimates it, and "
                "exactly.",
                "Red is alike and white is unrelated. Blue is a negative estimate, which comes "
                "only from having too few waves. A prediction is a weighted sum of such bumps, one "
                "on each training row.",
                "z(x)·z(y) and k(x, y), for every place y.", "Drag the point x about."},
       .applies = when::always,
       .needs = {&analyses::kProbe},
       .draw =
           [](const PlotInput& in) { return panesOf(aroundProbeFigures(in.as<KernelProbe>())); },
       .controls = {Control::Slice},
       .pointer = Pointer::Probe});

  plots.push_back(
      {.id = "single-draws",
       .title = "Single draws",
       .help = {"One random feature of each method, alone.",
                "A Fourier feature is a wave with a random direction and frequency. A draw of "
                "binning is a randomly shifted grid, and each of its occupied cells is a feature.",
                "cos(ω·x) for a wave; 1 inside a cell and 0 outside it, for a grid.",
                "Press Next draw a few times."},
       .applies = when::drawsFeatures,
       .needs = {&analyses::kSingleDraws},
       .draw = [](const PlotInput& in) { return panesOf(singleDrawFigures(in.as<KernelProbe>())); },
       .controls = {Control::NextDraw, Control::Slice}});

  plots.push_back(
      {.id = "profile-so-far",
       .title = "Profile so far",
       .help = {"The kernel along a line, as it is estimated from the first few draws alone.",
                "With one draw the estimate is a single wave or box. With more, it approaches the "
                "dashed line of the kernel itself.",
                "The mean over the first draws of zⱼ(x)·zⱼ(y).",
                "Hold Next draw down, and watch the estimate settle."},
       .applies = when::drawsFeatures,
       .needs = {&analyses::kSingleDraws},
       .draw = [](const PlotInput& in) { return paneOf(profileFigure(in.as<KernelProbe>())); },
       .controls = {Control::NextDraw}});

  plots.push_back(
      {.id = "sum-of-draws",
       .title = "Draws added up",
       .help = {"The average of the first few draws around the marked point x, beside the exact "
                "kernel.",
                "At x, every wave is at its crest. Further away the waves fall out of step and "
                "cancel, which leaves one bump.",
                "The mean over the first draws of cos(ωⱼ·(x − y)).",
                "Hold Next draw down, and drag the point x."},
       .applies = when::drawsFeatures,
       .needs = {&analyses::kSingleDraws},
       .draw =
           [](const PlotInput& in) { return panesOf(aroundProbeFigures(in.as<KernelProbe>())); },
       .controls = {Control::NextDraw, Control::Slice},
       .pointer = Pointer::Probe});

  plots.push_back(
      {.id = "gram-matrices",
       .title = "Gram matrices",
       .help = {"The kernel's value for every pair of some training rows, as each method estimates "
                "it, and exactly.",
                "Each small square is one pair, and red means alike. The rows are sorted by class, "
                "so a good kernel shows a block for each class.",
                "Kᵢⱼ = k(xᵢ, xⱼ) ≈ (ZZᵀ)ᵢⱼ", "Lower ℓ until only the diagonal is left."},
       .applies = when::always,
       .needs = {&analyses::kGramMatrices},
       .draw = [](const PlotInput& in) { return panesOf(gramFigures(in.as<GramMatrices>())); }});

  plots.push_back({.id = "gram-errors",
                   .title = "Errors of the Gram matrices",
                   .help = {"Each method's Gram matrix minus the exact one.",
                            "White is right, red is too high and blue is too low.", "ZZᵀ − K",
                            "Press New draw. The pattern changes, but its strength does not."},
                   .applies = when::drawsFeatures,
                   .needs = {&analyses::kGramMatrices},
                   .draw = [](const PlotInput& in) {
                     return panesOf(gramErrorFigures(in.as<GramMatrices>()));
                   }});

  plots.push_back(
      {.id = "kernel-eigenvalues",
       .title = "Eigenvalues",
       .help = {"The eigenvalues of each Gram matrix, from the largest down.",
                "A steep fall means that a few directions carry nearly all of the kernel, so few "
                "features are needed. A method's curve drops away where it runs out of columns.",
                "Kv = μv",
                "Compare the Gaussian kernel with the Laplacian, whose eigenvalues fall far more "
                "slowly."},
       .applies = when::drawsFeatures,
       .needs = {&analyses::kGramMatrices},
       .draw = [](const PlotInput& in) {
         return paneOf(eigenvalueFigure(in.as<GramMatrices>()));
       }});

  plots.push_back(
      {.id = "kernel-largest-error",
       .title = "Largest kernel error",
       .help = {"The worst error of the kernel's estimate over all pairs of some rows, against D.",
                "The worst error falls at the same rate as the typical one. It should stay under "
                "its dotted bound in at least 19 draws of 20.",
                "max |z(x)·z(y) − k(x, y)|", "Read off the D that keeps every error under 0.1."},
       .applies = when::drawsFeatures,
       .needs = {&analyses::kErrorBounds},
       .draw = [](const PlotInput& in) {
         return paneOf(largestErrorFigure(in.as<ErrorBounds>()));
       }});

  plots.push_back(
      {.id = "error-tails",
       .title = "Tails of the kernel error",
       .help = {"How rare large errors of the kernel's estimate are.",
                "The solid line is the share of pairs whose error is at least ε. The dotted line "
                "is Hoeffding's bound, which holds for any mean of bounded, independent numbers.",
                "P(|error| ≥ ε) ≤ 2·exp(−2Dε²/r²), where r is the range of one draw's estimate.",
                "Multiply D by four. The whole axis of ε halves."},
       .applies = when::drawsFeatures,
       .needs = {&analyses::kErrorBounds},
       .draw = [](const PlotInput& in) { return panesOf(tailFigures(in.as<ErrorBounds>())); }});

  plots.push_back(
      {.id = "spectrum-editor",
       .title = "Spectrum to design",
       .help = {"The kernel's spectrum, which you can shape by hand. With one input, the data's "
                "periodogram lies behind it in grey.",
                "A kernel can follow only the frequencies at which its spectrum has weight. Drag a "
                "large handle to set a term's frequency and height, and a small one to set its "
                "width. Click to add a bump, and drag one to the foot to remove it.",
                "The spectrum of a sum of kernels is the sum of their spectra.",
                "Open the CO₂ data, and click on the peak at one cycle a year."},
       .applies = when::fitsRidge,
       .needs = {&analyses::kDesign},
       .draw =
           [](const PlotInput& in) {
             return paneOf(SpectrumEditor(in.as<KernelDesign>()).figure());
           },
       .pointer = Pointer::Spectrum});

  plots.push_back(
      {.id = "designed-kernel",
       .title = "Designed kernel",
       .help = {"The kernel that the spectrum makes, in the units of the first input.",
                "A bump at frequency zero gives a single peak. A bump elsewhere gives a kernel "
                "that repeats.",
                "k(t) = ∫ p(ω)·cos(ωt) dω",
                "Widen a bump of the spectrum, and watch the kernel die away sooner."},
       .applies = when::fitsRidge,
       .needs = {&analyses::kDesign},
       .draw = [](const PlotInput& in) { return paneOf(designedProfile(in.as<KernelDesign>())); }});

  plots.push_back({.id = "designed-fit",
                   .title = "Fit of the designed kernel",
                   .help = {"The first ridge method's fit with the kernel that you are designing.",
                            "Under it is the log evidence, which is higher for a kernel that "
                            "explains the data better.",
                            "f(x) = k(x)ᵀ(K + λI)⁻¹y",
                            "Shape the spectrum roughly, and then press Fit by evidence."},
                   .applies = when::fitsRidge,
                   .needs = {&analyses::kDesign},
                   .draw = [](const PlotInput& in) {
                     return panesOf(rowOf({designedFit(in.as<KernelDesign>())}));
                   }});

  plots.push_back(
      {.id = "designed-prior",
       .title = "Prior of the designed kernel",
       .help =
           {"Random functions that the kernel expects before it has seen any data.",
            "A kernel suits the data if these look like it: as rough, and with the same seasons.",
            "f(x) = w·z(x), with each weight drawn from a normal law.",
            "Change ℓ, and then the kernel."},
       .applies = when::fitsRidge,
       .needs = {&analyses::kDesign},
       .draw = [](const PlotInput& in) { return panesOf(priorFigures(in.as<KernelDesign>())); }});

  plots.push_back(
      {.id = "prior-samples",
       .title = "Prior samples",
       .help = {"Random functions that each ridge method expects before it has seen any data.",
                "The kernel is the covariance of their values, so a narrow kernel lets them wiggle "
                "faster. With few features they are plainly made of a few waves or boxes.",
                "f(x) = w·z(x), with each weight drawn from a normal law.",
                "Lower D to 2, and then raise it."},
       .applies = when::fitsRidge,
       .needs = {&analyses::kPriors},
       .draw = [](const PlotInput& in) { return panesOf(priorFigures(in.as<KernelDesign>())); }});

  plots.push_back(
      {.id = "terms",
       .title = "Terms of the kernel",
       .help = {"The part of the fit that each term of a sum of kernels makes.",
                "The parts add up to the whole fit, and each is drawn about its own mean. Above "
                "each is its share of the variance.",
                "fⱼ(x) = kⱼ(x)ᵀ(K + λI)⁻¹y, for the kernel k = k₁ + k₂ + …",
                "Fit a trend and a season to the CO₂ data, and look at the season alone."},
       .applies = when::fitsRidge,
       .needs = {&analyses::kTerms},
       .draw = [](const PlotInput& in) { return panesOf(termFigures(in.as<KernelDesign>())); },
       .controls = {Control::Slice}});

  plots.push_back(
      {.id = "evidence",
       .title = "Evidence",
       .help = {"How likely the training rows are under each ℓ. This is called the evidence, or "
                "marginal likelihood, and it needs no held-out rows.",
                "Higher is better. It is the sum of two parts. A narrow kernel can fit any data, "
                "but is penalised for that flexibility. A wide kernel is simple, but fits badly. "
                "The sum peaks in between.",
                "log p(y) = −½n·(log 2πs² + 1) − ½·log|K + λI|, with s² = yᵀ(K + λI)⁻¹y/n.",
                "Press Fit by evidence, and watch the upright line move to the peak."},
       .applies =
           [](const Subject& subject) { return subject.isRegression() && subject.hasRidge(); },
       .needs = {&analyses::kEvidence},
       .draw =
           [](const PlotInput& in) { return panesOf(evidenceFigures(in.as<KernelDesign>())); }});
}

}  // namespace bochner
