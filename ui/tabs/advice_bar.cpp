#include <QLineEdit>
#include <QProgressBar>

#include "core/base/errors.h"
#include "core/io/files/qt_text.h"
#include "core/search/recommendation.h"
#include "core/settings/fields.h"
#include "ui/state/advisor.h"
#include "ui/tabs/compare_tab.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

constexpr NumberField kDistance{{"The distance", "", ""}, NumberField::Kind::Real, {0, 1000}, {}};

class AdviceBar : public QFrame {
 public:
  AdviceBar(Workspace& workspace, Advisor& advisor)
      : workspace_(workspace),
        advisor_(advisor),
        measure_(compactCombo(
            "closeness",
            tr("What has to be that close to exact. A difference in classes is in points."))),
        advice_(noteLabel()) {
    setProperty("role", "card");
    auto* tune = new QPushButton(tr("Tune ℓ, λ and scaling"));
    auto* recommend = new QPushButton(tr("Recommend D"));
    tune->setToolTip(
        tr("Search widely for the first method's best settings, on the training rows alone, and "
           "apply them."));
    recommend->setToolTip(tr("Find the smallest D that comes this close to exact."));
    distance_->setToolTip(tr("How close is close enough."));
    distance_->setFixedWidth(fontMetrics().horizontalAdvance("0.0001") + 10);
    measure_->addItems({tr("% of exact's validation error"), tr("in kernel error")});
    measure_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    progress_->setTextVisible(false);
    progress_->setFixedSize(120, 8);
    for (const auto& [widget, name] : {std::pair<QWidget*, const char*>{tune, "tune"},
                                       {recommend, "recommend"},
                                       {distance_, "distance"},
                                       {advice_, "advice"},
                                       {apply_, "apply-advice"}}) {
      widget->setObjectName(name);
    }
    QHBoxLayout* controls = row({tune, plainLabel(), recommend, plainLabel(tr("within")), distance_,
                                 measure_, plainLabel(), progress_, cancel_, apply_});
    controls->setStretch(0, 0);
    controls->setStretch(6, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(9, 6, 9, 5);
    layout->setSpacing(3);
    layout->addLayout(controls);
    layout->addWidget(advice_);

    connect(tune, &QPushButton::clicked, &advisor, &Advisor::tune);
    connect(recommend, &QPushButton::clicked, this, &AdviceBar::recommendDraws);
    connect(distance_, &QLineEdit::returnPressed, this, &AdviceBar::recommendDraws);
    connect(measure_, &QComboBox::activated, this,
            [this](int entry) { distance_->setText(entry == 0 ? "1" : "0.02"); });
    connect(apply_, &QPushButton::clicked, &advisor, &Advisor::takeOffer);
    connect(cancel_, &QPushButton::clicked, &advisor, &Advisor::stop);
    connect(&advisor, &Advisor::changed, this, &AdviceBar::refresh);
    connect(&advisor.runner(), &JobRunner::progressed, this,
            [this](const QString& activity, double fraction) {
              advice_->setText(activity + "…");
              progress_->setValue(static_cast<int>(100 * fraction));
            });
    refresh();
  }

 private:
  void recommendDraws() {
    try {
      const double distance = kDistance.parse(distance_->text().trimmed().toStdString()).value();
      advisor_.recommend(measure_->currentIndex() == 0
                             ? Closeness{Closeness::Of::ValidationError, distance / 100}
                             : Closeness{Closeness::Of::KernelError, distance});
    } catch (const SettingsError& error) {
      workspace_.setProblem(toQt(error.what()));
    }
  }

  void refresh() {
    const bool busy = advisor_.runner().busy();
    progress_->setVisible(busy);
    cancel_->setVisible(busy);
    apply_->setVisible(!advisor_.offer().isEmpty());
    apply_->setText(advisor_.offer());
    if (!busy)
      advice_->setText(advisor_.advice().isEmpty() ? tr("Both go by validation on the training "
                                                        "rows. Test rows never influence a choice.")
                                                   : advisor_.advice());
  }

  Workspace& workspace_;
  Advisor& advisor_;
  QLineEdit* distance_ = new QLineEdit("1");
  QComboBox* measure_;
  QLabel* advice_;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* cancel_ = new QPushButton(tr("Cancel"));
  QPushButton* apply_ = new QPushButton;
};

}  // namespace

QWidget* adviceBar(Workspace& workspace, Advisor& advisor) {
  return new AdviceBar(workspace, advisor);
}

}  // namespace bochner
