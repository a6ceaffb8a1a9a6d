

#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/data/sketch.h"
#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/bundled_data.h"
#include "ui/sidebar/sections.h"
#include "ui/state/loader.h"
#include "ui/widgets/number_control.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// The list holds the generators, the bundled sets, two blank sheets, and then any other data.
QStringList standingEntries() {
  QStringList names;
  for (const Generator& generator : generators()) names << toQt(generator.name);
  for (const BundledData& bundled : bundledData()) names << toQt(bundled.name);
  return names << QObject::tr("Blank sheet: classes") << QObject::tr("Blank sheet: curve");
}

void choose(Workspace& workspace, Loader& loader, Index entry) {
  const Index bundled = entry - std::ssize(generators());
  const Index sheet = bundled - std::ssize(bundledData());
  if (sheet >= 2) return;
  loader.cancel();
  if (bundled < 0) return workspace.setSource({&generators()[entry]});
  if (sheet < 0) return loader.open(bundledData()[bundled].import());
  const Task task = sheet == 0 ? Task::Classification : Task::Regression;
  workspace.setSource({.sketch = std::make_shared<Sketch>(Sketch::blank(task))});
  workspace.changeAppearance([task](Appearance& appearance) {
    appearance.pen = {true, task == Task::Regression ? Pen::Tool::Point : Pen::Tool::Spray};
  });
}

const BundledData* bundledOf(const DataSource& source) {
  return source.import ? findBundled(*source.import) : nullptr;
}

void showSource(QComboBox* list, const DataSource& source) {
  QStringList names = standingEntries();
  qsizetype current = names.size();
  if (source.generator != nullptr) {
    current = source.generator - generators().data();
  } else if (const BundledData* bundled = bundledOf(source)) {
    current = std::ssize(generators()) + (bundled - bundledData().data());
  } else {
    names << toQt(source.sketch ? source.sketch->name() : source.dataset->name);
  }
  setEntries(list, names, current);
}

/// What was changed or left out. The panel has room for a few lines; the tooltip has them all.
void showNotes(QLabel* label, const DataSource& source, const std::vector<Message>& notes) {
  constexpr qsizetype kRoom = 170;
  QString text = toQt(linesOf(notes));
  label->setToolTip(text.isEmpty() ? text : toolTipText(text));
  if (source.dataset) text.replace(toQt(source.dataset->name) + ": ", "• ");
  if (text.size() > kRoom) {
    text = text.left(kRoom) +
           QObject::tr("… (%1 in all)").arg(toQt(counted(std::ssize(notes), "note")));
  }
  if (const BundledData* bundled = bundledOf(source))
    text = (toQt(bundled->about()) + '\n' + text).trimmed();
  setNote(label, text);
}

}  // namespace

Section* dataSection(Workspace& workspace, Loader& loader, const PanelActions& actions) {
  auto* section = new Section(workspace, QObject::tr("DATA"));
  QComboBox* sources = compactCombo("source", QObject::tr("The data to learn from."));
  sources->setMaxVisibleItems(20);
  QObject::connect(sources, &QComboBox::activated, section,
                   [&](int entry) { choose(workspace, loader, entry); });
  QPushButton* open = buttonFor(actions.open);
  open->setFixedWidth(open->fontMetrics().horizontalAdvance(open->text()) + 16);
  section->addRow({sources, open});
  auto* points = section->add(new NumberControl(workspace, fields::kPoints));
  auto* noise = section->add(new NumberControl(workspace, fields::kNoise));
  QLabel* summary = section->add(noteLabel());
  summary->setObjectName("data-summary");
  summary->setMinimumWidth(1);
  QLabel* notes = section->add(noteLabel());
  notes->setObjectName("data-notes");
  notes->setMinimumWidth(1);  // A long name must not widen the panel.
  QPushButton* options = section->add(buttonFor(actions.importOptions));

  section->follow([=, &workspace] {
    const DataSource& source = workspace.document().source;
    showSource(sources, source);
    points->setVisible(source.generator != nullptr);
    noise->setVisible(source.generator != nullptr);
    options->setVisible(source.import != nullptr);
    const auto& result = workspace.result();
    // A sketch changes with every point, and its last summary is near enough meanwhile.
    const bool known =
        result && (result->source == source || (source.sketch && result->source.sketch));
    QString text = known ? toQt(describeData(*result->data)) : "…";
    if (!result && source.sketch) text = toQt(counted(std::ssize(source.sketch->dots()), "point"));
    if (known && source.dataset && source.dataset->hasTarget())
      text += QObject::tr("\nTarget: %1").arg(toQt(inQuotes(source.dataset->target.name)));
    summary->setText(text);
    showNotes(notes, source, known ? result->data->notes : std::vector<Message>());
  });
  return section;
}

}  // namespace bochner
