#include <QApplication>
#include <QLoggingCategory>
#include <iostream>
#include <memory>
#include <new>
#include <span>

#include "app/commands.h"
#include "core/base/errors.h"
#include "core/io/files/input_claim.h"
#include "core/io/files/qt_text.h"
#include "core/io/reports/flag_wording.h"
#include "core/platform/memory.h"
#include "core/platform/session.h"

namespace {

std::unique_ptr<QCoreApplication> withoutDisplay(const bochner::Subcommand& command, int& argc,
                                                 char** argv) {
  if (!command.paints) return std::make_unique<QCoreApplication>(argc, argv);
  qputenv("QT_QPA_PLATFORM", bochner::platform::qtPlatformForFiles());
  QLoggingCategory::setFilterRules(
      "default.warning=false");  // Of a desktop session that is not needed.
  return std::make_unique<QApplication>(argc, argv);
}

int fail(int status, const bochner::Message& message) {
  std::cerr << "bochner: " << bochner::withFlags(message) << '\n';
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace bochner;
  constexpr int kFailed = 1;
  constexpr int kBadUsage = 2;
  platform::prepareStandardStreams();
  // A drag, a sweep or a solver makes the same few megabytes of matrices again and again.
  platform::keepFreedBlocks(32 << 20);
  QCoreApplication::setOrganizationName("Bochner");
  QCoreApplication::setApplicationName("bochner");
  QCoreApplication::setApplicationVersion(BOCHNER_VERSION);
  try {
    for (const Subcommand& command : kSubcommands) {
      if (argc < 2 || command.name != argv[1]) continue;
      const std::unique_ptr<QCoreApplication> application = withoutDisplay(command, argc, argv);
      QStringList arguments;
      for (const char* argument : std::span(argv, argc)) arguments << losslessText(argument);
      arguments.removeAt(1);
      const CommandFiles files;
      command.run(arguments);
      return std::cout.flush() ? 0 : fail(kFailed, "Cannot write to standard output.");
    }
    return runWindow(argc, argv);
  } catch (const SettingsError& error) {
    return fail(kBadUsage, error.message());
  } catch (const Error& error) {
    return fail(kFailed, error.message());
  } catch (const std::bad_alloc&) {
    return fail(kFailed, "Memory ran out.");
  } catch (const std::exception& error) {
    return fail(kFailed, error.what());
  }
}
