#include "ui/sidebar/input_scales.h"

#include <QCheckBox>
#include <QPushButton>
#include <QScrollArea>

#include "core/base/text.h"
#include "core/data/dataset.h"
#include "core/settings/fields.h"
#include "ui/state/workspace.h"
#include "ui/widgets/factor_bars.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// There are none until the data has been prepared.
QStringList inputColumns(const Workspace& workspace) {
  QStringList names;
  const DataSource& source = workspace.document().source;
  if (source.dataset()) {
    for (const Column& column : source.dataset()->inputs) names << toQt(onOneLine(column.name));
  } else if (workspace.result()) {
    for (const Encoder::Source& column : workspace.result()->data->schema->encoder.sources())
      names << toQt(column.name);
  }
  return names;
}

/// Absent while they are being learned.
std::optional<std::vector<double>> presentFactors(const Workspace& workspace) {
  const InputScales& asked = workspace.settings().data.inputScales;
  if (!asked.toBeLearned) return asked.factors;
  if (!workspace.resultIsCurrent()) return std::nullopt;
  return workspace.result()->settings.data.inputScales.factors;
}

void setScales(Workspace& workspace, const InputScales& scales) {
  workspace.edit(toQt(fields::kInputScales.label),
                 [&](Settings& settings) { settings.data.inputScales = scales; });
}

}  // namespace

void addInputScaleBars(Section& section, Workspace& workspace) {
  constexpr int kMostBarsInSight = 6;
  auto* bars = new FactorBars;
  bars->setObjectName("scale-bars");
  auto* area = section.add(new QScrollArea);
  area->setWidget(bars);
  area->setWidgetResizable(true);
  area->setFocusPolicy(Qt::NoFocus);
  area->setFrameShape(QFrame::NoFrame);

  QObject::connect(bars, &FactorBars::dragStarted, &workspace, &Workspace::beginGesture);
  QObject::connect(bars, &FactorBars::dragEnded, &workspace, &Workspace::endGesture);
  QObject::connect(
      bars, &FactorBars::edited, bars,
      [&workspace](const std::vector<double>& factors) { setScales(workspace, {factors}); });
  QObject::connect(bars, &FactorBars::reached, area, [area](QRect bar) {
    area->ensureVisible(0, bar.center().y(), 0, bar.height());
  });
  section.follow([=, &workspace] {
    const InputScales& asked = workspace.settings().data.inputScales;
    const std::optional<std::vector<double>> known = presentFactors(workspace);
    const QStringList names = asked.areEqual() ? QStringList() : inputColumns(workspace);
    std::vector<double> factors = known.value_or(bars->factors());
    factors.resize(names.size(), 1);
    bars->setFactors(names, factors);
    bars->setEnabled(known.has_value());
    area->setVisible(!asked.areEqual() && workspace.settings().data.scaling != &kLearnedScaling);
    area->setFixedHeight(bars->barHeight() *
                         std::min(static_cast<int>(names.size()), kMostBarsInSight));
  });
}

void addInputScalesSwitch(Section& section, Workspace& workspace) {
  auto* box = new QCheckBox(QObject::tr("A scale per input"));
  box->setObjectName("input-scales");
  box->setToolTip(
      toolTipText(QObject::tr("Let some columns count for more than others. A column's own length "
                              "scale is ℓ over its factor.")));
  QToolButton* learn =
      linkButton("learn-scales", QObject::tr("Learn"),
                 QObject::tr("Find the factors from the training rows, by the evidence."));
  section.addRow({box, learn});
  QObject::connect(box, &QCheckBox::clicked, box, [&workspace](bool on) {
    setScales(workspace, {std::vector<double>(on ? inputColumns(workspace).size() : 0, 1.0)});
  });
  QObject::connect(learn, &QToolButton::clicked, learn,
                   [&workspace] { setScales(workspace, {.toBeLearned = true}); });
  section.follow([box, learn, &workspace] {
    const InputScales& asked = workspace.settings().data.inputScales;
    // A learned scaling has its own factors.
    const bool several = (workspace.subject().inputs > 1 || !asked.areEqual()) &&
                         workspace.settings().data.scaling != &kLearnedScaling;
    box->setChecked(!asked.areEqual());
    box->setVisible(several);
    learn->setVisible(several && workspace.subject().hasTarget && !asked.toBeLearned);
  });
}

}  // namespace bochner
