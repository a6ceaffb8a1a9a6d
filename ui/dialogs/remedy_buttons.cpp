#include "ui/dialogs/remedy_buttons.h"

#include <QPushButton>

#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

void RemedyButtons::offer(const std::vector<Remedy>& remedies) {
  while (const std::unique_ptr<QLayoutItem> item{takeAt(0)}) {
    if (item->widget() != nullptr) item->widget()->deleteLater();
  }
  for (const Remedy& remedy : remedies) {
    auto* button = new QPushButton(buttonText(remedy.label));
    button->setObjectName("remedy-" + toQt(remedy.key));
    button->setAutoDefault(false);
    addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, remedy] { onChoice_(remedy); });
  }
  addStretch();
}

}  // namespace bochner
