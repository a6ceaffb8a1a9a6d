

#include "core/base/text.h"
#include "core/data/generators.h"
#include "core/data/sketch.h"
#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/bundled_data.h"
#include "ui/sidebar/hold_out.h"
#include "ui/sidebar/sections.h"
#include "ui/state/loader.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// The list offers to open a file. Then come the generators, the bundled sets, two blank sheets,
/// and any other data.
QStringList standingEntries() {
  QStringList names{QObject::tr("Open your own file…")};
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
  workspace.setSource({std::make_shared<const Sketch>(Sketch::blank(task))});
  workspace.changeAppearance([task](Appearance& appearance) {
    appearance.pen = {true, task == Task::Regression ? Pen::Tool::Point : Pen::Tool::Spray};
  });
}

const BundledData* bundledOf(const DataSource& source) {
  return source.import() ? findBundled(*source.import()) : nullptr;
}

void showSource(QComboBox* list, const DataSource& source) {
  QStringList names = standingEntries();
  qsizetype current = names.size();
  if (source.generator() != nullptr) {
    current = 1 + (source.generator() - generators().data());
  } else if (const BundledData* bundled = bundledOf(source)) {
    current = 1 + std::ssize(generators()) + (bundled - bundledData().data());
  } else {
    names << toQt(source.sketch() ? source.sketch()->name() : source.dataset()->name);
  }
  setEntries(list, names, current);
}

/// The file's columns, and then no target at all.
void showTarget(QComboBox* list, const DataSource& source) {
  const std::vector<ColumnReport>& columns = source.report()->columns;
  const Index listed = source.report()->format == Format::Libsvm ? 1 : std::ssize(columns);
  QStringList names;
  for (Index j = 0; j < listed; ++j) names << toQt(onOneLine(columns[j].name));
  setEntries(list, names << QObject::tr("(nothing)"),
             source.dataset()->hasTarget() ? source.dataset()->target.place : listed);
}

/// Why the target was chosen for the user; empty if the user chose it.
QString reasonForTarget(const DataSource& source) {
  if (!source.import() || source.import()->options.target || !source.dataset()->hasTarget() ||
      bundledOf(source) != nullptr)
    return {};
  return QObject::tr("By default: %1.").arg(toQt(source.dataset()->target.remark));
}

/// What was changed or left out. The panel has room for a few lines; the tooltip has them all.
void showNotes(QLabel* label, const DataSource& source, std::vector<Message> notes) {
  constexpr qsizetype kRoom = 170;
  // The list above has said which the target is.
  std::erase_if(notes, [](const Message& note) { return note.pointsAt("target"); });
  QString text = toQt(linesOf(notes));
  label->setToolTip(text.isEmpty() ? text : toolTipText(text));
  if (source.dataset()) text.replace(toQt(source.dataset()->name) + ": ", "• ");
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
  sources->setMaxVisibleItems(24);
  sources->setAccessibleName(QObject::tr("Data"));
  QObject::connect(sources, &QComboBox::activated, section,
                   [&, sources, open = &actions.open](int entry) {
                     if (entry > 0) return choose(workspace, loader, entry - 1);
                     showSource(sources, workspace.document().source);
                     open->trigger();
                   });
  section->add(sources);
  QComboBox* target =
      compactCombo("predict", QObject::tr("The column to predict from the others."));
  target->setMaxVisibleItems(20);
  QObject::connect(target, &QComboBox::activated, section, [&, target](int entry) {
    const DataSource& source = workspace.document().source;
    const std::optional<std::string> chosen =
        entry + 1 < target->count() ? std::optional(source.report()->columns.at(entry).name)
                                    : std::nullopt;
    showTarget(target, source);  // It follows the workspace, once that has taken the change.
    if (entry != target->currentIndex()) loader.predict(chosen);
  });
  QWidget* predict = section->add(labelled(QObject::tr("Predict"), target));
  QLabel* reason = section->add(noteLabel());
  reason->setObjectName("predict-reason");
  reason->setMinimumWidth(1);

  addHoldOut(*section, workspace, loader);
  QLabel* summary = section->add(noteLabel());
  summary->setObjectName("data-summary");
  summary->setMinimumWidth(1);
  QLabel* notes = section->add(noteLabel());
  notes->setObjectName("data-notes");
  notes->setMinimumWidth(1);  // A long name must not widen the panel.
  QPushButton* find = section->add(buttonFor(actions.findBest));
  find->setObjectName("find-best");

  section->follow([=, &workspace, listed = std::weak_ptr<const ImportReport>()]() mutable {
    const DataSource& source = workspace.document().source;
    showSource(sources, source);
    find->setVisible(source.dataset() && source.dataset()->hasTarget());
    predict->setVisible(source.import() != nullptr);
    if (source.import() && listed.lock() != source.report()) showTarget(target, source);
    listed = source.report();
    setNote(reason, reasonForTarget(source));
    const auto& result = workspace.result();
    // A sketch changes with every point, and its last summary is near enough meanwhile.
    const bool known =
        result && (result->source == source || (source.sketch() && result->source.sketch()));
    QString text = known ? toQt(describeData(*result->data)) : "…";
    if (!result && source.sketch())
      text = toQt(counted(std::ssize(source.sketch()->dots()), "point"));

    summary->setText(text);
    showNotes(notes, source, known ? result->data->notes : std::vector<Message>());
  });
  return section;
}

}  // namespace bochner
