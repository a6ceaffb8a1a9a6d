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

bool showsScales(const Workspace& workspace) {
  const std::shared_ptr<const Dataset> table = workspace.document().source.dataset();
  return (table && table->inputs.size() > 1) || !workspace.settings().data.inputScales.areEqual();
}

/// Absent while they are being learned.
std::optional<std::vector<double>> presentFactors(const Workspace& workspace) {
  const InputScales& asked = workspace.settings().data.inputScales;
  if (!asked.toBeLearned) return asked.factors;
  if (!workspace.result() || workspace.answered().document != workspace.document())
    return std::nullopt;
  return workspace.result()->settings.data.inputScales.factors;
}

void setScales(Workspace& workspace, const InputScales& scales) {
  workspace.edit(toQt(fields::kInputScales.label),
                 [&](Settings& settings) { settings.data.inputScales = scales; });
}

QCheckBox* scalesSwitch(Section& section, Workspace& workspace, const char* name) {
  auto* box = new QCheckBox(QObject::tr("A scale per input"));
  box->setObjectName(name);
  box->setToolTip(
      toolTipText(QObject::tr("Let some columns count for more than others. A column's own length "
                              "scale is ℓ over its factor.")));
  QObject::connect(box, &QCheckBox::clicked, box, [&workspace](bool on) {
    setScales(workspace, {std::vector<double>(on ? inputColumns(workspace).size() : 0, 1.0)});
  });
  section.follow(
      [box, &workspace] { box->setChecked(!workspace.settings().data.inputScales.areEqual()); });
  return box;
}

}  // namespace

void addInputScales(Section& section, Workspace& workspace) {
  constexpr int kMostBarsInSight = 6;
  QCheckBox* box = scalesSwitch(section, workspace, "input-scales");
  auto* learn = new QPushButton(QObject::tr("Learn"));
  learn->setObjectName("learn-scales");
  learn->setToolTip(QObject::tr("Find the factors from the training rows, by the evidence."));
  learn->setFixedWidth(learn->fontMetrics().horizontalAdvance(learn->text()) + 16);
  section.addRow({box, learn});
  auto* bars = new FactorBars;
  bars->setObjectName("scale-bars");
  auto* area = section.add(new QScrollArea);
  area->setWidget(bars);
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);

  QObject::connect(learn, &QPushButton::clicked, learn,
                   [&workspace] { setScales(workspace, {.toBeLearned = true}); });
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
    box->setVisible(showsScales(workspace));
    learn->setVisible(showsScales(workspace));
    learn->setEnabled(!asked.toBeLearned &&
                      usualRowUse(workspace.document().source) == RowUse::Labelled);
    area->setVisible(!asked.areEqual());
    area->setFixedHeight(bars->barHeight() *
                         std::min(static_cast<int>(names.size()), kMostBarsInSight));
  });
}

void addInputScalesSwitch(Section& section, Workspace& workspace) {
  QCheckBox* box = section.add(scalesSwitch(section, workspace, "more-input-scales"));
  section.follow([box, &workspace] {
    box->setVisible(!workspace.document().source.dataset() && inputColumns(workspace).size() > 1);
  });
}

}  // namespace bochner
