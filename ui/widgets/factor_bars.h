#pragma once

#include <QWidget>

namespace bochner {

/// A named bar for each factor, on a log scale from 0.001 to 10, whose left end is 0. Drag a bar,
/// or use the arrow keys. The last factor that is not 0 cannot be made so.
class FactorBars : public QWidget {
  Q_OBJECT

 public:
  FactorBars();

  const std::vector<double>& factors() const { return factors_; }
  void setFactors(const QStringList& names, const std::vector<double>& factors);
  int barHeight() const { return fontMetrics().height() + 4; }

 signals:
  void edited(const std::vector<double>& factors);
  void dragStarted();
  void dragEnded();
  /// The keys have moved on to this bar.
  void reached(QRect bar);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QRect trackOf(int bar) const;
  int barAt(int y) const;
  void moveCurrentTo(double share);

  QStringList names_;
  std::vector<double> factors_;
  int current_ = 0;
  bool dragging_ = false;
};

}  // namespace bochner
