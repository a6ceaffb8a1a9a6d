#include "ui/tabs/map_panel.h"

#include <QGridLayout>
#include <QSizePolicy>
#include <QVBoxLayout>

#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

MapPanel::MapPanel(Workspace& workspace, const Method& method, QAction& train)
    : workspace_(workspace), method_(method), reason_(plainLabel()), train_(buttonFor(train)) {
  train_->setObjectName(toQt(method.id) + "-train");
  plot_->setObjectName(toQt(method.id) + "-map");
  reason_->setObjectName(toQt(method.id) + "-refusal");
  remedy_->setObjectName(toQt(method.id) + "-remedy");
  reason_->setWordWrap(true);
  reason_->setAlignment(Qt::AlignCenter);
  auto* layout = new QVBoxLayout(notice_);
  layout->setContentsMargins(12, 12, 12, 12);
  layout->setSpacing(10);
  QLabel* title = plainLabel(toQt(method.name));
  title->setProperty("role", "heading");
  layout->addWidget(title, 0, Qt::AlignCenter);
  layout->addWidget(reason_);
  layout->addWidget(remedy_, 0, Qt::AlignCenter);
  layout->addWidget(train_, 0, Qt::AlignCenter);
  notice_->setProperty("role", "card");
  notice_->hide();

  auto* layers = new QGridLayout(this);
  layers->setContentsMargins({});
  layers->addWidget(plot_, 0, 0, 3, 3);
  layers->addWidget(notice_, 1, 1);
  for (const int outer : {0, 2}) {
    layers->setRowStretch(outer, 1);
    layers->setColumnStretch(outer, 1);
  }
  layers->setColumnStretch(1, 14);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  connect(remedy_, &QPushButton::clicked, this, [this] {
    workspace_.edit(tr("Kernel"),
                    [this](Settings& settings) { settings.kernel = *suggestedKernel_; });
  });
  connect(plot_, &PlotView::navigated, this, &MapPanel::navigate);
  connect(plot_, &PlotView::homeRequested, this,
          [this] { workspace_.showWhole(workspace_.maps().slice); });
}

void MapPanel::resizeEvent(QResizeEvent* /*event*/) {
  keepShape();
}

/// A map with the whole row to itself would stretch its data out of shape. A curve has no shape.
void MapPanel::keepShape() {
  const auto shown = workspace_.resultAs<DecisionMaps>();
  const int side =
      shown && shown->scene->oneInput ? 0 : std::max(0, (width() - height() * 6 / 5) / 2);
  setContentsMargins(side, 0, side, 0);
}

void MapPanel::follow(const DecisionMaps* maps) {
  if (maps != nullptr) keepShape();
  if (maps != nullptr && maps->surfaces.contains(&method_)) mapped_ = maps->source;
  const Refusal* refusal = maps != nullptr ? maps->refusalOf(method_) : nullptr;
  plot_->setVisible(refusal == nullptr || (refusal->waiting && mapped_ == maps->source));
  notice_->setVisible(refusal != nullptr);
  if (refusal == nullptr) return;
  train_->setVisible(refusal->waiting.has_value());
  reason_->setText(toQt(refusal->message));
  suggestedKernel_ = refusal->suggestedKernel;
  remedy_->setVisible(suggestedKernel_ != nullptr);
  if (suggestedKernel_ != nullptr) remedy_->setText(tr("Use %1").arg(toQt(suggestedKernel_->name)));
}

void MapPanel::navigate(const bochner::Box& window) {
  const auto shown = workspace_.resultAs<DecisionMaps>();
  if (!shown) return;
  const Scene& scene = *shown->scene;
  const double zoom = scene.home.x.length() / window.x.length();
  MapSettings maps = workspace_.maps();
  if (zoom > 1e-3 && zoom < 1e6)
    maps.window = bochner::Box{window.x, scene.oneInput ? scene.home.y : window.y};
  workspace_.setMaps(maps);
}

}  // namespace bochner
