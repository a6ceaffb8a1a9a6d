#include "app/commands.h"
#include "app/flags.h"
#include "app/save_model.h"
#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/models/model_export.h"
#include "core/platform/paths.h"

namespace bochner {

void runExport(const QStringList& arguments) {
  Flags flags("export", "Writes a saved model as ONNX, or as a Python file that needs only NumPy.");
  flags.addArgument("MODEL", "A file from train --save-model, or from the window.");
  flags.add({{"o", "output"}, "The file to write: .onnx or .py.", "FILE"});
  addDoubleFlag(flags);
  flags.parse(arguments);

  const std::filesystem::path output = flags.output();
  if (&modelFormatOf(output) == &kModelFormats.front())
    throw SettingsError(inQuotes(platform::textOf(output)) + " must end in .onnx or .py.");
  saveModel(readModel(DataOrigin::file(flags.pathArgument(0))), output, flags);
}

}  // namespace bochner
