#include "core/data/generators.h"
#include "core/figures/captions.h"
#include "core/io/qt_text.h"
#include "ui/panels/number_control.h"
#include "ui/panels/sections.h"
#include "ui/panels/widgets.h"

namespace bochner {

Section* dataSection(Workspace& workspace, QAction& open) {
  auto* section = new Section(workspace, QObject::tr("DATA"));
  QComboBox* sources = compactCombo("source", QObject::tr("The data to learn from."));
  sources->setMaxVisibleItems(20);
  QObject::connect(sources, &QComboBox::activated, section, [&workspace](int index) {
    if (index < std::ssize(generators())) workspace.setSource({&generators()[index]});
  });
  QPushButton* openButton = buttonFor(open);
  openButton->setFixedWidth(openButton->fontMetrics().horizontalAdvance(openButton->text()) + 16);
  section->addRow({sources, openButton});
  auto* points = section->add(new NumberControl(workspace, fields::kPoints));
  auto* noise = section->add(new NumberControl(workspace, fields::kNoise));
  QLabel* summary = section->add(noteLabel());
  summary->setObjectName("data-summary");

  section->follow([=, &workspace] {
    const DataSource& source = workspace.document().source;
    const bool generated = source.generator != nullptr;
    QStringList names;
    for (const Generator& generator : generators()) names << toQt(generator.name);
    if (!generated) names << toQt(source.dataset->name);
    setEntries(sources, names,
               generated ? source.generator - generators().data() : names.size() - 1);
    points->setVisible(generated);
    noise->setVisible(generated);
    if (const auto& result = workspace.result())
      summary->setText(toQt(describeData(*result->data)));
  });
  return section;
}

}  // namespace bochner
