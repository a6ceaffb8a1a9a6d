#pragma once

#include <QImage>
#include <QProgressDialog>
#include <vector>

#include "ui/state/animator.h"
#include "ui/state/job_runner.h"

namespace bochner {

class Workspace;

/// Writes an animation, by default that of D, as a GIF: the page in sight, or else the decision
/// maps. It closes when done.
class AnimationExport : public QProgressDialog {
  Q_OBJECT

 public:
  AnimationExport(Workspace& workspace, const QString& path, QWidget* parent,
                  const std::optional<Animation>& given = {});

 private:
  void encode();

  Workspace& workspace_;
  QString path_;
  Animation animation_;
  std::vector<QImage> frames_;
  double height_ = 0;  ///< In inches. The first frame sets it for them all.
  JobRunner runner_{JobRunner::Priority::Background};
};

}  // namespace bochner
