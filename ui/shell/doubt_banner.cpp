#include "ui/shell/doubt_banner.h"

#include "core/analyses/fits.h"
#include "core/io/files/qt_text.h"
#include "ui/lessons/lesson_player.h"
#include "ui/state/workspace.h"
#include "ui/widgets/widgets.h"

namespace bochner {

DoubtBanner::DoubtBanner(Workspace& workspace, Loader& loader, const LessonPlayer& lessons,
                         QAction& tune)
    : workspace_(workspace), lessons_(lessons), message_(plainLabel()) {
  setProperty("role", "banner");
  message_->setObjectName("doubt");
  message_->setWordWrap(true);
  remedy_->setObjectName("doubt-remedy");
  auto* dismiss = new QPushButton(tr("Dismiss"));
  setLayout(row({message_, remedy_, dismiss}));
  layout()->setContentsMargins(16, 4, 12, 4);
  hide();

  connect(remedy_, &QPushButton::clicked, this, [this, &loader, &tune] {
    const std::optional<Remedy> remedy = shown_.value().remedy;
    if (!remedy) return tune.trigger();
    loader.apply(*remedy);
  });
  connect(dismiss, &QPushButton::clicked, this, [this] {
    dismissed_.insert(shown_.value().kind);
    refresh();
  });
  connect(&workspace, &Workspace::dataReplaced, this, [this] { dismissed_.clear(); });
  for (const auto signal : {&Workspace::resultChanged, &Workspace::documentChanged,
                            &Workspace::gestureEnded, &Workspace::plotsChanged})
    connect(&workspace, signal, this, &DoubtBanner::refresh);
  connect(&lessons, &LessonPlayer::changed, this, &DoubtBanner::refresh);
}

void DoubtBanner::refresh() {
  const auto fits = workspace_.resultAs<Fits>();
  if (!fits || (fits->stage == Fits::Stage::Done && !fits->doubtsRaised) ||
      lessons_.lesson() != nullptr)
    return hide();
  // It is greyed until the next doubts are known, and the plots are not moved during a drag.
  const bool known =
      workspace_.currentResult<Fits>() && fits->doubtsRaised && !workspace_.inGesture();
  setEnabled(known);
  if (!known) return;

  // A rare class comes before the doubt that it causes.
  const bool rare = fits->rareClass && !dismissed_.contains(Doubt::Kind::RareClass);
  for (const MethodFit& result : fits->trained) {
    for (const Doubt& doubt : result.doubts) {
      if (rare && doubt.kind == Doubt::Kind::NoBetterThanConstant) continue;
      if (!dismissed_.contains(doubt.kind)) return showDoubt(doubt, *result.method);
    }
  }
  if (fits->rareClass && rare) return showDoubt(*fits->rareClass, *fits->settings.methods[0]);
  hide();
}

void DoubtBanner::showDoubt(const Doubt& doubt, const Method& method) {
  shown_ = doubt;
  message_->setText((doubt.isAboutOneFit() ? toQt(method.name) + ": " : "") + toQt(doubt.text));
  remedy_->setText(doubt.remedy ? buttonText(doubt.remedy->label) : tr("Tune"));
  remedy_->setVisible(doubt.remedy || doubt.kind == Doubt::Kind::NoBetterThanConstant);
  show();
}

}  // namespace bochner
