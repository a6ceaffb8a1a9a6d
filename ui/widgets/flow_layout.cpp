#include "ui/widgets/flow_layout.h"

#include <QWidget>

namespace bochner {

FlowLayout::FlowLayout(QWidget* parent, int gap) : QLayout(parent), gap_(gap) {
  setContentsMargins(10, 3, 6, 0);
}

FlowLayout::~FlowLayout() {
  qDeleteAll(items_);
}

QSize FlowLayout::sizeHint() const {
  int width = contentsMargins().left() + contentsMargins().right();
  for (const QLayoutItem* item : items_)
    width += item->isEmpty() ? 0 : item->sizeHint().width() + gap_;
  return {width, heightForWidth(width)};
}

void FlowLayout::setGeometry(const QRect& rect) {
  QLayout::setGeometry(rect);
  arrange(rect, true);
}

int FlowLayout::arrange(const QRect& rect, bool moves) const {
  const QRect room = rect.marginsRemoved(contentsMargins());
  std::vector<std::pair<QLayoutItem*, QRect>> line;
  int top = rect.top();
  const auto endLine = [&] {
    int height = 0;
    for (const auto& [item, place] : line) height = std::max(height, place.height());
    top += line.empty() ? 0 : contentsMargins().top();
    for (const auto& [item, place] : std::exchange(line, {})) {
      if (moves) item->setGeometry(place.translated(0, top + (height - place.height()) / 2));
    }
    top += height;
  };
  for (QLayoutItem* item : items_) {
    QSize size = item->sizeHint().boundedTo({room.width(), INT_MAX});
    if (item->isEmpty() || size.isEmpty()) continue;
    // A sentence takes a line to itself.
    if (item->hasHeightForWidth() && item->widget()->layout() == nullptr)
      size.setWidth(room.width());
    if (item->hasHeightForWidth()) size.setHeight(item->heightForWidth(size.width()));
    if (!line.empty() && line.back().second.right() + gap_ + size.width() > room.right()) endLine();
    line.emplace_back(
        item, QRect({line.empty() ? room.left() : line.back().second.right() + gap_, 0}, size));
  }
  endLine();
  return top - rect.top();
}

}  // namespace bochner
