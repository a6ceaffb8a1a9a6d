#pragma once

#include <QLayout>

namespace bochner {

/// Lays widgets out in a line, and goes on to the next line when that is full. A widget that is
/// hidden or empty takes no room.
class FlowLayout : public QLayout {
 public:
  explicit FlowLayout(QWidget* parent, int gap);
  ~FlowLayout() override;

  void addItem(QLayoutItem* item) override { items_ << item; }
  int count() const override { return static_cast<int>(items_.size()); }
  QLayoutItem* itemAt(int index) const override { return items_.value(index); }
  QLayoutItem* takeAt(int index) override {
    return index < count() ? items_.takeAt(index) : nullptr;
  }
  bool hasHeightForWidth() const override { return true; }
  int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false); }
  /// The size with everything on one line.
  QSize sizeHint() const override;
  Qt::Orientations expandingDirections() const override { return {}; }
  void setGeometry(const QRect& rect) override;

 private:
  /// Returns the height that the lines take.
  int arrange(const QRect& rect, bool moves) const;

  QList<QLayoutItem*> items_;
  int gap_;
};

}  // namespace bochner
