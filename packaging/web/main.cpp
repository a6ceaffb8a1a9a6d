#include <QApplication>
#include <QFontDatabase>
#include <QWindow>

#include "packaging/web/visit.h"
#include "packaging/web/web_page.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/shell/links.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"
#include "ui/shell/presenter.h"
#include "ui/state/recovery.h"

namespace bochner {
namespace {

/// Leaves to the browser what a page cannot do: quitting, and the keys for a new window or tab.
/// Qt sees the system's clipboard only when a key is pressed, so the menu must ask the page for it.
void suitMenusToBrowser(MainWindow& window) {
  for (QAction* action : window.findChildren<QAction*>()) {
    for (const QKeySequence key : {Qt::CTRL | Qt::Key_N, Qt::CTRL | Qt::Key_T}) {
      if (action->shortcut() == key) action->setShortcut({});
    }
  }
  delete window.findChild<QAction*>("quit");
  auto* paste = window.findChild<QAction*>("paste-table");
  QObject::disconnect(paste, &QAction::triggered, &window, nullptr);
  QObject::connect(paste, &QAction::triggered, &WebPage::paste);
}

void connectToPage(MainWindow& window, Links& links) {
  const WebPage* page = &WebPage::instance();
  const auto follow = [&window, &links](const QString& fragment) {
    beforeDiscardingWork(window.store(), &window, [&links, fragment] { links.open(fragment); });
  };
  QObject::connect(page, &WebPage::linkFollowed, &window, follow, Qt::QueuedConnection);
  QObject::connect(page, &WebPage::dropped, &window.loader(),
                   qOverload<const QString&>(&Loader::open), Qt::QueuedConnection);
  QObject::connect(page, &WebPage::failed, &window.workspace(), &Workspace::setProblem);
  QObject::connect(page, &WebPage::fullScreenEnded, &window,
                   [&window] { window.presenter().setPresenting(false); });
  QObject::connect(&links, &Links::copied, &WebPage::setFragment);
  QObject::connect(window.windowHandle(), &QWindow::windowTitleChanged, &WebPage::setTitle);
  QObject::connect(window.windowHandle(), &QWindow::windowStateChanged, [](Qt::WindowState state) {
    WebPage::setFullScreen(state == Qt::WindowFullScreen);
  });
  QObject::connect(&window.presenter(), &Presenter::everythingShown,
                   [] { WebPage::setFragment({}); });
}

}  // namespace
}  // namespace bochner

// The browser runs the event loop after main has returned, so nothing here may live on the stack.
int main(int argc, char** argv) {
  using namespace bochner;
  qputenv("XDG_DATA_HOME", "/Kept");  // site/storage.js keeps this folder between visits.
  QCoreApplication::setOrganizationName("Bochner");
  QCoreApplication::setApplicationName("bochner");
  QCoreApplication::setApplicationVersion(BOCHNER_VERSION);
  static int count = argc;
  new QApplication(count, argv);
  const Visit visit = visitOf(QApplication::arguments());
  QFontDatabase::addApplicationFont(":/fonts/DejaVuSans-Bold.ttf");
  QApplication::setFont(QFont("DejaVu Sans", 10));
  useLegibleType();

  auto* window = new MainWindow;
  rememberTheme(window->workspace());
  suitMenusToBrowser(*window);
  // Without an icon of their own, dialogs would show Qt's logo.
  QPixmap blank(16, 16);
  blank.fill(Qt::transparent);
  window->setWindowIcon(blank);
  window->setWindowFlag(Qt::FramelessWindowHint);
  window->showMaximized();
  auto* links = new Links(*window, visit.site);
  connectToPage(*window, *links);
  prepareForReload(*window);
  auto* recovery = new Recovery(window->store());
  QObject::connect(recovery, &Recovery::failed, &window->workspace(), &Workspace::setProblem);
  openVisit(*window, *links, *recovery, visit);
  WebPage::keepSpareWorkers();
}
