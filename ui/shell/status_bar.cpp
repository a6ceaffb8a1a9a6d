#include "ui/shell/status_bar.h"

#include <QSizePolicy>
#include <cmath>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

StatusBar::StatusBar(const Trainer& trainer, const JobList& jobs, QAction& cancel, QAction& train)
    : trainer_(trainer),
      jobs_(jobs),
      state_(plainLabel()),
      outlook_(plainLabel()),
      readOut_(plainLabel()),
      cancel_(buttonFor(cancel)),
      train_(buttonFor(train)) {
  setSizeGripEnabled(false);
  train_->setObjectName("status-train");
  setFixedHeight(fontMetrics().height() + 12);
  setContentsMargins(10, 0, 8, 0);
  state_->setObjectName("state");
  outlook_->setObjectName("outlook");
  state_->setFixedWidth(56 * fontMetrics().averageCharWidth());
  readOut_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  readOut_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  progress_->setFixedSize(160, 8);
  progress_->setTextVisible(false);
  for (QWidget* widget :
       std::initializer_list<QWidget*>{state_, progress_, cancel_, outlook_, train_}) {
    addPermanentWidget(widget);
  }
  addPermanentWidget(readOut_, 1);
  for (QWidget* button : {cancel_, train_}) button->setFixedHeight(fontMetrics().height() + 6);
  progress_->hide();
  cancel_->hide();

  // Work that is over in a moment shows no progress bar.
  slow_.setSingleShot(true);
  slow_.setInterval(240);
  connect(&slow_, &QTimer::timeout, progress_, &QWidget::show);
  connect(&slow_, &QTimer::timeout, cancel_, &QWidget::show);
  connect(&slow_, &QTimer::timeout, this, &StatusBar::refresh);

  // Nor do its words change at once, since painting them would take a core from that very work.
  due_.setSingleShot(true);
  due_.setInterval(60);
  connect(&due_, &QTimer::timeout, this, &StatusBar::refresh);
  const auto follow = [this] {
    if (jobs_.foremost() == nullptr) return refresh();
    if (!due_.isActive()) due_.start();
  };
  connect(&trainer, &Trainer::stateChanged, this, follow);
  connect(&jobs, &JobList::changed, this, follow);
  connect(&jobs, &JobList::progressed, this, follow);
  refresh();
}

void StatusBar::showOutlook() {
  QStringList parts;
  if (const std::optional<double> left = jobs_.secondsLeft())
    parts << tr("about %1 left").arg(toQt(formatSeconds(std::ceil(*left), *left < 20 ? 2 : 1)));
  if (const QStringList others = jobs_.others(); !others.isEmpty())
    parts << tr("also %1").arg(others.join(", ").toLower());
  setNote(outlook_, parts.join(" · "));
}

void StatusBar::refresh() {
  const Trainer::State state = trainer_.state();
  const JobList::Entry* job = jobs_.foremost();
  train_->setVisible(job == nullptr &&
                     (state == Trainer::State::Cancelled || state == Trainer::State::Waiting));
  showOutlook();
  if (job != nullptr) {
    state_->setText((progress_->isHidden() || job->step.isEmpty() ? job->activity : job->step) +
                    "…");
    progress_->setValue(static_cast<int>(100 * job->fraction));
    if (progress_->isHidden() && !slow_.isActive()) slow_.start();
    return;
  }
  slow_.stop();
  progress_->hide();
  cancel_->hide();
  state_->setText(state == Trainer::State::UpToDate      ? tr("Up to date")
                  : state == Trainer::State::Waiting     ? tr("Long work waits for Train")
                  : state == Trainer::State::Cancelled   ? tr("Cancelled")
                  : state == Trainer::State::NeedsPoints ? tr("Waiting for points")
                                                         : tr("Not trained"));
}

}  // namespace bochner
