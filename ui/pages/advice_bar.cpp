#include <QLineEdit>

#include "core/base/errors.h"
#include "core/io/files/qt_text.h"
#include "core/search/recommendation.h"
#include "core/settings/fields.h"
#include "ui/pages/plot_controls.h"
#include "ui/state/advisor.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

constexpr NumberField kDistance{{"The distance", "", ""}, NumberField::Kind::Real, {0, 1000}, {}};

class AdviceBar : public QWidget {
 public:
  AdviceBar(Workspace& workspace, Advisor& advisor)
      : workspace_(workspace),
        advisor_(advisor),
        measure_(compactCombo(
            "closeness",
            tr("What has to be that close to exact. A difference in classes is in points."))),
        advice_(noteLabel()) {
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
    for (const auto& [widget, name] : {std::pair<QWidget*, const char*>{tune, "tune"},
                                       {recommend, "recommend"},
                                       {distance_, "distance"},
                                       {advice_, "advice"},
                                       {apply_, "apply-advice"}}) {
      widget->setObjectName(name);
    }
    auto* layout = new FlowLayout(this, 10);
    layout->setContentsMargins(0, 1, 0, 0);
    for (QWidget* part : std::initializer_list<QWidget*>{
             tune, inLine({recommend, labelled(tr("within"), distance_), measure_}), apply_,
             advice_})
      layout->addWidget(part);
    connect(tune, &QPushButton::clicked, &advisor, &Advisor::tune);
    connect(recommend, &QPushButton::clicked, this, &AdviceBar::recommendDraws);
    connect(distance_, &QLineEdit::returnPressed, this, &AdviceBar::recommendDraws);
    connect(measure_, &QComboBox::activated, this,
            [this](int entry) { distance_->setText(entry == 0 ? "1" : "0.02"); });
    connect(apply_, &QPushButton::clicked, &advisor, &Advisor::takeOffer);
    connect(&advisor, &Advisor::changed, this, &AdviceBar::refresh);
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
    apply_->setVisible(!advisor_.offer().isEmpty());
    apply_->setText(advisor_.offer());
    setNote(advice_, advisor_.runner().busy() ? tr("Choosing by validation on the training rows…")
                                              : advisor_.advice());
  }

  Workspace& workspace_;
  Advisor& advisor_;
  QLineEdit* distance_ = new QLineEdit("1");
  QComboBox* measure_;
  QLabel* advice_;
  QPushButton* apply_ = new QPushButton;
};

}  // namespace

QWidget* adviceBar(Workspace& workspace, Advisor& advisor) {
  return new AdviceBar(workspace, advisor);
}

}  // namespace bochner
