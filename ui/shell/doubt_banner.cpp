#include "ui/shell/doubt_banner.h"

#include "core/analyses/fits.h"
#include "core/io/files/qt_text.h"
#include "ui/lessons/lesson_player.h"
#include "ui/state/workspace.h"
#include "ui/widgets/widgets.h"

namespace bochner {

DoubtBanner::DoubtBanner(Workspace& workspace, const LessonPlayer& lessons, QAction& tune)
    : workspace_(workspace), lessons_(lessons), message_(plainLabel()) {
  setProperty("role", "banner");
  message_->setObjectName("doubt");
  message_->setWordWrap(true);
  remedy_->setObjectName("doubt-remedy");
  auto* dismiss = new QPushButton(tr("Dismiss"));
  setLayout(row({message_, remedy_, dismiss}));
  layout()->setContentsMargins(16, 4, 12, 4);
  hide();

  connect(remedy_, &QPushButton::clicked, this, [this, &tune] {
    const std::optional<Remedy> remedy = shown_.value().remedy;
    if (!remedy) return tune.trigger();
    workspace_.edit(toQt(remedy->label), [&](Settings& settings) { remedy->applyTo(settings); });
  });
  connect(dismiss, &QPushButton::clicked, this, [this] {
    dismissed_ = shown_.value().kind;
    hide();
  });
  connect(&workspace, &Workspace::dataReplaced, this, [this] { dismissed_.reset(); });
  for (const auto signal :
       {&Workspace::resultChanged, &Workspace::documentChanged, &Workspace::gestureEnded})
    connect(&workspace, signal, this, &DoubtBanner::refresh);
  connect(&lessons, &LessonPlayer::changed, this, &DoubtBanner::refresh);
}

void DoubtBanner::refresh() {
  const auto fits = workspace_.resultAs<Fits>();
  if (!fits || lessons_.lesson() != nullptr) return hide();
  // It is greyed until the next doubts are known, and the plots are not moved during a drag.
  const bool known = workspace_.answered().document == workspace_.document() &&
                     fits->doubtsRaised && !workspace_.inGesture();
  setEnabled(known);
  if (!known) return;

  const auto doubted = std::find_if(fits->trained.begin(), fits->trained.end(),
                                    [](const MethodFit& result) { return !result.doubts.empty(); });
  if (doubted == fits->trained.end()) return hide();
  const Doubt& doubt = shown_.emplace(doubted->doubts[0]);
  message_->setText((doubt.isAboutOneFit() ? toQt(doubted->method->name) + ": " : "") +
                    toQt(doubt.text));
  remedy_->setText(doubt.remedy ? toQt(doubt.remedy->label) : tr("Tune"));
  remedy_->setVisible(doubt.remedy || doubt.kind == Doubt::Kind::NoBetterThanConstant);
  setVisible(doubt.kind != dismissed_);
}

}  // namespace bochner
