#pragma once

#include <QCheckBox>
#include <QComboBox>

namespace bochner {

class Workspace;

/// Chooses among the metrics that apply to the data.
QComboBox* metricChoice(Workspace& workspace, const QString& objectName);

/// Turns probabilities on, or turns off all that needs them.
QCheckBox* probabilitiesSwitch(Workspace& workspace, const QString& objectName);

}  // namespace bochner
