#include "ui/pages/drawing_bar.h"

#include <QRadioButton>

#include "core/io/files/qt_text.h"
#include "ui/plot/marks.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

QIcon markerIcon(int label, const Theme& theme) {
  QPixmap pixmap(32, 32);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  drawMarkers(painter, {{}, {Ink::Role::Class, label}, 20}, {{16, 17}}, theme);
  painter.end();
  return pixmap;
}

}  // namespace

DrawingBar::DrawingBar(Workspace& workspace, Drawing& drawing)
    : workspace_(workspace),
      drawing_(drawing),
      classes_(compactCombo("pen-class", tr("The class of new points."))) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(12);
  const auto addTool = [&](Pen::Tool tool, const QString& name, const QString& help) {
    auto* button = new QRadioButton(name);
    button->setObjectName(name);
    button->setToolTip(help);
    tools_.addButton(button, static_cast<int>(tool));
    layout->addWidget(button);
  };
  addTool(Pen::Tool::Spray, tr("Spray"), tr("Hold the button to scatter points."));
  addTool(Pen::Tool::Point, tr("Point"), tr("Click to add one point."));
  addTool(Pen::Tool::Move, tr("Move"), tr("Drag a point."));
  addTool(Pen::Tool::Erase, tr("Erase"), tr("Rub points out."));
  auto* clear = new QPushButton(tr("Erase all"));
  for (QPushButton* button : {addClass_, clear}) button->setObjectName(button->text());
  layout->addWidget(classes_);
  layout->addWidget(addClass_);
  layout->addWidget(clear);
  QToolButton* done =
      linkButton("stop-drawing", tr("Done"), tr("Stop drawing. A drag then pans the maps again."));
  layout->addWidget(done);
  connect(done, &QToolButton::clicked, this, [this] {
    workspace_.changeAppearance([](Appearance& look) { look.pen.inHand = false; });
  });

  connect(&tools_, &QButtonGroup::idClicked, this, [this](int tool) {
    workspace_.changeAppearance(
        [tool](Appearance& a) { a.pen.tool = static_cast<Pen::Tool>(tool); });
  });
  connect(classes_, &QComboBox::activated, this, [this](int label) {
    workspace_.changeAppearance([label](Appearance& a) { a.pen.label = label; });
  });
  connect(addClass_, &QPushButton::clicked, &drawing, &Drawing::addClass);
  connect(clear, &QPushButton::clicked, &drawing, &Drawing::clear);
  for (const auto signal :
       {&Workspace::documentChanged, &Workspace::resultChanged, &Workspace::appearanceChanged}) {
    connect(&workspace, signal, this, &DrawingBar::refresh);
  }
  hide();
  QTimer::singleShot(0, this, &DrawingBar::refresh);  // By then it has a parent to be shown in.
}

void DrawingBar::refresh() {
  setVisible(drawing_.active());
  if (!drawing_.active()) return;
  const Pen& pen = workspace_.appearance().pen;
  tools_.button(static_cast<int>(pen.tool))->setChecked(true);
  const std::vector<std::string> names = drawing_.classes();
  while (classes_->count() > std::ssize(names)) classes_->removeItem(classes_->count() - 1);
  for (int label = 0; label < std::ssize(names); ++label) {
    if (label == classes_->count()) classes_->addItem(markerIcon(label, Theme::of(false)), {});
    classes_->setItemText(label, toQt(names[label]));
  }
  classes_->setCurrentIndex(pen.label < std::ssize(names) ? static_cast<int>(pen.label) : 0);
  classes_->setVisible(!names.empty());
  addClass_->setVisible(!names.empty());
}

}  // namespace bochner
