#include "core/views/figure_catalogue.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/figures/compare.h"
#include "core/figures/kernel_pages.h"
#include "core/figures/overview.h"
#include "core/figures/scale.h"
#include "core/figures/unlabelled.h"

namespace bochner {
namespace {

using Goal = Request::Goal;

std::vector<Figure> present(std::initializer_list<std::optional<Figure>> figures) {
  std::vector<Figure> row;
  for (const std::optional<Figure>& figure : figures) {
    if (figure) row.push_back(*figure);
  }
  return row;
}

NamedSheet exhibitOf(const SweepTable& table, std::optional<Measure> measure) {
  const SweepRequest& request = table.request();
  return {{},
          {measure ? sweepFigures(table, *measure) : sweepMaps(table)},
          describeSettings(request.source, request.settings, request.axes)};
}

Sheet pinSheet(std::span<const Pin> pins) {
  constexpr std::size_t kAcross = 3;
  Sheet sheet{{pinnedTradeOffs(pins)}};
  for (const Pin& pin : pins) {
    if (sheet.back().size() == kAcross) sheet.emplace_back();
    sheet.back().push_back(pinnedMap(pin));
  }
  return sheet;
}

}  // namespace

Request requestFor(const Document& document, const View& view) {
  constexpr std::array kGoals{Goal::Overview, Goal::Anatomy, Goal::TimedFits, Goal::Scale,
                              Goal::EachFit};
  Request request{document.source, document.settings, kGoals.at(static_cast<int>(view.tab)),
                  view.maps};
  request.kernelView = view.kernel;
  if (view.tab != Tab::Unlabelled) return request;
  request.aim = view.unlabelled;
  request.maps->window.reset();
  return request;
}

FigureCatalogue::FigureCatalogue(WorkspaceContents contents, Options options, const Execution& execution)
    : contents_(std::move(contents)),
      options_(std::move(options)),
      execution_(execution.withThreads(contents_.document.settings.threadCount())),
      prepared_(options_.overview ? *options_.overview
                                  : engine_.prepare({contents_.document.source,
                                                     contents_.document.settings, Goal::Anatomy},
                                                    execution_)) {
  if (options_.overview) runs_ = {{Goal::Overview, prepared_}};
  const bool targeted = !prepared_.data->outcome().name.empty();
  if (targeted) addOverview();
  addKernelPages();
  if (targeted) addSweeps();
  if (!contents_.pins.empty())
    entries_.emplace_back("pins", [this] { return NamedSheet{{}, pinSheet(contents_.pins)}; });
  if (targeted) addScale();
  addUnlabelledPages();
}

std::vector<std::string> FigureCatalogue::names() const {
  std::vector<std::string> all(entries_.size());
  std::transform(entries_.begin(), entries_.end(), all.begin(),
                 [](const auto& entry) { return entry.first; });
  return all;
}

NamedSheet FigureCatalogue::namedSheet(const std::string& name) {
  for (const auto& [known, build] : entries_) {
    if (known != name) continue;
    NamedSheet made = build();
    made.name = name;
    std::erase_if(made.sheet, [](const Row& row) { return row.empty(); });
    return made;
  }
  throw SettingsError("There is no figure " + inQuotes(name) +
                      " for this data and these methods. There are: " + join(names(), ", ") + ".");
}

void FigureCatalogue::add(const std::string& name, const std::function<Sheet()>& build) {
  entries_.emplace_back(name, [this, build] {
    return NamedSheet{{}, build(), describeSettings(prepared_.source, prepared_.settings)};
  });
}

const RunResult& FigureCatalogue::run(Goal goal) {
  constexpr double kScalePatience = 2;
  if (goal != Goal::Scale && runs_.contains(Goal::Overview)) goal = Goal::Overview;
  if (!runs_.contains(goal)) {
    const Document& document = contents_.document;
    runs_[goal] = runChecked({document.source, document.settings, goal, contents_.view.maps,
                              goal == Goal::Scale ? kScalePatience : options_.patience});
  }
  return runs_[goal];
}

RunResult FigureCatalogue::runChecked(const Request& request) {
  RunResult done = engine_.run(request, execution_);
  for (const MethodResult& result : done.methods) {
    // With no patience every fit was asked for, and one that fails is not to be passed over.
    const bool applies = request.aim == Aim::Kind::Supervised || !result.method->margin;
    if (!options_.patience && applies && result.refusal)
      throw SettingsError(result.refusal->message);
  }
  return done;
}

void FigureCatalogue::addPage(const std::string& name, const View& view, const std::vector<Part>& parts) {
  const auto build = [this, view] {
    Request request = requestFor(contents_.document, view);
    request.patience = options_.patience;
    const RunResult done = runChecked(request);
    return NamedSheet{
        {}, done.anatomy ? kernelPage(done) : unlabelledSheet(done), describeSettings(done)};
  };
  entries_.emplace_back(name, build);
  for (const Part& part : parts) {
    entries_.emplace_back(part.name, [build, part] {
      NamedSheet whole = build();
      const Row row = whole.sheet.at(part.row);
      whole.sheet = {part.column ? Row{row.at(std::min(*part.column, row.size() - 1))} : row};
      return whole;
    });
  }
}

void FigureCatalogue::addKernelPages() {
  using Page = KernelView::Page;
  const auto pageOf = [this](Page page) {
    View view = contents_.view;
    view.tab = Tab::Kernel;
    view.kernel.page = page;
    return view;
  };
  std::vector<Part> shapeParts{
      {"kernel-profile", 0, 0}, {"kernel-spectrum", 0, 1}, {"kernel-around", 1}};
  if (prepared_.settings.kernel->pitch != nullptr) shapeParts.push_back({"kernel-pitches", 0, 2});
  addPage("kernel", pageOf(Page::Shape), shapeParts);
  const std::vector<const Method*>& methods = prepared_.settings.methods;
  if (std::none_of(methods.begin(), methods.end(),
                   [](const Method* method) { return method->family != nullptr; }))
    return;
  addPage("kernel-draws", pageOf(Page::Draws), {});
  addPage("kernel-matrices", pageOf(Page::Matrices), {{"kernel-eigenvalues", 1, methods.size()}});
  addPage("kernel-bounds", pageOf(Page::Bounds), {{"kernel-largest-error", 0, 0}});
}

void FigureCatalogue::addUnlabelledPages() {
  const std::vector<const Method*>& methods = prepared_.settings.methods;
  if (std::all_of(methods.begin(), methods.end(),
                  [](const Method* method) { return method->margin; }))
    return;
  View view = contents_.view;
  view.tab = Tab::Unlabelled;
  for (const Aim::Kind aim :
       {Aim::Kind::Components, Aim::Kind::Clusters, Aim::Kind::SemiSupervised}) {
    view.unlabelled = aim;
    if (aim != Aim::Kind::SemiSupervised || !prepared_.data->outcome().name.empty())
      addPage(std::string(Aim::kIds.at(static_cast<int>(aim))), view, {});
  }
}

FigureCatalogue::Row FigureCatalogue::maps(MapStyle style, const Method* only) {
  const RunResult& fits = run(Goal::EachFit);
  Row row;
  for (const MethodResult& result : fits.methods) {
    const bool wanted =
        only != nullptr ? result.method == only : !style.difference || &result != fits.reference();
    if (wanted && result.surface) row.push_back(decisionMap(fits, result, style).value());
  }
  return row;
}

FigureCatalogue::Row FigureCatalogue::uncertaintyMaps() {
  const Document& document = contents_.document;
  Request request{document.source, document.settings, Goal::EachFit, contents_.view.maps,
                  options_.patience};
  request.maps->uncertainty = true;
  const RunResult fits = runChecked(request);
  Row row;
  for (const MethodResult& result : fits.methods) {
    if (result.deviations) row.push_back(decisionMap(fits, result, {}).value());
  }
  return row;
}

void FigureCatalogue::addOverview() {
  const MapStyle style = contents_.view.appearance.maps;
  const std::vector<const Method*>& methods = prepared_.settings.methods;
  const bool features = std::any_of(methods.begin(), methods.end(),
                                    [](const Method* method) { return method->family != nullptr; });
  const bool tested = prepared_.data->test.rows() > 0;
  add("overview", [this, style] {
    const RunResult& whole = run(Goal::Overview);
    Sheet sheet{maps(style),
                present({kernelErrorFigure(whole), testErrorFigure(whole), timeFigure(whole)})};
    std::erase_if(sheet[1], [](const Figure& figure) { return figure.x.label.empty(); });
    if (const auto predicted = predictionFigure(whole, whole.methods[0]);
        predicted && whole.data->inputs() > 2)
      sheet[0].push_back(*predicted);
    return sheet;
  });
  add("maps", [this, style] { return Sheet{maps(style)}; });
  for (const Method* method : methods)
    add("map-" + std::string(method->id),
        [this, style, method] { return Sheet{maps(style, method)}; });
  if (prepared_.reference() != nullptr && methods.size() > 1)
    add("difference", [this] { return Sheet{maps({.difference = true})}; });
  if (prepared_.data->outcome().task == Task::Regression && !methods[0]->margin)
    add("uncertainty", [this] { return Sheet{uncertaintyMaps()}; });
  if (tested) {
    add("predictions", [this] {
      const RunResult& fits = run(Goal::EachFit);
      Row row;
      for (const MethodResult& result : fits.methods) {
        if (result.fit) row.push_back(predictionFigure(fits, result).value());
      }
      return Sheet{row};
    });
  }
  if (features)
    add("kernel-error",
        [this] { return Sheet{present({kernelErrorFigure(run(Goal::Overview))})}; });
  if (features && tested)
    add("test-error", [this] { return Sheet{present({testErrorFigure(run(Goal::Overview))})}; });
  add("time", [this] { return Sheet{present({timeFigure(run(Goal::TimedFits))})}; });
}

NamedSheet FigureCatalogue::sweepExhibit(const std::vector<AxisChoice>& plan, std::optional<Measure> measure) {
  const Document& document = contents_.document;
  SweepRequest request = plannedSweep(document.source, document.settings, plan,
                                      contents_.view.maps.slice, engine_, execution_);
  if (!options_.axes.empty()) {
    if (options_.axes.size() > 2)
      throw SettingsError("A figure can show one or two varied settings, but no more.");
    request.axes = options_.axes;
    request.draws = request.axes.size() == 1 ? 3 : 1;
  }
  if (measure) request.maps.reset();
  request.validates = true;
  requireFeasible(request, engine_, execution_);
  SweepTable table(request);
  sweep(request, engine_, execution_, [&](const SweepRun& cell) { table.add(SweepEntry(cell)); });
  return exhibitOf(table, measure);
}

void FigureCatalogue::addSweeps() {
  const std::optional<Measure> shown = contents_.view.appearance.compare.measure;
  if (contents_.sweep && options_.axes.empty()) {
    entries_.emplace_back("compare",
                          [this, shown] { return exhibitOf(contents_.sweep->table, shown); });
  } else if (options_.sweeps) {
    entries_.emplace_back("compare",
                          [this, shown] { return sweepExhibit(contents_.view.sweepPlan, shown); });
  }
  if (!options_.sweeps) return;
  const auto addSweep = [this](const char* name, const std::vector<AxisChoice>& plan,
                               std::optional<Measure> measure) {
    entries_.emplace_back(name, [this, plan, measure] { return sweepExhibit(plan, measure); });
  };
  const auto grid = [this](Index steps) {
    const NumberField* penalty =
        prepared_.settings.methods[0]->margin ? &fields::kCost : &fields::kLambda;
    return std::vector<AxisChoice>{{.numberField = &fields::kLengthScale, .steps = steps},
                                   {.numberField = penalty, .steps = steps}};
  };
  const Measure measure = shown.value_or(Measure::Validation);
  addSweep("sweep-curves", {{&fields::kLengthScale}}, measure);
  addSweep("sweep-heat-map", grid(8), measure);
  addSweep("sweep-maps", grid(4), std::nullopt);
}

void FigureCatalogue::addScale() {
  add("scale", [this] {
    const RunResult& scale = run(Goal::Scale);
    return Sheet{present({timeAgainstRows(scale), memoryAgainstRows(scale)}),
                 present({errorAgainstRows(scale), errorAgainstTime(scale)})};
  });
  const auto addOne = [this](const char* name, std::optional<Figure> (*build)(const RunResult&)) {
    add(name, [this, build] { return Sheet{present({build(run(Goal::Scale))})}; });
  };
  addOne("scale-time", timeAgainstRows);
  addOne("scale-memory", memoryAgainstRows);
  if (prepared_.data->test.rows() == 0) return;
  addOne("scale-error", errorAgainstRows);
  addOne("scale-trade-off", errorAgainstTime);
}

}  // namespace bochner
