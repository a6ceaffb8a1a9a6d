#include <QComboBox>
#include <QLabel>
#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/kernels/kernel_table.h"
#include "core/processes/periodogram.h"
#include "core/training/own_units.h"
#include "ui/sidebar/input_scales.h"
#include "ui/sidebar/sections.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// A term of that shape that suits the data. Beside others, it is a small and fine one.
KernelTerm suitableTerm(const KernelShape& shape, const Setup& run, double amplitude) {
  const Examples& train = run.data->train;
  const double size = unitOf(run).value_or(InputUnit()).size;
  const double span = size * std::max(train.inputs.columns({0, 1}).maxCoeff() -
                                          train.inputs.columns({0, 1}).minCoeff(),
                                      1e-9);
  KernelTerm term = Kernel(shape).withOwnLengths().terms()[0];
  term.amplitude = amplitude;
  term.lengthScale =
      !shape.lengthHasUnits ? 1 : rounded(shape.recipe != nullptr ? span / 30 : span / 2, 2);
  if (!term.period()) return term;
  // The periodogram of many rows is too slow to wait for here.
  constexpr Index kMostRows = 1500;
  const Index rows = std::min(train.rows(), kMostRows);
  const std::vector<double> periods =
      train.inputs.cols() == 1 && run.data->labelledRows() == train.rows()
          ? Periodogram(train.sample(rows).dense(), train.targets.head(rows), Execution()).periods()
          : std::vector<double>();
  term.set(KernelTerm::kPeriodKey,
           periods.empty() ? rounded(span / 4, 2) : rounded(size * periods[0], 5));
  return term;
}

/// The kernel's list and, for a sum, a tab for each term, whose controls are then those below.
class KernelSection : public Section {
 public:
  explicit KernelSection(Workspace& workspace)
      : Section(workspace, tr("KERNEL")), state_(workspace) {
    tabs_->setObjectName("terms");
    tabs_->setToolTip(tr("The terms of the sum. Choose one to change it."));
    tabs_->setDrawBase(false);
    tabs_->setElideMode(Qt::ElideRight);
    tabs_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    add(tabs_);
    for (const KernelShape* shape : kernelShapes()) shapes_->addItem(toQt(shape->name));
    shapes_->addItem(tr("Add a term…"));
    shapes_->setMaxVisibleItems(shapes_->count());
    shapes_->setAccessibleName(toQt(fields::kKernel.label));
    connect(remove_, &QToolButton::clicked, this, &KernelSection::removeTerm);
    addRow({shapes_, remove_});
    add(formula_)->setTextFormat(Qt::RichText);
    formula_->setFixedHeight(formula_->fontMetrics().height() * 3 / 2);
    formula_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    formula_->setToolTip(tr("Δ is x − y, on the scaled inputs, and m runs over them."));
    add(new QWidget)->setLayout(parameters_);
    parameters_->setContentsMargins({});
    parameters_->setSpacing(layout()->spacing());
    add(wholeSum_);
    length_ = add(new NumberControl(workspace, fields::kLengthScale));
    addInputScaleBars(*this, workspace);

    connect(shapes_, &QComboBox::activated, this, [this](int entry) {
      entry < std::ssize(kernelShapes()) ? chooseShape(*kernelShapes()[entry]) : addTerm();
      refresh();
    });
    connect(tabs_, &QTabBar::currentChanged, this, &KernelSection::refresh);
    follow([this] { refresh(); });
  }

 private:
  std::size_t chosen() const {
    return std::min<std::size_t>(std::max(tabs_->currentIndex(), 0),
                                 state_.settings().kernel.terms().size() - 1);
  }

  /// New terms are sized by the data, so nothing happens until that is prepared.
  void editTerms(const std::function<void(std::vector<KernelTerm>&, const Setup& run)>& change) {
    if (!state_.result()) return;
    Setup run = *state_.result();
    const Settings& now = state_.settings();
    const bool unscaledSince =
        now.data.scaling == &kNoScaling && run.settings.data.scaling != &kNoScaling;
    run.settings.kernel = now.kernel;
    if (now.lengthScale) run.settings.lengthScale = now.lengthScale;
    std::vector<KernelTerm> terms =
        unscaledSince ? run.settings.scaledKernel().withOwnLengths().terms() : termsInOwnUnits(run);
    change(terms, run);
    state_.edit(toQt(fields::kKernel.label),
                [&](Settings& settings) { useTerms(terms, unitOf(run).has_value(), settings); });
  }

