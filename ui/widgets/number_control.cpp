#include "ui/widgets/number_control.h"

#include <QAccessible>
#include <QEvent>
#include <QKeyEvent>
#include <QKeySequence>
#include <QRegularExpression>
#include <QSignalBlocker>
#include <QVBoxLayout>
#include <bit>
#include <cmath>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

constexpr int kPositions = 240;

}  // namespace

NumberControl::NumberControl(Workspace& workspace, const NumberField& field)
    : workspace_(workspace),
      field_(field),
      sliderRange_(field.usual),
      label_(plainLabel(toQt(field.label))) {
  setObjectName(toQt(field.key));
  setToolTip(toolTipText(toQt(field.help)));
  label_->setBuddy(box_);
  box_->setAccessibleName(toQt(field.label));
  box_->setAccessibleDescription(toQt(field.help));
  box_->setFixedWidth(fontMetrics().horizontalAdvance(
                          fields::isKernelParameter(field) ? "10.5 months" : "1,000,000") +
                      8);

  box_->setAcceptDrops(false);  // A file dropped on it is the window's.
  connect(box_, &QLineEdit::editingFinished, this, &NumberControl::commitText);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  QHBoxLayout* top = row({label_, box_});
  layout->addLayout(top);
  if (&field == &fields::kLengthScale) {
    auto_ = linkButton("automatic", tr("auto"), tr("Let the data choose ℓ again."));
    connect(auto_, &QToolButton::clicked, this, [this] { set(std::nullopt); });
    top->insertWidget(1, auto_);
  }
  if (!field.usual.empty()) addSlider();

  for (const auto signal :
       {&Workspace::documentChanged, &Workspace::resultChanged, &Workspace::problemChanged}) {
    connect(&workspace, signal, this, &NumberControl::refresh);
  }
  refresh();
}

void NumberControl::addSlider() {
  slider_ = new QSlider(Qt::Horizontal, this);
  slider_->setAccessibleName(toQt(field_.label));
  slider_->setRange(0, kPositions);
  slider_->setValue(kPositions / 2);
  slider_->setSingleStep(5);
  slider_->setPageStep(20);
  slider_->setFocusPolicy(Qt::StrongFocus);
  slider_->installEventFilter(this);
  slider_->setAccessibleDescription(toQt(field_.help));
  QHBoxLayout* line = row({slider_});
  static_cast<QBoxLayout*>(layout())->addLayout(line);
  connect(slider_, &QSlider::valueChanged, this, [this](int position) {
    if (!workspace_.inGesture()) workspace_.takeInHand(field_);
    set(valueAt(position));
    QAccessibleValueChangeEvent changed(slider_, valueAt(position));
    QAccessible::updateAccessibility(&changed);
  });
  if (fields::findNumber(field_.key) == nullptr) return;
  compare_ = linkButton("compare-" + toQt(field_.key), tr("Compare"),
                        tr("See the fits at five values of this setting, side by side."));
  compare_->setAccessibleName(tr("Compare values of %1").arg(toQt(field_.label)));
  connect(compare_, &QToolButton::clicked, this, [this] { workspace_.compareValues(field_); });
  line->addWidget(compare_);
}

bool NumberControl::eventFilter(QObject* /*slider*/, QEvent* event) {
  // Before the slider hears of it, as a press on the track is already an edit.
  if (event->type() == QEvent::MouseButtonPress) {
    workspace_.beginGesture();
    ownGesture_ = workspace_.gesture();
    workspace_.takeInHand(field_);
  }
  if (event->type() == QEvent::MouseButtonRelease) workspace_.endGesture();
  return false;
}

std::optional<double> NumberControl::valueInUse() const {
  return workspace_.valueInUse(field_);
}

double NumberControl::valueAt(int position) const {
  const double along = position / double{kPositions};
  if (field_.spacing == NumberField::Spacing::Linear) {
    return std::round(100 * sliderRange_.at(along)) / 100;
  }
  const double value = sliderRange_.low * std::pow(sliderRange_.high / sliderRange_.low, along);
  const bool whole = field_.kind == NumberField::Kind::Whole;
  if (whole && std::has_single_bit(static_cast<std::size_t>(nearestWhole(value))))
    return std::round(value);
  return whole ? std::round(rounded(value, 2)) : rounded(value, 2);
}

