#include "ui/shell/links.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>

#include "core/io/files/qt_text.h"
#include "core/io/workspaces/link.h"
#include "core/settings/fields.h"
#include "ui/shell/export_menu.h"
#include "ui/shell/main_window.h"
#include "ui/shell/presenter.h"
#include "ui/state/workspace_store.h"
#include "ui/widgets/questions.h"
#include "ui/widgets/quick_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {

Links::Links(MainWindow& window, QString site)
    : QObject(&window), window_(window), site_(std::move(site)) {
  QMenu& menu = window.exportMenu();
  menu.addAction(tr("Copy &link"), this, [this] { copy(std::nullopt); });
  menu.addAction(tr("Copy a link to these plots alo&ne…"), this, &Links::askForControls);
}

void Links::open(const QString& fragment) {
  window_.loader().submit([this, fragment](const JobRunner::Channel& channel) {
    channel.post([this, link = readLink(fragment.toStdString(), channel.execution())] {
      window_.store().startAfresh(link.contents);
      window_.presenter().confineTo(link.controls);
    });
  });
}

void Links::copy(const std::optional<std::vector<std::string>>& controls) {
  Workspace& workspace = window_.workspace();
  try {
    const QString fragment = toQt(packLink({window_.store().contents(), controls}));
    QApplication::clipboard()->setText(site_ + '#' + fragment);
    if (!controls) emit copied(fragment);
    emit workspace.announced(tr("Copied a link that opens this picture."));
  } catch (const Error& error) {
    workspace.setProblem(toQt(error.what()));
  }
}

void Links::askForControls() {
  auto* dialog = new QDialog(&window_);
  dialog->setWindowTitle(tr("Copy a link"));
  auto* layout = new QVBoxLayout(dialog);
  layout->addWidget(
      plainLabel(tr("The link shows the plots of this page, and only these controls:")));
  std::vector<std::pair<std::string, const QCheckBox*>> boxes;
  for (const std::string& key : mainControls()) {
    const NumberField* field = fields::findNumber(key);
    auto* box = new QCheckBox(toQt(field != nullptr ? field->label : fields::kKernel.label));
    box->setObjectName("link-" + toQt(key));
    box->setChecked(field == window_.workspace().view().inHand);
    layout->addWidget(box);
    boxes.emplace_back(key, box);
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  buttons->addButton(tr("Copy"), QDialogButtonBox::AcceptRole)->setObjectName("link-copy");
  layout->addWidget(buttons);
  connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  connect(dialog, &QDialog::accepted, this, [this, boxes] {
    std::vector<std::string> keys;
    for (const auto& [key, box] : boxes) {
      if (box->isChecked()) keys.push_back(key);
    }
    copy(keys);
  });
  openOnce(dialog);
}

}  // namespace bochner
