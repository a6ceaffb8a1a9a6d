#include <QAbstractButton>
#include <QApplication>
#include <QTimer>

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/features/family_table.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/kernel_text.h"
#include "tests/bench/measurements.h"
#include "ui/plot/plot_view.h"
#include "ui/shell/main_window.h"
#include "ui/state/advisor.h"
#include "ui/state/sweeper.h"
#include "ui/widgets/quick_controls.h"

namespace bochner::bench {
namespace {

using Change = std::function<void(Settings&)>;

void runUntil(const std::function<bool()>& done) {
  QTimer wake;
  wake.start(1);
  while (!done()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void runFor(double seconds) {
  const Stopwatch stopwatch;
  runUntil([&] { return stopwatch.seconds() > seconds; });
}

std::unique_ptr<MainWindow> openWindow(const QString& file) {
  auto window = std::make_unique<MainWindow>();
  window->resize(1440, 900);
  window->show();
  if (!file.isEmpty()) window->loader().open(file);
  return window;
}

void waitForData(MainWindow& window) {
  runUntil([&] {
    const Workspace& workspace = window.workspace();
    return !window.loader().runner().busy() &&
           workspace.isCurrent(*workspace.requests().at(1).analysis);
  });
  if (!window.workspace().problem().isEmpty())
    throw Error(window.workspace().problem().toStdString());
}

/// The median time from a change until the maps of `methods` are painted. Each change comes while
/// the curves of the one before are still being traced, as in use.
double medianRedraw(MainWindow& window, const QStringList& methods, void (*change)(Settings&, int),
                    const char* suffix = "-map") {
  QList<const PlotView*> plots;
  for (const QString& method : methods) plots << window.findChild<PlotView*>(method + suffix);
  std::vector<double> times;
  for (int step = 0; step < 31; ++step) {
    runFor(0.12);
    const Stopwatch stopwatch;
    window.workspace().edit({}, [&](Settings& settings) { change(settings, step); });
    for (const PlotView* plot : plots) {
      runUntil([&] { return !plot->isStale(); });
      QApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    }
    times.push_back(stopwatch.seconds());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

/// The longest gap between ticks of a 1 ms timer.
class StallMeter {
 public:
  StallMeter() {
    ticks_.setTimerType(Qt::PreciseTimer);
    ticks_.callOnTimeout([this] { longest_ = std::max(longest_, sinceTick_.lap()); });
    ticks_.start(1);
  }

  double longest() const { return longest_; }

 private:
  QTimer ticks_;
  Stopwatch sinceTick_;
  double longest_ = 0;
};

/// Until the worker has left the cancelled job, which shows in its starting another.
double secondsToCancel(MainWindow& window) {
  bool started = false;
  const QObject listening;
  QObject::connect(&window.trainer().runner(), &JobRunner::progressed, &listening,
                   [&] { started = true; });
  QObject::connect(&window.workspace(), &Workspace::resultChanged, &listening,
                   [&] { started = true; });
  const Stopwatch stopwatch;
  window.trainer().cancel();
  window.trainer().train();
  runUntil([&] { return started; });
  return stopwatch.seconds();
}

/// Cancels the window's job after each of the waits, and then quits.
QJsonObject cancelAndQuit(std::unique_ptr<MainWindow> window, const StallMeter& stalls,
                          std::initializer_list<double> waits) {
  double cancel = 0;
  for (const double wait : waits) {
    runFor(wait);
    cancel = std::max(cancel, secondsToCancel(*window));
  }
  runFor(1);
  const Stopwatch quitting;
  window->hide();
  window.reset();
  return {{"stall", stalls.longest()}, {"cancel", cancel}, {"quit", quitting.seconds()}};
}

QJsonObject interrupt(const QString& file, const Change& job) {
  std::unique_ptr<MainWindow> window = openWindow({});
  waitForData(*window);
  runFor(0.2);
  const StallMeter stalls;
  if (!file.isEmpty()) window->loader().open(file);
  waitForData(*window);
  window->workspace().edit({}, job);
  window->trainer().train();
  return cancelAndQuit(std::move(window), stalls, {0.15, 0.4, 0.9, 1.3, 2.5});
}

QJsonObject dragLengthScale() {
  std::unique_ptr<MainWindow> window = openWindow({});
  waitForData(*window);
  runFor(0.2);
  const StallMeter stalls;
  window->workspace().beginGesture();
  for (int step = 0; step <= 240; ++step) {
    window->workspace().edit(
        {}, [&](Settings& s) { s.lengthScale = 100 * std::pow(1e-4, step / 240.0); });
    runFor(0.016);
  }
  return {{"stall", stalls.longest()}};
}

}  // namespace

QJsonObject dragBump(const QStringList& dataKernel) {
  std::unique_ptr<MainWindow> window = openWindow(dataKernel.at(0));
  waitForData(*window);
  Workspace& workspace = window->workspace();
  workspace.edit({}, [](Settings& s) {
    s.kernel = Settings().kernel;
    s.methods = Settings().methods;
    s.draws = 256;
  });
  const double length = medianRedraw(*window, {"fourier", "exact"}, [](Settings& s, int step) {
    s.lengthScale = 0.5 + 0.01 * step;
  });
  workspace.edit({}, [&](Settings& s) {
    s.kernel = parseKernel(dataKernel.at(1).toStdString());
    s.lengthScale = 1;
    s.data.scaling = &kNoScaling;
    s.data.split = SplitKind::Last;
  });
  workspace.showPage(pageOf("kernel-design"));
  waitForData(*window);
  const auto moveBump = [](Settings& s, int step) {
    s.kernel.setParameter("period", 0.9 + 0.01 * step);
  };
  return {{"length", length},
          {"bump",
           medianRedraw(*window,
                        {"spectrum-editor", "designed-kernel", "designed-fit", "designed-prior"},
                        moveBump, "")}};
}

QJsonObject redraw(const QStringList& dataFile) {
  const auto moveDraws = [](Settings& s, int step) { s.draws = 255 + step % 2; };
  const auto moveLength = [](Settings& s, int step) { s.lengthScale = 0.5 + 0.01 * step; };
  std::unique_ptr<MainWindow> window = openWindow(dataFile.at(0));
  waitForData(*window);
  const QSize size = window->findChild<PlotView*>("fourier-map")->size();
  QJsonObject result{{"width", size.width()}, {"height", size.height()}};

  window->workspace().edit({}, [](Settings& s) { s.draws = 256; });
  for (const QStringList& maps : {QStringList{"fourier"}, {"fourier", "binning", "exact"}}) {
    result[maps.size() == 1 ? "fourier" : "all"] =
        QJsonObject{{"ℓ", medianRedraw(*window, maps, moveLength)},
                    {"D", medianRedraw(*window, maps, moveDraws)}};
    window->workspace().edit({}, [](Settings& s) { s.draws = 256; });
  }

  // The moves can outlast even a thorough search, so another starts as soon as one ends.
  Advisor& advisor = window->advisor();
  advisor.effort = Effort::Thorough;
  QTimer searches;
  int ticks = 0;
  int starts = 0;
  searches.callOnTimeout([&] {
    ++ticks;
    if (advisor.isSearching()) return;
    ++starts;
    advisor.findBestModel();
  });
  searches.start(10);
  result["searching"] = medianRedraw(*window, {"fourier", "binning", "exact"}, moveLength);
  result["searched_throughout"] = 50 * starts < ticks;
  searches.stop();
  advisor.stop();

  // The peer's work: the Gaussian kernel, Fourier features alone. Its map keeps its size.
  window->findChild<PlotView*>("fourier-map")->setFixedSize(size);
  window->workspace().edit({}, [](Settings& s) {
    s.kernel = kGaussian;
    s.methods = {&methodOf(kFourier)};
  });
  result["alone"] = QJsonObject{{"ℓ", medianRedraw(*window, {"fourier"}, moveLength)},
                                {"D", medianRedraw(*window, {"fourier"}, moveDraws)}};
  return result;
}

QJsonObject animation(const QStringList& descent) {
  const std::unique_ptr<MainWindow> window = openWindow({});
  if (!descent.isEmpty()) setDescending(window->workspace(), true);
  window->workspace().edit({}, [&](Settings& settings) {
    settings.fitting.trainsFeatures = descent.contains("learning");
  });
  runUntil([&] { return window->trainer().state() == Trainer::State::UpToDate; });
  // A frame counts once the last of the maps that change has been drawn with a new title.
  const auto* map =
      window->findChild<PlotView*>(descent.contains("learning") ? "frozen-maps" : "binning-map");
  std::string title = map->figure().title;
  std::vector<double> times;
  const Stopwatch stopwatch;
  const auto counting = QObject::connect(map, &PlotView::drawn, [&] {
    if (std::exchange(title, map->figure().title) != map->figure().title)
      times.push_back(stopwatch.seconds());
  });
  window->animator().play();
  runUntil([&] { return !window->animator().playing() && !map->isStale(); });
  QObject::disconnect(counting);
  return {{"frames", qint64{std::ssize(times)}},
          {"mean", static_cast<double>(times.size()) / times.back()},
          {"last", 10 / (times.back() - times.at(times.size() - 11))}};
}

QJsonObject firstBars(const QStringList& dataFile) {
  const std::unique_ptr<MainWindow> window = openWindow(dataFile.at(0));
  waitForData(*window);
  window->workspace().edit({}, [](Settings& settings) { settings.draws = Settings().draws; });
  const Stopwatch stopwatch;
  window->workspace().showPage(pageOf("inputs"));
  runUntil([&] { return !window->findChild<PlotView*>("importance")->figure().bars.empty(); });
  return {{"seconds", stopwatch.seconds()}};
}

QJsonObject heatMap(const QStringList& /*none*/) {
  std::unique_ptr<MainWindow> window = openWindow({});
  runUntil([&] { return window->trainer().state() == Trainer::State::UpToDate; });
  runFor(0.2);
  const StallMeter stalls;
  const Stopwatch stopwatch;
  window->workspace().showPage(pageOf("sweep"));
  runUntil([&] { return window->findChild<PlotView*>("compare") != nullptr; });
  const Figure& figure = window->findChild<PlotView*>("compare")->figure();
  runUntil([&] { return !figure.heat.empty() && !std::isnan(figure.heat[0].values[0]); });
  QApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
  const double first = stopwatch.seconds();
  runUntil([&] { return !window->sweeper().runner().busy(); });
  return {{"first", first}, {"all", stopwatch.seconds()}, {"stall", stalls.longest()}};
}

QJsonObject sideBySide(const QStringList& /*none*/) {
  const std::unique_ptr<MainWindow> window = openWindow({});
  const auto rest = [&] {
    runUntil([&] { return window->trainer().state() == Trainer::State::UpToDate; });
    runFor(0.1);
  };
  rest();
  const double redraw =
      medianRedraw(*window, {"fourier", "binning", "exact"},
                   [](Settings& s, int step) { s.lengthScale = 2 + 0.01 * step; });
  std::vector<double> times;
  for (int click = 0; click < 11; ++click) {
    window->workspace().showPage(firstPage());
    window->workspace().edit({}, [&](Settings& s) { s.lengthScale = 2 + 0.02 * click; });
    rest();
    const Stopwatch stopwatch;
    window->findChild<QAbstractButton*>("compare-length-scale")->click();
    const auto* fits = window->findChild<PlotView*>("value-fits");
    runUntil([&] { return !fits->isStale() && fits->figure().heat.size() == 15; });
    QApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    times.push_back(stopwatch.seconds());
    rest();
  }
  const double first = times[0];
  std::sort(times.begin(), times.end());
  return {{"redraw", redraw}, {"first", first}, {"click", times[times.size() / 2]}};
}

QJsonObject wideWindow(const QStringList& dataFile) {
  std::unique_ptr<MainWindow> window = openWindow({});
  waitForData(*window);
  runFor(0.2);
  const StallMeter stalls;
  const Stopwatch stopwatch;
  window->loader().open(dataFile.at(0));
  runUntil([&] { return !window->loader().runner().busy(); });
  const double read = stopwatch.seconds();
  const auto* map = window->findChild<PlotView*>("fourier-map");
  runUntil([&] { return !map->isStale() && map->figure().x.label.starts_with("PC"); });
  const double picture = stopwatch.seconds();
  QJsonObject times = cancelAndQuit(std::move(window), stalls,
                                    {0.05, 0.15, 0.3, 0.4, 0.6, 0.9, 1.3, 1.7, 2.5, 3.5});
  times["read"] = read;
  times["picture"] = picture;
  return times;
}

QJsonObject responsiveness(const QStringList& largeDataFile) {
  const auto only = [](const Method& method, Index draws) {
    return [&method, draws](Settings& s) {
      s.methods = {&method};
      s.draws = draws;
    };
  };
  const QString& file = largeDataFile.at(0);
  return {
      {"dragging ℓ from 100 to 0.01", dragLengthScale()},
      {"a million points", interrupt({}, [](Settings& s) { s.generated.points = 1'000'000; })},
      {"D = 100,000", interrupt({}, [](Settings& s) { s.draws = 100'000; })},
      {"Forest Cover, Fourier, D = 5,000", interrupt(file, only(methodOf(kFourier), 5000))},
      {"Forest Cover, binning, D = 256", interrupt(file, only(methodOf(kBinning), 256))},
      {"Forest Cover, exact", interrupt(file, only(exactMethod(), 1))},
      {"Forest Cover, SVM",
       interrupt(file, [](Settings& s) { s.methods = {&methodOf(kSvm)}, s.kernel = kGaussian; })},
      {"Forest Cover, CVM", interrupt(file, only(methodOf(kCvm), 1))}};
}

}  // namespace bochner::bench
