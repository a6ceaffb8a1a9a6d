#include <QApplication>
#include <QDir>
#include <QTimer>

#include "core/base/errors.h"
#include "core/base/stopwatch.h"
#include "core/data/generators.h"
#include "core/io/tables/bundled_data.h"
#include "core/kernels/kernel_table.h"
#include "core/views/pages.h"
#include "tests/bench/measurements.h"
#include "ui/shell/main_window.h"

namespace bochner::bench {
namespace {

/// Waits until the window has been at rest for long enough to have painted everything.
void waitUntilStill(MainWindow& window) {
  QTimer wake;
  wake.start(10);
  for (Stopwatch still; still.seconds() < 0.7;) {
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    if (window.loader().runner().busy() || window.trainer().state() != Trainer::State::UpToDate)
      still = {};
  }
}

}  // namespace

QJsonObject pictures(const QStringList& folder) {
  QApplication::setFont({"DejaVu Sans", 10});
  MainWindow window;
  window.resize(1280, 760);
  window.show();
  const auto take = [&](const char* page, const QString& name) {
    window.workspace().showPage(pageOf(page));
    waitUntilStill(window);
    if (!window.grab().save(QDir(folder.value(0)).filePath(name)))
      throw Error("Cannot write " + name.toStdString());
  };
  take("overview", "window.png");
  take("values", "values.png");
  take("kernel", "kernel.png");
  window.workspace().setSource({findGenerator("circles")});
  window.workspace().edit({}, [](Settings& settings) {
    settings.kernel = kRelu;
    settings.suitMethodsToKernel();
    settings.draws = 6;
    settings.lambda = 0;
    settings.fitting = {.steps = 1000, .trainsFeatures = true};
  });
  take("descent", "descent.png");
  window.workspace().reset(Document::opening(), {});
  window.loader().open(
      std::ranges::find(bundledData(), "breast-cancer", &BundledData::id)->import());
  take("inputs", "table.png");
  return {};
}

}  // namespace bochner::bench
