#include "ui/dialogs/animation_export.h"

#include <QProgressBar>
#include <QSemaphore>

#include "core/base/errors.h"
#include "core/figures/captions.h"
#include "core/views/figure_catalogue.h"
#include "core/figures/kernel_pages.h"
#include "core/figures/overview.h"
#include "core/figures/unlabelled.h"
#include "core/io/files/atomic_file.h"
#include "ui/plot/gif.h"
#include "ui/plot/page.h"
#include "ui/state/animator.h"
#include "ui/state/workspace.h"

namespace bochner {
namespace {

/// Every third frame of the window's, once they are close together.
std::vector<Index> frameDraws(Index last) {
  std::vector<Index> all;
  for (Index draws = 1; draws < last;) {
    all.push_back(draws);
    for (int skip = draws < 16 ? 1 : 3; skip > 0; --skip) draws = Animator::drawsAfter(draws);
  }
  all.push_back(last);
  return all;
}

NamedSheet frameOf(const RunResult& run, MapStyle style) {
  Sheet sheet = run.anatomy ? kernelPage(run) : unlabelledSheet(run);
  if (run.hasOrdinaryFits()) {
    sheet.emplace_back();
    for (const MethodResult& result : run.methods) {
      if (result.surface) sheet[0].push_back(decisionMap(run, result, style).value());
    }
  }
  if (sheet.at(0).empty())
    throw Error("There is nothing to animate: no method can be trained with these settings.");
  return {"animation", sheet, describeSettings(run)};
}

}  // namespace

AnimationExport::AnimationExport(Workspace& workspace, const QString& path, QWidget* parent)
    : QProgressDialog(tr("Drawing the frames…"), tr("Cancel"), 0, 100, parent),
      workspace_(workspace),
      path_(path) {
  setWindowTitle(tr("Export the animation"));
  connect(this, &QProgressDialog::canceled, this, &QWidget::close);
  connect(&runner_, &JobRunner::failed, this, [this](const QString& message) {
    workspace_.setProblem(message);
    close();
  });

  View view = workspace.view();
  if (view.tab == Tab::Compare || view.tab == Tab::Scale) view.tab = Tab::Overview;
  Request request = requestFor(workspace.document(), view);
  if (view.tab == Tab::Overview) request.goal = Request::Goal::EachFit;
  runner_.submit([this, request,
                  look = view.appearance](const JobRunner::Channel& channel) mutable {
    const std::vector<Index> all = frameDraws(Animator::lastDraws(request.settings.draws));
    Engine engine;
    // Frames are painted by the GUI thread, which must not fall behind.
    const auto painted = std::make_shared<QSemaphore>(1);
    for (const Index draws : all) {
      request.settings.draws = draws;
      request.kernelView.draw = draws;
      const NamedSheet frame = frameOf(engine.run(request, channel.execution().quiet()), look.maps);
      while (!painted->tryAcquire(1, 20)) channel.execution().checkStop();
      channel.post([this, frame, painted, dark = look.dark, count = all.size()] {
        frames_.push_back(pageImage(
            frame, {12, 0.4 + 3.8 * static_cast<double>(frame.sheet.size()), 90, 12, dark, true}));
        painted->release();
        const auto done = static_cast<int>(90 * frames_.size() / count);
        if (frames_.size() == count) encode();
        findChild<QProgressBar*>()->setValue(
            done);  // setValue() would run the event loop from here.
      });
    }
  });
}

void AnimationExport::encode() {
  runner_.submit([this, frames = frames_, path = path_](const JobRunner::Channel& channel) {
    saveAtomically(path.toStdString(), gifOf(frames, 0.15, channel.execution()));
    channel.post([this] {
      emit workspace_.announced(tr("Saved %1").arg(path_));
      close();
    });
  });
}

}  // namespace bochner
