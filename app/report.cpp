#include "app/command_line.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/bundle.h"
#include "core/settings/validation.h"
#include "ui/plot/report_pdf.h"

namespace bochner {

void runReport(const QStringList& arguments) {
  CommandLine commandLine(
      "report",
      "Trains as train does, and writes a PDF with the data, the settings, the measures, the "
      "Explain tab's figures and the command that repeats the run.");
  commandLine.addSettings();
  commandLine.addAlong();
  commandLine.add({{"o", "output"}, "The file to write: .pdf.", "FILE"});
  commandLine.parse(arguments);
  const std::filesystem::path output = commandLine.output();
  if (pathToQt(output.extension()).toLower() != ".pdf")
    throw SettingsError(inQuotes(platform::textOf(output.filename())) + " must end in .pdf.");
  throwIfAny(validate(commandLine.settings()));

  const Execution execution = terminalExecution();
  const bool saved = commandLine.argument(0).ends_with(kWorkspaceBundle.ending);
  saveAtomically(output,
                 reportPdf(makeReport(commandLine.contents(execution),
                                      saved ? commandLine.pathArgument(0) : std::filesystem::path(),
                                      execution)));
}

}  // namespace bochner
