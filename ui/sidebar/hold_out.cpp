#include "ui/sidebar/hold_out.h"

#include <QComboBox>
#include <QLabel>
#include <set>

#include "core/analyses/analysis.h"
#include "core/io/files/qt_text.h"
#include "core/settings/fields.h"
#include "ui/sidebar/sections.h"
#include "ui/state/loader.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// Whether the column has enough different values to put rows in order. A sample shows that.
bool canOrderRows(const Column& column) {
  constexpr std::size_t kFewestValues = 10;
  const Index rows = column.values.size();
  std::set<double> values;
  for (Index row = 0; row < rows && values.size() < kFewestValues; row += rows / 200 + 1) {
    if (!std::isnan(column.values[row])) values.insert(column.values[row]);
  }
  return column.dates || values.size() == kFewestValues;
}

/// The ways to split a table. Each is the remedy that sets `split`, `order-by` or `group-by`.
std::vector<Remedy> waysToSplit(const Dataset& table, const DataSettings& chosen) {
  constexpr std::size_t kMostWays = 200;
  std::vector<Remedy> ways{{"as the table suggests", "split", "auto"},
                           {"random rows", "split", "random"},
                           {"the last rows", "split", "last"}};
  if (table.traits.hasCopies || (chosen.split == SplitKind::Groups && !chosen.groupBy))
    ways.push_back({"whole groups", "split", "groups"});
  for (const Column* column : table.allColumns()) {
    const bool text = column->categorical() || column->textOnly;
    const bool inUse = column->name == chosen.orderBy || column->name == chosen.groupBy;
    if (column == &table.target || (ways.size() >= kMostWays && !inUse)) continue;
    const bool isInput = std::ranges::count(table.inputs, column->name, &Column::name) > 0;
    if (column->name == chosen.orderBy || (!text && canOrderRows(*column)))
      ways.push_back({"the last by " + column->name, "order-by", column->name});
    if (!column->dates && (!isInput || (text && table.inputs.size() > 1)))
      ways.push_back({"new values of " + column->name, "group-by", column->name});
  }
  return ways;
}

bool isChosen(const Remedy& way, const Settings& settings) {
  const bool byColumn = settings.data.orderBy || settings.data.groupBy;
  return (way.key != "split") == byColumn &&
         fields::findChoice(way.key)->get(settings) == way.value;
}

}  // namespace

void addHoldOut(Section& section, Workspace& workspace, Loader& loader) {
  QComboBox* list = compactCombo(toQt(fields::kSplit.key), toQt(fields::kSplit.help));
  section.add(labelled(toQt(fields::kSplit.label), list));
  QLabel* meaning = section.add(noteLabel());
  meaning->setObjectName("tested-on");
  meaning->setMinimumWidth(1);

  const auto ways = std::make_shared<std::vector<Remedy>>();
  QObject::connect(list, &QComboBox::activated, list, [&loader, ways](int entry) {
    Remedy way = ways->at(entry);
    way.label = fields::kSplit.label;
    loader.apply(way);
  });
  section.follow([list, meaning, ways, &workspace, listedTable = std::weak_ptr<const Dataset>(),
                  listedSettings = DataSettings()]() mutable {
    const DataSource& source = workspace.document().source;
    const bool applies = source.dataset() && source.dataset()->hasTarget();
    list->parentWidget()->setVisible(applies || workspace.settings().data.split == SplitKind::Last);
    const Dataset none;
    if (!applies || listedTable.lock() != source.dataset() ||
        listedSettings != workspace.settings().data)
      *ways = waysToSplit(applies ? *source.dataset() : none, workspace.settings().data);
    listedTable = source.dataset();
    listedSettings = workspace.settings().data;
    QStringList entries;
    for (const Remedy& way : *ways) entries << toQt(way.label);
    setEntries(list, entries, std::ranges::find_if(*ways, [&](const Remedy& way) {
                                return isChosen(way, workspace.settings());
                              }) - ways->begin());
    const auto& result = workspace.result();
    setNote(meaning, applies && result && result->source == source ? toQt(result->data->testedOn)
                                                                   : QString());
  });
}

}  // namespace bochner
