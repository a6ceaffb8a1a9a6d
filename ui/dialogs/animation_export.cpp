#include "ui/dialogs/animation_export.h"

#include <QProgressBar>
#include <QSemaphore>

#include "core/base/errors.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "core/views/figure_catalogue.h"
#include "ui/plot/gif.h"
#include "ui/plot/page.h"
#include "ui/state/animator.h"
#include "ui/state/workspace.h"

namespace bochner {
namespace {

/// Every third frame of the window's, once they are close together.
Animation risingDraws(Index last) {
  SweepAxis::Numbers frames{&fields::kDraws};
  for (Index draws = 1; draws < last;) {
    frames.values.emplace_back(draws);
    for (int skip = draws < 16 ? 1 : 3; skip > 0; --skip) draws = Animator::drawsAfter(draws);
  }
  frames.values.emplace_back(last);
  return {SweepAxis{frames}};
}

NamedSheet frameOf(const PlotList& plots, const WorkspaceContents& contents, Stages& stages,
                   const Execution& execution) {
  NamedSheet frame =
      FigureCatalogue(contents, {.timeLimits = true}, stages, execution).sheetOf(plots);
  if (frame.sheet.empty())
    throw Error("There is nothing to animate: no method can be trained with these settings.");
  return frame;
}

}  // namespace

AnimationExport::AnimationExport(Workspace& workspace, const QString& path, QWidget* parent,
                                 const std::optional<Animation>& given)
    : QProgressDialog(tr("Drawing the frames…"), tr("Cancel"), 0, 100, parent),
      workspace_(workspace),
      path_(path),
      animation_(given.value_or(risingDraws(Animator::lastDraws(workspace.settings().draws)))) {
  setWindowTitle(tr("Export the animation"));
  connect(this, &QProgressDialog::canceled, this, &QWidget::close);
  connect(&runner_, &JobRunner::failed, this, [this](const QString& message) {
    workspace_.setProblem(message);
    close();
  });

  workspace.jobs().add(runner_, tr("Exporting"));
  PlotList plots = workspace.plots();
  std::erase_if(plots, std::not_fn(canBeAnimated));
  if (plots.empty()) plots = {firstPage().plots[0]};
  runner_.submit([this, plots, contents = WorkspaceContents{workspace.document(), workspace.view()},
                  path, all = animation_.frames](const JobRunner::Channel& channel) mutable {
    requireWritable(toPath(path));

    Stages stages;
    // Frames are painted by the GUI thread, which must not fall behind.
    const auto painted = std::make_shared<QSemaphore>(1);
    for (Index position = 0; position < all.size(); ++position) {
      all.apply(contents.document.settings, position);
      if (all.varies(fields::kDraws)) contents.view.kernel.draw = contents.document.settings.draws;
      const NamedSheet frame = frameOf(plots, contents, stages, channel.execution().quiet());
      while (!painted->tryAcquire(1, 20)) channel.execution().checkStop();
      channel.post([this, frame, painted, dark = contents.view.appearance.dark,
                    count = all.numbers().size()] {
        if (frames_.empty()) height_ = 0.4 + 3.8 * static_cast<double>(frame.sheet.size());
        frames_.push_back(pageImage(frame, {12, height_, animation_.width / 12.0, 12, dark, true}));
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
  runner_.submit([this, frames = frames_, path = path_,
                  pace = animation_.secondsPerFrame](const JobRunner::Channel& channel) {
    saveAtomically(toPath(path), gifOf(frames, pace, channel.execution()));
    channel.post([this] {
      emit workspace_.announced(tr("Saved %1").arg(path_));
      close();
    });
  });
}

}  // namespace bochner
