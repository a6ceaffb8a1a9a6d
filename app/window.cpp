#include <QApplication>
#include <QFileInfo>
#include <QScreen>
#include <QSettings>
#include <QSize>
#include <iostream>

#include "app/commands.h"
#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "core/io/workspaces/lesson_file.h"
#include "core/platform/session.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/lessons/lesson_player.h"
#include "ui/shell/main_window.h"
#include "ui/shell/preferences.h"
#include "ui/state/recovery.h"

namespace bochner {
namespace {

void printHelp() {
  std::cout << "Usage: bochner [FILE]\n       bochner --lesson ID\n       bochner SUBCOMMAND "
               "[options]\n\n"
               "With no subcommand, opens the window, on FILE if it is given.\n\nSubcommands:\n";
  for (const Subcommand& command : kSubcommands) {
    std::cout << "  " << command.name << std::string(11 - command.name.size(), ' ')
              << command.summary << '\n';
  }
  std::cout
      << "\nbochner SUBCOMMAND --help lists its options; bochner --version prints the version.\n";
}

int showWindow(int& argc, char** argv, const QString& file,
               const std::optional<DataOrigin>& lesson) {
  const QApplication application(argc, argv);
  useLegibleType();
  MainWindow window;
  QSettings remembered;
  if (!window.restoreGeometry(remembered.value("geometry").toByteArray())) {
    const QSize wanted(1440, 900);
    // Only the window manager knows how much room the frame takes, and under Wayland the panels.
    const QSize surroundings(20, 100);
    window.resize(wanted.boundedTo(window.screen()->availableSize() - surroundings));
    if (window.size() != wanted) window.setWindowState(Qt::WindowMaximized);
  }
  rememberTheme(window.workspace());
  QApplication::setDesktopFileName("bochner");
  window.show();
  Recovery recovery(window.store());
  QObject::connect(&recovery, &Recovery::failed, &window.workspace(), &Workspace::setProblem);
  offerRecovery(window.store(), recovery, &window, [&] {
    if (!file.isEmpty()) window.loader().open(file);
    if (lesson) window.lessonPlayer().open(*lesson);
  });
  const int status = QApplication::exec();
  remembered.setValue("geometry", window.saveGeometry());
  return status;
}

}  // namespace

int runWindow(int& argc, char** argv) {
  // Read before Qt starts, which needs a display.
  const std::string first = argc > 1 ? argv[1] : "";
  const bool teaches = first == "--lesson";
  const QString file = teaches ? QString() : losslessText(first);
  if (first == "-h" || first == "--help") {
    printHelp();
    return 0;
  }
  if (first == "--version") {
    std::cout << "bochner " << QCoreApplication::applicationVersion().toStdString() << '\n';
    return 0;
  }
  if (teaches && argc != 3)
    throw SettingsError("--lesson takes one id or file. See bochner lessons.");
  const std::optional<DataOrigin> lesson =
      teaches ? std::optional(lessonNamed(argv[2])) : std::nullopt;
  if (!teaches && (argc > 2 || first.starts_with('-'))) {
    throw SettingsError(inQuotes(first) + " is not a subcommand. See bochner --help.");
  }
  if (std::error_code unknown; !file.isEmpty() && !exists(toPath(file), unknown)) {
    throw DataError("There is no file or subcommand " + inQuotes(first) + ". See bochner --help.");
  }
  if (!platform::hasDisplay()) {
    throw Error("The window needs a display. Subcommands do not: see bochner --help.");
  }
  return showWindow(argc, argv, file, lesson);
}

}  // namespace bochner
