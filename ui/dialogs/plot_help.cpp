#include "ui/dialogs/plot_help.h"

#include <QDialog>
#include <QDialogButtonBox>

#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

void showPlotHelp(const Plot& plot, QWidget* window) {
  delete window->findChild<QDialog*>("plot-help");
  auto* dialog = new QDialog(window);
  dialog->setObjectName("plot-help");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(toQt(plot.title));
  auto* layout = new QVBoxLayout(dialog);
  layout->setContentsMargins(16, 12, 16, 12);
  QString whole;
  for (const auto& [heading, text] : {std::pair(toQt(plot.title), plot.help.shows),
                                      {QObject::tr("How to read it"), plot.help.reading},
                                      {QObject::tr("Formula"), plot.help.formula},
                                      {QObject::tr("Try this"), plot.help.tryThis}}) {
    QLabel* title = plainLabel(heading);
    title->setProperty("role", "heading");
    QLabel* words = plainLabel(toQt(text));
    words->setWordWrap(true);
    words->setTextInteractionFlags(Qt::TextSelectableByMouse);
    layout->addWidget(title);
    layout->addWidget(words);
    layout->addSpacing(6);
    whole += heading + ". " + toQt(text) + " ";
  }
  dialog->setAccessibleDescription(whole);
  auto* close = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(close, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  layout->addWidget(close);
  const int width = 62 * dialog->fontMetrics().averageCharWidth();
  dialog->resize(width, layout->totalHeightForWidth(width));
  // It opens on the side of the window that the pointer is not on, so as not to cover the plot.
  const bool onLeft = window->mapFromGlobal(QCursor::pos()).x() < window->width() * 3 / 5;
  dialog->move(
      window->mapToGlobal(QPoint(onLeft ? window->width() - width - 12 : window->width() / 4, 70)));
  dialog->show();
}

}  // namespace bochner
