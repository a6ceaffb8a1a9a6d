#include "ui/plot/sheet_view.h"

#include "core/features/family_table.h"

namespace bochner {

SheetView::SheetView(const QString& name, PlotSet& plots) : plots_(plots) {
  auto* stack = new QVBoxLayout(this);
  stack->setContentsMargins({});
  stack->setSpacing(2);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    stack->addWidget(rows_[i] = new QWidget, 1);
    rows_[i]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* across = new QHBoxLayout(rows_[i]);
    across->setContentsMargins({});
    across->setSpacing(2);
    for (std::size_t j = 0; j <= kFamilies.size(); ++j) {
      PlotView* view = views_[i].emplace_back(
          plots.add(QString("%1-%2-%3").arg(name).arg(i + 1).arg(j + 1), [this, i, j] {
            return i < sheet_.size() && j < sheet_[i].size() ? std::optional(sheet_[i][j])
                                                             : std::nullopt;
          }));
      view->setMinimumWidth(1);
      across->addWidget(view, 1);
      view->hide();
    }
  }
}

void SheetView::setSheet(Sheet sheet) {
  sheet_ = std::move(sheet);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const std::size_t count = i < sheet_.size() ? sheet_[i].size() : 0;
    rows_[i]->setVisible(count > 0);
    for (std::size_t j = 0; j < views_[i].size(); ++j) views_[i][j]->setVisible(j < count);
  }
  keepShape();
  plots_.refresh();
}

/// A lone row of maps would be stretched to the whole height.
void SheetView::keepShape() {
  const int enough = sheet_.size() == 1 && !sheet_[0].empty()
                         ? 80 + width() / static_cast<int>(sheet_[0].size())
                         : height();
  setContentsMargins(0, 0, 0, std::max(0, height() - enough));
}

}  // namespace bochner
