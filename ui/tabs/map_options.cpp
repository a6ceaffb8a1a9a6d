#include "ui/tabs/map_options.h"

#include <QBoxLayout>
#include <QSizePolicy>

#include "core/analyses/decision_maps.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

MapOptions::MapOptions(Workspace& workspace, const Drawing& drawing)
    : workspace_(workspace),
      drawing_(drawing),
      across_(compactCombo("slice-across",
                           tr("The maps show a plane through the model: that of the first two "
                              "principal components, the one that best parts the classes, or that "
                              "of two columns with the rest at their medians."))),
      up_(compactCombo("slice-up", tr("The column on the vertical axis."))),
      exactBoundary_(
          toggle(tr("exact boundary"),
                 tr("Dash the boundary of exact ridge, or else of its rival, over each map."),
                 &MapStyle::exactBoundary)),
      difference_(toggle(tr("difference"), tr("Show each method's score less exact ridge's."),
                         &MapStyle::difference)),
      testPoints_(toggle(tr("test points"), tr("Also show the held-out rows, with a rim."),
                         &MapStyle::testPoints)) {
  auto* parts = new QHBoxLayout(this);
  for (QHBoxLayout* strip : {row({across_, up_}), row({exactBoundary_, difference_, testPoints_,
                                                       uncertainty_, samples_, draw_})}) {
    strip->setStretch(0, 0);
    strip->setSpacing(9);
    parts->addLayout(strip);
    parts->setAlignment(strip, Qt::AlignLeft);
  }
  parts->setStretch(1, 1);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  uncertainty_->setToolTip(
      tr("Show how far a new observation, with its noise, may lie from each ridge fit, read as a "
         "Gaussian process."));
  samples_->setToolTip(
      tr("Show functions that each ridge fit, read as a Gaussian process, still finds likely."));
  for (const auto& [box, option] :
       {std::pair(uncertainty_, &MapSettings::uncertainty), {samples_, &MapSettings::samples}}) {
    box->setObjectName(box->text());
    connect(box, &QCheckBox::clicked, this, [this, member = option](bool on) {
      MapSettings maps = workspace_.maps();
      maps.*member = on;
      workspace_.setMaps(maps);
    });
  }
  draw_->setObjectName(draw_->text());
  connect(draw_, &QCheckBox::clicked, this, [this](bool on) {
    workspace_.changeAppearance([on](Appearance& appearance) { appearance.pen.inHand = on; });
  });
  layout()->setContentsMargins(10, 3, 6, 0);
  layout()->setSpacing(9);
  for (QComboBox* combo : {across_, up_}) {
    combo->setMinimumContentsLength(16);
    connect(combo, &QComboBox::activated, this, &MapOptions::chooseSlice);
  }
  for (const auto signal : {&Workspace::resultChanged, &Workspace::mapsChanged,
                            &Workspace::documentChanged, &Workspace::appearanceChanged}) {
    connect(&workspace, signal, this, &MapOptions::refresh);
  }
  refresh();
}

QCheckBox* MapOptions::toggle(const QString& text, const QString& help, bool MapStyle::*option) {
  auto* box = new QCheckBox(text);
  box->setObjectName(text);
  box->setToolTip(help);
  connect(box, &QCheckBox::clicked, this, [this, option](bool on) {
    workspace_.changeAppearance([&](Appearance& appearance) { appearance.maps.*option = on; });
  });
  return box;
}

void MapOptions::chooseSlice() {
  const int across = across_->currentIndex() - (across_->count() - up_->count());
  int up = std::max(up_->currentIndex(), 0);
  if (up == across) up = (up + 1) % up_->count();
  workspace_.showWhole(across >= 0 ? Slice(InputPair{firstInputs_.at(across), firstInputs_.at(up)})
                       : across_->currentIndex() == 0 ? Slice::Kind::Components
                                                      : Slice::Kind::Classes);
  refresh();
}

void MapOptions::refresh() {
  const MapStyle& style = workspace_.appearance().maps;
  exactBoundary_->setChecked(style.exactBoundary);
  difference_->setChecked(style.difference);
  testPoints_->setChecked(style.testPoints);
  const std::vector<const Method*>& methods = workspace_.settings().methods;
  for (QCheckBox* box : {exactBoundary_, difference_})
    box->setEnabled(!methods.back()->drawsFeatures());

  const QString obstacle = drawing_.obstacle();
  draw_->setEnabled(obstacle.isEmpty());
  draw_->setChecked(drawing_.active());
  draw_->setToolTip(obstacle.isEmpty() ? tr("Add, move and erase points on the maps.") : obstacle);

  const auto schema = workspace_.result() ? workspace_.result()->data->schema : nullptr;
  uncertainty_->setChecked(workspace_.maps().uncertainty);
  samples_->setChecked(workspace_.maps().samples);
  for (QCheckBox* box : {uncertainty_, samples_})
    box->setVisible(schema && schema->outcome.task == Task::Regression);
  constexpr std::size_t kMostColumnsListed = 1000;
  QStringList columns;
  firstInputs_.clear();
  for (std::size_t j = 0;
       schema && j < std::min(schema->encoder.sources().size(), kMostColumnsListed); ++j) {
    columns << toQt(onOneLine(schema->encoder.sources()[j].name));
    firstInputs_.push_back(schema->encoder.sources()[j].inputs.begin);
  }
  const auto columnOf = [this](Index input) {
    return std::upper_bound(firstInputs_.begin(), firstInputs_.end(), input) -
           firstInputs_.begin() - 1;
  };
  Slice slice = workspace_.maps().slice;
  if (const auto maps = workspace_.resultAs<DecisionMaps>();
      maps && slice.kind == Slice::Kind::Automatic)
    slice = maps->scene->slice;
  const bool alongColumns = slice.kind == Slice::Kind::Inputs;
  QStringList planes{tr("Principal components")};
  if (schema && schema->outcome.task == Task::Classification) planes << tr("Class projection");
  setEntries(across_, planes + columns,
             alongColumns                         ? planes.size() + columnOf(slice.inputs.across)
             : slice.kind == Slice::Kind::Classes ? planes.size() - 1
                                                  : 0);
  setEntries(up_, columns, alongColumns ? columnOf(slice.inputs.up) : 1);
  const bool sliced = columns.size() > 1 && schema->encoder.inputs().size() > 2;
  across_->setVisible(sliced);
  up_->setVisible(sliced && alongColumns);
  wrap();
}

/// Beside a lesson, there may be no room for everything on one line.
void MapOptions::wrap() {
  auto& parts = static_cast<QBoxLayout&>(*layout());
  const bool narrow =
      width() < parts.itemAt(0)->sizeHint().width() + parts.itemAt(1)->sizeHint().width() + 25;
  const auto direction = narrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight;
  if (direction == parts.direction()) return;
  parts.setDirection(direction);
  parts.setSpacing(narrow ? 2 : 9);
}

}  // namespace bochner
