#include "packaging/web/visit.h"

#include <QCommandLineParser>
#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QStandardPaths>
#include <deque>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/link.h"
#include "core/io/workspaces/workspace_file.h"
#include "packaging/web/web_page.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/lessons/lesson_player.h"
#include "ui/shell/links.h"
#include "ui/shell/main_window.h"
#include "ui/state/recovery.h"

namespace bochner {
namespace {

/// The name by which lessonNamed() finds the lesson again.
QString nameOfLesson(const DataOrigin& origin) {
  static const std::vector<BundledLesson> bundled = bundledLessons();
  for (const BundledLesson& lesson : bundled) {
    if (origin.bytes && origin.name == lesson.origin.name) return toQt(lesson.id);
  }
  return pathToQt(origin.path);
}

/// A copy of the work refers to its large files, and a lesson is read again from its own.
QStringList filesNeededAfterReload(MainWindow& window) {
  QStringList paths;
  for (const std::filesystem::path& file : largeFilesOf(window.store().ownWork()))
    paths << pathToQt(file);
  if (const std::optional<DataOrigin>& lesson = window.lessonPlayer().origin())
    paths << pathToQt(lesson->path);
  return paths;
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
  } catch (const SettingsError&) {
    window.workspace().setProblem(QObject::tr("This site has no lesson %1 in its folder “lessons”. "
                                              "Check the link, or ask whoever gave it to you.")
                                      .arg(toQt(inQuotes(visit.lesson.toStdString()))));
  }
}

/// What a lesson shows is not the user's own work, and so is in no recovery copy.
void rememberSlide(MainWindow& window) {
  const Workspace& workspace = window.workspace();
  try {
    const bool inLesson = window.lessonPlayer().origin().has_value();
    Link link;
    link.contents = {workspace.document(), workspace.view()};
    // A lesson's own table cannot go into a link, and is read again with the lesson.
    if (link.contents.document.source.import())
      link.contents.document.source = Document::opening().source;
    WebPage::setSlide(inLesson ? toQt(packLink(link)) : QString());
  } catch (const Error&) {
    WebPage::setSlide({});
  }
}

void restoreSlide(MainWindow& window, const QString& slide) {
  if (window.lessonPlayer().lesson() == nullptr) return;
  window.loader().submit(
      [&workspace = window.workspace(), slide](const JobRunner::Channel& channel) {
        channel.post([&workspace, shown = readLink(slide.toStdString()).contents]() mutable {
          if (workspace.document().source.import() && !shown.document.source.sketch())
            shown.document.source = workspace.document().source;
          workspace.push(QObject::tr("Reload"), shown.document);
        });
      });
}

}  // namespace

Visit visitOf(const QStringList& arguments) {
  QCommandLineParser parser;
  for (const char* name : {"site", "fragment", "lesson", "step", "slide"})
    parser.addOption({name, QString(), name});
  parser.addOption(QCommandLineOption("reloaded"));
  parser.parse(arguments);
  return {parser.value("site"),
          parser.value("fragment"),
          parser.value("lesson"),
          parser.isSet("step") ? std::optional(parser.value("step").toUInt()) : std::nullopt,
          parser.value("slide"),
          parser.isSet("reloaded")};
}

// The link comes first, since the user's own changes may have started from it.
void openVisit(MainWindow& window, Links& links, const Recovery& recovery, const Visit& visit) {
  std::deque<std::function<void()>> openings;
  if (!visit.fragment.isEmpty())
    openings.emplace_back([&links, visit] { links.open(visit.fragment); });
  if (!visit.reloaded) {
    offerRecovery(window.store(), recovery, &window, [] {});
  } else if (const std::vector<WorkspaceStore::Opening> copies = recovery.abandoned();
             !copies.empty()) {
    // The folder from which the work was opened is gone, and Save would write there.
    QDir().mkpath(QFileInfo("/" + copies[0].recoveredFor.value_or("")).path());
    openings.emplace_back([&window, work = copies[0]] { window.store().open(work); });
  }
  if (!visit.lesson.isEmpty())
    openings.emplace_back([&window, visit] { openLesson(window, visit); });
  if (!visit.slide.isEmpty())
    openings.emplace_back([&window, visit] { restoreSlide(window, visit.slide); });
  openInTurn(window.loader(), openings);
  // The editor takes up a draft when it opens.
  const QDir kept(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
  if (!kept.entryList({"draft*"}).isEmpty()) window.findChild<QAction*>("write-lesson")->trigger();
}

void prepareForReload(MainWindow& window) {
  const auto keepFiles = [&window] { WebPage::keepOnly(filesNeededAfterReload(window)); };
  QObject::connect(&window.store(), &WorkspaceStore::changed, keepFiles);
  QObject::connect(&window.lessonPlayer(), &LessonPlayer::changed, keepFiles);
  const LessonPlayer& player = window.lessonPlayer();
  QObject::connect(&player, &LessonPlayer::changed, [&player] {
    WebPage::setLesson(player.origin() ? nameOfLesson(*player.origin()) : QString(),
                       player.position());
  });
  QObject::connect(qGuiApp, &QGuiApplication::applicationStateChanged,
                   [&window](Qt::ApplicationState state) {
                     if (state == Qt::ApplicationSuspended) rememberSlide(window);
                   });
}

}  // namespace bochner