QString NumberControl::wordForAbsent() const {
  return field_.mayBeAuto ? "auto" : field_.key.ends_with(KernelTerm::kLengthKey) ? "ℓ" : "none";
}

std::optional<InputUnit> NumberControl::unit() const {
  const SharedResult& result = workspace_.result();
  if (!result || !result->source.dataset() ||
      (&field_ != &fields::kLengthScale && !fields::isKernelParameter(field_)))
    return std::nullopt;
  const std::vector<KernelTerm>& terms = workspace_.settings().kernel.terms();
  const bool numbered = field_.key[1] == '.';
  const std::size_t position = numbered ? field_.key[0] - '1' : 0;
  const bool factor =
      &field_ == &fields::kLengthScale && !workspace_.settings().kernel.hasOpenLength();
  if (position >= terms.size() || factor ||
      !terms[position].isDistance(field_.key.substr(numbered ? 2 : 0)))
    return std::nullopt;
  std::optional<InputUnit> own = unitOf(*result);
  // The result may be from before scaling was turned off.
  if (const DataSettings& now = workspace_.settings().data;
      own && now.scaling == &kNoScaling && now.inputScales.areEqual())
    own->size = 1;
  return own;
}

void NumberControl::set(std::optional<double> value) {
  workspace_.edit(toQt(field_.label), [&](Settings& settings) { field_.set(settings, value); });
}

void NumberControl::commitText() {
  if (!box_->isModified()) return;
  box_->setModified(false);
  if (slider_ != nullptr) workspace_.takeInHand(field_);
  QString text = box_->text().trimmed();
  static const QRegularExpression grouped(R"(^\d{1,3}(,\d{3})+$)");
  if (field_.kind == NumberField::Kind::Whole && grouped.match(text).hasMatch()) text.remove(',');
  workspace_.edit(toQt(field_.label), [&](Settings& settings) {
    const std::optional<InputUnit> own = unit();
    const std::optional<double> length = own ? own->parse(text.toStdString()) : std::nullopt;
    const bool cleared =
        fields::isKernelParameter(field_) && (text.isEmpty() || text == wordForAbsent());
    field_.set(settings, cleared ? std::nullopt
                                 : field_.parse(own && length ? formatExact(*length / own->size)
                                                              : text.toStdString()));
  });
  refresh();
}

void NumberControl::refresh() {
  const bool automatic = !field_.get(workspace_.settings());
  if (auto_ != nullptr) {
    auto_->setVisible(!automatic);
    label_->setText(toQt(field_.label) + (automatic ? tr(" (automatic)") : QString()));
  }
  if (compare_ != nullptr) compare_->setVisible(workspace_.subject().hasTarget);
  const std::optional<double> value = valueInUse();
  if (!value) {
    if (!box_->isModified()) box_->setText(wordForAbsent());
    return;
  }

  const std::optional<InputUnit> own = unit();
  const QString text =
      toQt(own                                       ? own->format(own->size * *value)
           : field_.kind == NumberField::Kind::Whole ? formatCount(std::llround(*value))
           : automatic                               ? formatNumber(*value)
                                                     : formatExact(*value));
  if (!box_->isModified() && box_->text() != text) {
    box_->setText(text);
    box_->setCursorPosition(0);
  }

  const bool held = workspace_.inGesture() && workspace_.gesture() == ownGesture_;
  if (slider_ == nullptr || held || valueAt(slider_->value()) == *value) return;
  double along = sliderRange_.fractionOf(*value);
  if (field_.spacing == NumberField::Spacing::Logarithmic && *value > 0) {
    // A typed or automatic value may lie past the usual ends.
    sliderRange_ = field_.usual;
    sliderRange_.include(*value < field_.usual.low ? std::max(*value / 10, field_.allowed.low)
                                                   : *value);
    sliderRange_.include(*value > field_.usual.high ? std::min(*value * 10, field_.allowed.high)
                                                    : *value);
    along = std::log(*value / sliderRange_.low) / std::log(sliderRange_.high / sliderRange_.low);
  }
  const QSignalBlocker blocker(slider_);
  slider_->setValue(static_cast<int>(std::lround(kPositions * std::clamp(along, 0.0, 1.0))));
}

}  // namespace bochner
