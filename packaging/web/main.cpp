#include <QApplication>
#include <QCommandLineParser>
#include <QFontDatabase>
#include <QWindow>
#include <deque>

#include "core/io/files/qt_text.h"
#include "packaging/web/web_page.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/lessons/lesson_player.h"
#include "ui/shell/links.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"
#include "ui/shell/presenter.h"
#include "ui/state/recovery.h"

namespace bochner {
namespace {

/// How the user came to the page. site/page.js passes it as the program's arguments.
struct Visit {
  QString site;
  QString fragment;
  QString lesson;  ///< A bundled lesson's id, or the path of a lesson's file.
  std::optional<std::size_t> step;
  bool reloaded = false;
};

Visit visitOf(const QStringList& arguments) {
  QCommandLineParser parser;
  for (const char* name : {"site", "fragment", "lesson", "step"})
    parser.addOption({name, QString(), name});
  parser.addOption(QCommandLineOption("reloaded"));
  parser.parse(arguments);
  return {parser.value("site"), parser.value("fragment"), parser.value("lesson"),
          parser.isSet("step") ? std::optional(parser.value("step").toUInt()) : std::nullopt,
          parser.isSet("reloaded")};
}

/// The name by which lessonNamed() finds the lesson again.
QString nameOfLesson(const DataOrigin& origin) {
  static const std::vector<BundledLesson> bundled = bundledLessons();
  for (const BundledLesson& lesson : bundled) {
    if (origin.bytes && origin.name == lesson.origin.name) return toQt(lesson.id);
  }
  return pathToQt(origin.path);
}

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
  const LessonPlayer& player = window.lessonPlayer();
  QObject::connect(&player, &LessonPlayer::changed, [&player] {
    WebPage::setLesson(player.origin() ? nameOfLesson(*player.origin()) : QString(),
                       player.position());
  });
}

/// Starts each opening when the loader has finished the one before, which it would otherwise stop.
void openInTurn(const Loader& loader, std::deque<std::function<void()>> openings) {
  while (!openings.empty() && !loader.runner().busy()) {
    openings.front()();
    openings.pop_front();
  }
  if (openings.empty()) return;
  QObject::connect(
      &loader.runner(), &JobRunner::busyChanged, &loader,
      [&loader, openings] { openInTurn(loader, openings); },
      static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
}

void openLesson(MainWindow& window, const Visit& visit) {
  try {
    window.lessonPlayer().open(lessonNamed(visit.lesson.toStdString()), visit.step);
  } catch (const Error& error) {
    window.workspace().setProblem(toQt(error.what()));
  }
}

/// The link comes first, since the user's own changes may have started from it.
void openVisit(MainWindow& window, Links& links, const Recovery& recovery, const Visit& visit) {
  std::deque<std::function<void()>> openings;
  if (!visit.fragment.isEmpty())
    openings.emplace_back([&links, visit] { links.open(visit.fragment); });
  if (!visit.reloaded) {
    offerRecovery(window.store(), recovery, &window, [] {});
  } else if (const std::optional<WorkspaceStore::Opening> work = recovery.abandoned()) {
    openings.emplace_back([&window, work] { window.store().open(*work); });
  }
  if (!visit.lesson.isEmpty())
    openings.emplace_back([&window, visit] { openLesson(window, visit); });
  openInTurn(window.loader(), openings);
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
  auto* recovery = new Recovery(window->store());
  QObject::connect(recovery, &Recovery::failed, &window->workspace(), &Workspace::setProblem);
  openVisit(*window, *links, *recovery, visit);
  WebPage::keepSpareWorkers();
}
