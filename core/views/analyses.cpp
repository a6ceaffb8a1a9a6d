#include "core/views/analyses.h"

#include "core/analyses/data_survey.h"
#include "core/analyses/double_descent.h"
#include "core/analyses/error_bounds.h"
#include "core/analyses/error_curves.h"
#include "core/analyses/gram_matrices.h"
#include "core/analyses/kernel_design.h"
#include "core/analyses/kernel_probe.h"
#include "core/analyses/margins.h"
#include "core/analyses/scale_curves.h"
#include "core/analyses/semi_supervised.h"
#include "core/analyses/training_curves.h"
#include "core/analyses/unsupervised.h"
#include "core/base/errors.h"
#include "core/experiments/value_comparison.h"
#include "core/explain/error_explanation.h"
#include "core/explain/threshold_explanation.h"

namespace bochner {
namespace {

using Request = AnalysisRequest;
using Context = AnalysisContext;
using Pace = Analysis::Pace;

template <class Result>
SharedResult shared(Result&& result) {
  return std::make_shared<std::remove_cvref_t<Result>>(std::forward<Result>(result));
}

/// The context's sink, for an analysis with this type of result.
template <class Result>
SnapshotSink<Result> sinkOf(const Context& context) {
  if (!context.onSnapshot) return {};
  return [&context](const Result& snapshot) { context.onSnapshot(shared(snapshot)); };
}

MapRequest mapsOf(const Request& request, const Context& context) {
  return {request.document, request.view.maps, context.timeLimit};
}

DiagnosticsRequest diagnosticsOf(const Request& request) {
  return {request.document, request.view.maps.slice};
}

ExplainRequest explanationOf(const Request& request, const Context& context) {
  return {mapsOf(request, context), request.view.explain, request.view.appearance.inspected};
}

void readSlice(const View& view, Request& request) {
  request.view.maps.slice = view.maps.slice;
}

/// The plots of a Gaussian process and of double descent are of ridge, whatever the loss is.
void readAsRidge(const View& view, Request& request) {
  readSlice(view, request);
  request.document.settings.fitting = {};
}

void readMaps(const View& view, Request& request) {
  request.view.maps = view.maps;
}

void readProbe(const View& view, Request& request) {
  readSlice(view, request);
  request.view.kernel = view.kernel;
}

void readExplained(const View& view, Request& request) {
  readSlice(view, request);
  request.view.explain = view.explain;
  request.view.appearance.inspected = view.appearance.inspected;
}

/// The test error runs along the setting in hand, if it can, and otherwise along D.
void readInHand(const View& view, Request& request) {
  Settings& settings = request.document.settings;
  if (canTraceAlong(*view.inHand, settings)) request.view.inHand = view.inHand;
  settings = withStandardValue(settings, *request.view.inHand);
}

/// The kernel error does not depend on λ, C or ε, so while one of those is in hand it runs along D.
void readInHandOfKernel(const View& view, Request& request) {
  readInHand(view, request);
  const NumberField& along = *request.view.inHand;
  if (&along != &fields::kLengthScale && !fields::isKernelParameter(along)) {
    request.view.inHand = &fields::kDraws;
    request.document.settings = withStandardValue(request.document.settings, fields::kDraws);
  }
}

void readValues(const View& view, Request& request) {
  request.view.maps = {view.maps.slice, view.maps.window};
  request.view.valuePlan = view.valuePlan;
  request.view.givenAxes = view.givenAxes;
  request.view.appearance.compare.mapped = view.appearance.compare.mapped;
  if (view.givenAxes.empty())
    request.document.settings = withoutVaried(request.document.settings, view.valuePlan);
}

/// With `kSteps` of 0, the sweep is the view's own. With 1 it runs along ℓ, and otherwise it is a
/// grid of that many values of ℓ and of the first method's penalty.
template <Index kSteps>
void readSweep(const View& view, Request& request) {
  readSlice(view, request);
  request.view.givenAxes = view.givenAxes;
  const NumberField* penalty = request.document.settings.methods.at(0)->learner->penalty;
  std::vector<AxisChoice>& plan = request.view.sweepPlan = view.sweepPlan;
  if (kSteps == 1) plan = {{&fields::kLengthScale}};
  if (kSteps > 1) plan = {{&fields::kLengthScale, {}, kSteps}, {penalty, {}, kSteps}};
}

SharedResult runMaps(const Request& request, const Context& context) {
  return shared(drawDecisionMaps(mapsOf(request, context), context.stages, context.execution,
                                 sinkOf<DecisionMaps>(context)));
}

SharedResult runTimes(const Request& request, const Context& context) {
  Fits fits(context.stages.prepare(request.document, context.execution));
  const Execution threaded = fits.withItsThreads(context.execution);
  for (const Method* method : fits.acceptedMethods())
    fits.attempt(*method,
                 [&] { addFit(fits, *method, context.timeLimit, context.stages, threaded); });
  timeAgain(fits, context.stages, threaded);
  fits.stage = Fits::Stage::Done;
  return shared(fits);
}

template <KernelDesign::Part kPart>
SharedResult runDesign(const Request& request, const Context& context) {
  return shared(designKernel(mapsOf(request, context), kPart, context.stages, context.execution));
}

SharedResult runSweep(const Request& request, const Context& context) {
  const auto& [source, settings] = request.document;
  FinishedSweep found(context.stages.prepare(request.document, context.execution));
  found.refusals.clear();
  SweepRequest planned = plannedSweep(source, settings, request.view.sweepPlan,
                                      request.view.maps.slice, context.stages, context.execution);
  if (const std::vector<SweepAxis>& axes = request.view.givenAxes; !axes.empty()) {
    if (axes.size() > 2)
      throw SettingsError("A figure can show one or two varied settings, but no more.");
    planned.axes = axes;
    planned.draws = axes.size() == 1 ? 3 : 1;
  }
  const double seconds = requireFeasible(planned, context.stages, context.execution);
  if (context.timeLimit && seconds > *context.timeLimit) {
    found.postpone(*settings.methods[0], {seconds, seconds});
  } else {
    SweepTable& table = found.table.emplace(planned);
    sweep(planned, context.stages, context.execution,
          [&](const SweepRun& cell) { table.add(SweepEntry(cell)); });
  }
  found.stage = FinishedSweep::Stage::Done;
  return shared(found);
}

SharedResult runEffects(const Request& request, const Context& context) {
  constexpr Index kMostColumns = 4;
  ExplainRequest wanted = explanationOf(request, context);
  const InputExplanation first = explainInputs(wanted, context.stages, context.execution);
  SeveralEffects found(first);
  found.refusals = first.refusals;
  found.stage = first.stage;
  if (first.isPossible()) found.each.push_back(first);
  if (wanted.view.column || first.leadingImportances() == nullptr) return shared(found);
  const std::vector<Index> ranking = first.leadingImportances()->ranking();
  for (Index k = 1; k < std::min(std::ssize(ranking), kMostColumns); ++k) {
    wanted.view = {.column = ranking[k], .shownClass = wanted.view.shownClass};
    found.each.push_back(explainInputs(wanted, context.stages, context.execution));
  }
  return shared(found);
}

/// Only ridge learns without labels, so the other methods are left out.
void readUnlabelled(const View& view, Request& request) {
  readMaps(view, request);
  request.document.settings.fitting = {};
  std::vector<const Method*>& methods = request.document.settings.methods;
  if (std::ranges::any_of(methods, &Method::takesLambda))
    std::erase_if(methods, std::not_fn(&Method::takesLambda));
}

/// Learning without labels prepares other rows, which must not push the ordinary fits out.
Stages& unlabelledStages(const Context& context) {
  return context.stages.cache<Stages>();
}

template <LearningMode kMode>
SharedResult runUnsupervised(const Request& request, const Context& context) {
  return shared(drawUnsupervisedMaps({request.document, kMode, context.timeLimit},
                                     request.view.maps.slice, unlabelledStages(context),
                                     context.execution));
}

}  // namespace

AnalysisRequest Analysis::requestFor(const Document& document, const View& view) const {
  AnalysisRequest request{this, document};
  if (read != nullptr) read(view, request);
  return request;
}

namespace analyses {

constinit const Analysis kPreparation{
    .run =
        [](const Request& request, const Context& context) {
          AnalysisResult prepared(context.stages.prepare(request.document, context.execution,
                                                         usualRowUse(request.document.source)));
          prepared.refusals.clear();
          prepared.stage = AnalysisResult::Stage::Done;
          return shared(prepared);
        },
    .pace = Pace::Preparation};

constinit const Analysis kMaps{readMaps, runMaps};

constinit const Analysis kFrozenMaps{
    [](const View& view, Request& request) {
      readMaps(view, request);
      Settings& settings = request.document.settings;
      settings.fitting.trainsFeatures = false;
      std::erase_if(settings.methods, [](const Method* method) {
        return !method->drawsFeatures() || !method->family->learns;
      });
    },
    [](const Request& request, const Context& context) {
      // These fits must not push the trained ones out.
      struct FrozenStages : Stages {};
      return runMaps(request,
                     {context.stages.cache<FrozenStages>(), context.execution, context.timeLimit});
    }};

constinit const Analysis kMargins{
    nullptr, [](const Request& request, const Context& context) {
      return shared(
          measureMargins(request.document, context.timeLimit, context.stages, context.execution));
    }};

// The curves run past the present step, so they stay current while the descent plays.
constinit const Analysis kTraining{
    [](const View& /*view*/, Request& request) {
      std::optional<Index>& steps = request.document.settings.fitting.steps;
      steps = lastStepsFor(steps.value_or(0));
    },
    [](const Request& request, const Context& context) {
      return shared(
          traceTraining(request.document, context.timeLimit, context.stages, context.execution));
    }};

constinit const Analysis kFeaturePaths{
    readMaps, [](const Request& request, const Context& context) {
      return shared(traceFeatures(mapsOf(request, context), context.stages, context.execution));
    }};

constinit const Analysis kUncertainMaps{[](const View& view, Request& request) {
                                          request.view.maps = {.slice = view.maps.slice,
                                                               .window = view.maps.window,
                                                               .uncertainty = true};
                                        },
                                        runMaps};

constinit const Analysis kSampledMaps{[](const View& view, Request& request) {
                                        kUncertainMaps.read(view, request);
                                        request.view.maps.samples = true;
                                      },
                                      runMaps};

constinit const Analysis kTimes{nullptr, runTimes, Pace::Refinement};

constinit const Analysis kKernelErrors{
    readInHandOfKernel,
    [](const Request& request, const Context& context) {
      return shared(traceKernelErrors({request.document, request.view.inHand}, context.stages,
                                      context.execution));
    },
    Pace::Slow};

constinit const Analysis kTestErrors{
    readInHand,
    [](const Request& request, const Context& context) {
      return shared(traceTestErrors({request.document, request.view.inHand, context.timeLimit},
                                    context.stages, context.execution,
                                    sinkOf<ErrorCurves>(context)));
    },
    Pace::Slow};

constinit const Analysis kProbe{
    readProbe, [](const Request& request, const Context& context) {
      const KernelView& view = request.view.kernel;
      return shared(probeKernel({diagnosticsOf(request), view.probe, std::nullopt, view.frame},
                                context.stages, context.execution));
    }};

constinit const Analysis kSingleDraws{
    readProbe, [](const Request& request, const Context& context) {
      const KernelView& view = request.view.kernel;
      return shared(probeKernel({diagnosticsOf(request), view.probe, view.draw, view.frame},
                                context.stages, context.execution));
    }};

constinit const Analysis kGramMatrices{
    readSlice, [](const Request& request, const Context& context) {
      return shared(compareGramMatrices(diagnosticsOf(request), context.stages, context.execution));
    }};

constinit const Analysis kErrorBounds{
    readSlice, [](const Request& request, const Context& context) {
      return shared(measureErrorBounds(diagnosticsOf(request), context.stages, context.execution));
    }};

constinit const Analysis kDesign{readAsRidge, runDesign<KernelDesign::Part::Spectrum>};
constinit const Analysis kPriors{readAsRidge, runDesign<KernelDesign::Part::Priors>};
constinit const Analysis kTerms{readAsRidge, runDesign<KernelDesign::Part::Terms>};
constinit const Analysis kEvidence{readAsRidge, runDesign<KernelDesign::Part::Evidence>};

constinit const Analysis kValues{
    readValues, [](const Request& request, const Context& context) {
      const View& view = request.view;
      return shared(compareValues({request.document, view.valuePlan, view.givenAxes, view.maps,
                                   view.appearance.compare.mapped, context.timeLimit},
                                  context.stages, context.execution,
                                  sinkOf<ValueComparison>(context)));
    }};

constinit const Analysis kPlannedSweep{readSweep<0>, runSweep, Pace::Slow, 20, true};
constinit const Analysis kLengthSweep{readSweep<1>, runSweep, Pace::Slow, 20, true};
constinit const Analysis kFineGrid{readSweep<8>, runSweep, Pace::Slow, 20, true};
constinit const Analysis kCoarseGrid{readSweep<4>, runSweep, Pace::Slow, 20, true};

// The curves have no natural end, so even the command line stops them at the limit.
constinit const Analysis kScale{
    nullptr,
    [](const Request& request, const Context& context) {
      const TimeLimit limit = context.onSnapshot ? context.timeLimit : kScale.timeLimit;
      return shared(traceScaleCurves({request.document, limit}, context.stages, context.execution,
                                     sinkOf<ScaleCurves>(context)));
    },
    Pace::Slow, 2};

constinit const Analysis kDoubleDescent{
    readAsRidge, [](const Request& request, const Context& context) {
      return shared(traceDoubleDescent(request.document, context.stages, context.execution));
    }};

constinit const Analysis kColumns{nullptr,
                                  [](const Request& request, const Context& context) {
                                    DataSurvey survey = surveyColumns(
                                        request.document, context.stages, context.execution);
                                    survey.refusals.clear();
                                    survey.stage = DataSurvey::Stage::Done;
                                    return shared(survey);
                                  },
                                  Pace::Slow};

constinit const Analysis kRows{
    readExplained,
    [](const Request& request, const Context& context) {
      return shared(surveyData(mapsOf(request, context), request.view.appearance.inspected,
                               context.stages, context.execution, sinkOf<DataSurvey>(context)));
    },
    Pace::Slow};

constinit const Analysis kInputs{
    readExplained,
    [](const Request& request, const Context& context) {
      return shared(explainInputs(explanationOf(request, context), context.stages,
                                  context.execution, sinkOf<InputExplanation>(context)));
    },
    Pace::Slow};

constinit const Analysis kEffects{readExplained, runEffects, Pace::Slow};

constinit const Analysis kErrors{
    readExplained,
    [](const Request& request, const Context& context) {
      return shared(explainErrors(explanationOf(request, context), context.stages,
                                  context.execution, sinkOf<ErrorExplanation>(context)));
    },
    Pace::Slow};

constinit const Analysis kThresholds{
    readExplained,
    [](const Request& request, const Context& context) {
      return shared(explainThresholds(explanationOf(request, context), context.stages,
                                      context.execution, sinkOf<ThresholdExplanation>(context)));
    },
    Pace::Slow};

constinit const Analysis kComponents{readUnlabelled, runUnsupervised<LearningMode::Components>};
constinit const Analysis kClusters{readUnlabelled, runUnsupervised<LearningMode::Clusters>};

constinit const Analysis kSemiSupervised{
    readUnlabelled, [](const Request& request, const Context& context) {
      return shared(drawSemiSupervisedMaps(mapsOf(request, context), unlabelledStages(context),
                                           context.execution));
    }};

}  // namespace analyses

}  // namespace bochner
