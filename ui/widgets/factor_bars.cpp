#include "ui/widgets/factor_bars.h"

#include <QHelpEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <cmath>

#include "core/base/geometry.h"
#include "core/base/text.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

constexpr Interval kFactorDecades{-3, 1};

double shareOfTrack(double factor) {
  return factor > 0 ? std::clamp(kFactorDecades.fractionOf(std::log10(factor)), 0.0, 1.0) : 0;
}

}  // namespace

FactorBars::FactorBars() {
  setFocusPolicy(Qt::StrongFocus);
  setAccessibleName(tr("Input scales"));
}

void FactorBars::setFactors(const QStringList& names, const std::vector<double>& factors) {
  names_ = names;
  factors_ = factors;
  current_ = barAt(current_ * barHeight());
  setMinimumHeight(
      static_cast<int>(std::min<qsizetype>(barHeight() * names.size(), QWIDGETSIZE_MAX)));
  update();
}

QRect FactorBars::trackOf(int bar) const {
  const int left = width() * 2 / 5;
  return {left, bar * barHeight() + 3, width() - left - fontMetrics().horizontalAdvance(" <0.001"),
          barHeight() - 6};
}

int FactorBars::barAt(int y) const {
  return std::max(0, std::min(y / barHeight(), static_cast<int>(names_.size()) - 1));
}

bool FactorBars::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip || names_.isEmpty()) return QWidget::event(event);
  const auto& help = static_cast<const QHelpEvent&>(*event);
  const int bar = barAt(help.y());
  QToolTip::showText(help.globalPos(),
                     toolTipText(names_[bar] + ": " + toQt(formatExact(factors_[bar]))), this);
  return true;
}

void FactorBars::paintEvent(QPaintEvent* event) {
  QPainter painter(this);
  for (int bar = barAt(event->rect().top());
       !names_.isEmpty() && bar <= barAt(event->rect().bottom()); ++bar) {
    const QRect line(0, bar * barHeight(), width() - 2, barHeight());
    const QRect track = trackOf(bar);
    const double factor = factors_[bar];
    QFont letters = font();
    letters.setUnderline(bar == current_ && hasFocus());
    painter.setFont(letters);
    painter.drawText(line, Qt::AlignVCenter,
                     fontMetrics().elidedText(names_[bar], Qt::ElideMiddle, track.left() - 4));
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                     factor > 0 && factor < 0.001
                         ? "<0.001"
                         : toQt(formatNumber(factor, factor < 0.01 ? 1 : 2)));
    QColor faint = palette().color(QPalette::Text);
    faint.setAlphaF(0.12F);
    painter.fillRect(track, faint);
    painter.fillRect(QRectF(track.topLeft(),
                            QSizeF(2 + shareOfTrack(factor) * (track.width() - 2), track.height())),
                     palette().highlight());
  }
}

void FactorBars::moveCurrentTo(double share) {
  std::vector<double> factors = factors_;
  factors.at(current_) =
      share > 0 ? rounded(std::pow(10, kFactorDecades.at(std::min(share, 1.0))), 2) : 0;
  if (factors != factors_ && std::count(factors.begin(), factors.end(), 0) < std::ssize(factors))
    emit edited(factors);
}

void FactorBars::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton || names_.isEmpty()) return;
  current_ = barAt(event->pos().y());
  update();
  if (event->pos().x() < trackOf(current_).left()) return;
  dragging_ = true;
  emit dragStarted();
  mouseMoveEvent(event);
}

void FactorBars::mouseMoveEvent(QMouseEvent* event) {
  const QRect track = trackOf(current_);
  if (dragging_ && !names_.isEmpty())
    moveCurrentTo((event->position().x() - track.left()) / track.width());
}

void FactorBars::mouseReleaseEvent(QMouseEvent* /*event*/) {
  if (std::exchange(dragging_, false)) emit dragEnded();
}

void FactorBars::keyPressEvent(QKeyEvent* event) {
  constexpr double kStep = 1.0 / 20;
  const int key = names_.isEmpty() ? 0 : event->key();
  if (key == Qt::Key_Left || key == Qt::Key_Right) {
    moveCurrentTo(shareOfTrack(factors_[current_]) + (key == Qt::Key_Left ? -kStep : kStep));
  } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
    current_ = barAt((current_ + (key == Qt::Key_Up ? -1 : 1)) * barHeight());
    emit reached(trackOf(current_));
    update();
  } else {
    QWidget::keyPressEvent(event);
  }
}

}  // namespace bochner
