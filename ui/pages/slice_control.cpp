#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/pages/plot_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// Which plane the maps of more than two inputs show.
class SliceControl : public QWidget {
 public:
  explicit SliceControl(Workspace& workspace) : workspace_(workspace) {
    setLayout(row({plane_, up_}));
    up_->setAccessibleName(tr("Vertical axis"));
    for (QComboBox* combo : {across_, up_}) {
      combo->setMinimumContentsLength(17);
      connect(combo, &QComboBox::activated, this, [this] { choose(); });
    }
    followWorkspace(workspace, this, [this] { refresh(); });
  }

 private:
  void choose() {
    const qsizetype across = across_->currentIndex() - std::ssize(planes_);
    if (across < 0) return workspace_.showWhole(planes_.at(across_->currentIndex()));
    int up = std::max(up_->currentIndex(), 0);
    if (up == across) up = (up + 1) % up_->count();
    workspace_.showWhole(InputPair{firstInputs_.at(across), firstInputs_.at(up)});
    refresh();
  }

  QStringList listColumns(const Schema& schema) {
    constexpr std::size_t kMostListed = 1000;
    const std::vector<Encoder::Source>& sources = schema.encoder.sources();
    QStringList columns;
    firstInputs_.clear();
    for (const Encoder::Source& source :
         std::span(sources).first(std::min(sources.size(), kMostListed))) {
      columns << toQt(onOneLine(source.name));
      firstInputs_.push_back(source.inputs.begin);
    }
    return columns;
  }

  void refresh() {
    const auto schema = workspace_.result() ? workspace_.result()->data->schema : nullptr;
    const bool sliced =
        schema && schema->encoder.sources().size() > 1 && schema->encoder.inputs().size() > 2;
    const Slice slice = workspace_.maps().slice;
    plane_->setVisible(sliced);
    up_->setVisible(sliced && slice.kind == Slice::Kind::Inputs);
    if (!sliced) return;
    const QStringList columns = listColumns(*schema);
    const auto columnOf = [this](Index input) {
      return std::ranges::upper_bound(firstInputs_, input) - firstInputs_.begin() - 1;
    };
    planes_ = {Slice::Kind::Automatic, Slice::Kind::Components};
    QStringList names{tr("The most telling"), tr("Principal components")};
    if (schema->outcome.task == Task::Classification) {
      planes_.push_back(Slice::Kind::Classes);
      names << tr("Class projection");
    }
    setEntries(across_, names + columns,
               slice.kind == Slice::Kind::Inputs
                   ? names.size() + columnOf(slice.inputs.across)
                   : std::min(static_cast<qsizetype>(slice.kind), names.size() - 1));
    // The vertical axis stays as the maps have it when the user first chooses a horizontal one.
    const auto* maps =
        dynamic_cast<const DecisionMaps*>(workspace_.resultOf(analyses::kMaps).get());
    const Slice shown =
        slice.kind == Slice::Kind::Automatic && maps != nullptr ? maps->scene->slice : slice;
    setEntries(up_, columns, shown.kind == Slice::Kind::Inputs ? columnOf(shown.inputs.up) : 1);
  }

  Workspace& workspace_;
  QComboBox* across_ = compactCombo(
      "slice-across", tr("The maps show one plane through the model. Choose a column for the "
                         "horizontal axis, or a plane that mixes the columns."));
  QComboBox* up_ = compactCombo("slice-up", tr("The column on the vertical axis."));
  QWidget* plane_ = labelled(tr("Plane of the maps"), across_);
  std::vector<Slice::Kind> planes_;  ///< The entries before the columns.
  std::vector<Index> firstInputs_;   ///< The first input of each column that is listed.
};

}  // namespace

QWidget* sliceControl(Workspace& workspace) {
  return new SliceControl(workspace);
}

}  // namespace bochner
