#pragma once

#include <QBoxLayout>
#include <QPushButton>

#include "ui/state/animator.h"
#include "ui/state/workspace.h"

namespace bochner {

inline std::vector<std::string> mainControls() {
  return {"kernel", "length-scale", "features", "lambda"};
}

/// A line for each feature map, with the columns that its draws have made.
QWidget* featureCounts(const Workspace& workspace);

/// Controls for a few settings by their keys, each `kernel` or a number's, for where the panel is
/// out of sight.
QWidget* quickControls(Workspace& workspace, const std::vector<std::string>& keys,
                       QBoxLayout::Direction direction);

/// Plays or pauses the animator, and says which it would do.
QPushButton* playButton(Workspace& workspace, Animator& animator, const QString& name);

/// Turns gradient descent on, and shows its page; or turns it off.
void setDescending(Workspace& workspace, bool on);

}  // namespace bochner
