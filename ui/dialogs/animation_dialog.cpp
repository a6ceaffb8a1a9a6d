#include "ui/dialogs/animation_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/dialogs/animation_export.h"
#include "ui/state/workspace.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/questions.h"
#include "ui/widgets/widgets.h"

namespace bochner {

AnimationDialog::AnimationDialog(Workspace& workspace, Animator& animator, QWidget* parent)
    : QDialog(parent), workspace_(workspace), fault_(plainLabel()) {
  setWindowTitle(tr("Animate a setting"));
  offerSettings();
  for (const auto& [box, most, value] :
       {std::tuple(frames_, 200, 30), {pace_, 50, 8}, {width_, 1920, 1080}}) {
    box->setRange(box == width_ ? 320 : box == frames_ ? 2 : 1, most);
    box->setValue(value);
  }

  auto* form = new QFormLayout(this);
  for (const auto& [label, name, widget] :
       {std::tuple<QString, const char*, QWidget*>{tr("Setting"), "animation-setting", setting_},
        {tr("From"), "animation-from", from_},
        {tr("To"), "animation-to", to_},
        {tr("Frames"), "animation-frames", frames_},
        {tr("Frames a second"), "animation-pace", pace_},
        {tr("A GIF's width in pixels"), "animation-width", width_}}) {
    widget->setObjectName(name);
    form->addRow(label, widget);
  }
  fault_->setWordWrap(true);
  form->addRow(fault_);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* play = buttons->addButton(tr("&Play"), QDialogButtonBox::ActionRole);
  QPushButton* save = buttons->addButton(tr("Save a &GIF…"), QDialogButtonBox::ActionRole);
  play->setObjectName("animation-play");
  save->setObjectName("animation-save");
  form->addRow(buttons);

  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(setting_, &QComboBox::activated, this, &AnimationDialog::suggestRange);
  connect(play, &QPushButton::clicked, this, [this, &animator] {
    const std::optional<Animation> animation = chosen();
    if (!animation) return;
    accept();
    animator.play(*animation);
  });
  connect(save, &QPushButton::clicked, this, [this] {
    const std::optional<Animation> animation = chosen();
    if (!animation) return;
    chooseFileToWrite(this, tr("Export the animation"), tr("animation"), {{"GIF", ".gif"}},
                      [this, animation](const QString& path) {
                        openOnce(new AnimationExport(workspace_, path, this, animation));
                      });
  });
  suggestRange();
}

void AnimationDialog::offerSettings() {
  const Settings& settings = workspace_.settings();
  const auto offer = [&](const NumberField& field) {
    fields_.push_back(&field);
    setting_->addItem(toQt(field.key[1] == '.' ? field.key : field.label));
  };
  for (const NumberField* field : fields::allNumbers()) {
    const bool ofGenerator = field == &fields::kPoints || field == &fields::kNoise;
    if (settings.reads(*field) && field != &fields::kThreads &&
        (!ofGenerator || workspace_.document().source.generator() != nullptr))
      offer(*field);
  }
  for (const NumberField& field :
       settings.kernel.isSum() ? fields::termParameters() : fields::kernelParameters()) {
    if (field.get(settings)) offer(field);
  }
  setting_->setCurrentText(toQt(fields::kLengthScale.label));
}

/// Around the present value, or over the setting's slider.
void AnimationDialog::suggestRange() {
  const NumberField& field = *fields_.at(setting_->currentIndex());
  const double present = workspace_.valueInUse(field).value_or(1);
  Interval range =
      field.usual.empty()
          ? Interval{field.allowed.low, std::min(field.allowed.low + 30, field.allowed.high)}
          : field.usual;
  if (&field == &fields::kLengthScale || fields::isKernelParameter(field))
    range = {rounded(present / 10, 2), rounded(present * 3, 2)};
  from_->setText(toQt(formatExact(range.low)));
  to_->setText(toQt(formatExact(range.high)));
}

std::optional<Animation> AnimationDialog::chosen() {
  const NumberField& field = *fields_.at(setting_->currentIndex());
  try {
    const std::optional<double> from = field.parse(from_->text().trimmed().toStdString());
    const std::optional<double> to = field.parse(to_->text().trimmed().toStdString());
    if (!from || !to) throw SettingsError("Both ends must be numbers.");
    const Interval range{std::min(*from, *to), std::max(*from, *to)};
    SweepAxis frames =
        SweepAxis::over(field, range, frames_->value(),
                        range.low > 0 ? field.spacing : NumberField::Spacing::Linear, 3);
    if (*from > *to) std::ranges::reverse(std::get<SweepAxis::Numbers>(frames.taken).values);
    return Animation{frames, 1.0 / pace_->value(), width_->value()};
  } catch (const SettingsError& error) {
    fault_->setText(toQt(error.what()));
    return std::nullopt;
  }
}

}  // namespace bochner