  void addTerm() {
    if (state_.settings().kernel.terms().size() == kMostTerms)
      return state_.setProblem(tr("A kernel has at most %1 terms.").arg(kMostTerms));
    editTerms([this](std::vector<KernelTerm>& terms, const Setup& run) {
      const std::vector<const Method*>& methods = state_.settings().methods;
      const bool seasonal = run.data->inputs() == 1 && terms.size() == 1 &&
                            std::all_of(methods.begin(), methods.end(), [](const Method* method) {
                              return method->canUse(kPeriodic);
                            });
      terms.push_back(suitableTerm(seasonal ? kPeriodic : *terms[0].shape, run, 0.1));
    });
    tabs_->setCurrentIndex(tabs_->count() - 1);
  }

  void removeTerm() {
    editTerms([this](std::vector<KernelTerm>& terms, const Setup&) {
      terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(chosen()));
    });
  }

  void chooseShape(const KernelShape& shape) {
    const Kernel& kernel = state_.settings().kernel;
    if (kernel.terms()[chosen()].shape == &shape) return;
    if (!kernel.isSum() && (shape.direct.frequency == nullptr || !state_.result()))
      return state_.edit(toQt(fields::kKernel.label), [&](Settings& settings) {
        if (!kernel.terms()[0].shape->lengthHasUnits || !kernel.hasOpenLength())
          settings.lengthScale.reset();
        settings.kernel = shape;
        settings.suitMethodsToKernel();
      });
    editTerms([&](std::vector<KernelTerm>& terms, const Setup& run) {
      const KernelTerm old = terms[chosen()];
      KernelTerm& term = terms[chosen()] = suitableTerm(shape, run, old.amplitude);
      if (old.period()) term.set(KernelTerm::kPeriodKey, old.period());
      if (old.shape->recipe != nullptr && shape.recipe != nullptr)
        term.lengthScale = old.lengthScale;
    });
  }

  void showTabs(const Kernel& kernel) {
    const QSignalBlocker blocker(tabs_);
    const auto count = static_cast<int>(kernel.terms().size());
    while (tabs_->count() > count) tabs_->removeTab(count);
    while (tabs_->count() < count) tabs_->setCurrentIndex(tabs_->addTab({}));
    for (int t = 0; t < count; ++t)
      tabs_->setTabText(t, QString("%1 %2").arg(t + 1).arg(toQt(kernel.terms()[t].shape->id)));
    tabs_->setVisible(kernel.isSum());
    remove_->setVisible(kernel.isSum());
  }

  /// A control is made when it is first needed.
  void showParameters(const Kernel& kernel) {
    const KernelTerm& term = kernel.terms()[chosen()];
    std::vector<const NumberField*> wanted;
    for (const std::string_view key : term.keys()) {
      const bool length = key == KernelTerm::kLengthKey;
      if (!kernel.isSum() &&
          (length ? !term.ownLength : key == KernelTerm::kAmplitudeKey && term.amplitude == 1))
        continue;
      wanted.push_back(kernel.isSum() || length ? &fields::ofTerm(chosen(), key)
                                                : fields::findNumber(key));
    }
    if (wanted == shown_) return;
    for (const NumberField* field : shown_) controls_[field]->hide();
    for (const NumberField* field : shown_ = wanted) {
      if (!controls_.contains(field)) controls_[field] = new NumberControl(state_, *field);
      parameters_->removeWidget(controls_[field]);
      parameters_->addWidget(controls_[field]);
      controls_[field]->show();
    }
  }

  void refresh() {
    const Settings& settings = state_.settings();
    showTabs(settings.kernel);
    showParameters(settings.kernel);
    parameters_->parentWidget()->setVisible(!shown_.empty());
    length_->setVisible(settings.kernel.hasOpenLength() || settings.lengthScale.value_or(1) != 1);
    setNote(wholeSum_,
            settings.kernel.isSum() && !length_->isHidden() ? tr("For the whole sum:") : "");
    const KernelShape& shape = *settings.kernel.terms()[chosen()].shape;
    shapes_->setCurrentText(toQt(shape.name));
    formula_->setText(
        (settings.kernel.isSum() ? "<i>a</i><sup>2</sup> " : "<i>k</i>(<i>x</i>, <i>y</i>) = ") +
        toQt(shape.formula));
  }

  Workspace& state_;
  QTabBar* tabs_ = new QTabBar;
  QComboBox* shapes_ = compactCombo(toQt(fields::kKernel.key), toQt(fields::kKernel.help));
  QToolButton* remove_ = linkButton("remove-term", tr("Remove"), tr("Remove this term."));
  QLabel* formula_ = new QLabel;
  QVBoxLayout* parameters_ = new QVBoxLayout;
  QLabel* wholeSum_ = noteLabel();
  QWidget* length_ = nullptr;
  std::map<const NumberField*, QWidget*> controls_;
  std::vector<const NumberField*> shown_;
};

}  // namespace

Section* kernelSection(Workspace& workspace) {
  return new KernelSection(workspace);
}

}  // namespace bochner
