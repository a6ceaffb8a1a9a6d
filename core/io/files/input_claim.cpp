#include "core/io/files/input_claim.h"

#include <mutex>
#include <optional>
#include <vector>

#include "core/base/errors.h"
#include "core/platform/paths.h"

namespace bochner {
namespace {

struct Claims {
  struct Command {
    std::vector<std::shared_ptr<const std::filesystem::path>> inputs;
    std::vector<std::filesystem::path> outputs;
  };

  std::mutex mutex;
  std::vector<std::weak_ptr<const std::filesystem::path>> inputs;
  std::optional<Command> command;
};

Claims& claims() {
  static Claims all;
  return all;
}

void requireDifferentFiles(const std::filesystem::path& input,
                           const std::filesystem::path& output) {
  if (!platform::isSameFile(input, output)) return;
  const std::string which = input == output ? "it is an input"
                            : input == platform::standardInput()
                                ? "it is the same file as standard input"
                                : "it is the same file as the input " + platform::textOf(input);
  throw SettingsError("Cannot write " + platform::textOf(output) + ": " + which +
                      ", which would be lost. Choose another name.");
}

}  // namespace

InputClaim::InputClaim(const std::filesystem::path& file)
    : file_(std::make_shared<const std::filesystem::path>(file)) {
  Claims& all = claims();
  const std::scoped_lock lock(all.mutex);
  if (all.command) {
    for (const std::filesystem::path& output : all.command->outputs)
      requireDifferentFiles(file, output);
    all.command->inputs.push_back(file_);
  }
  std::erase_if(all.inputs, [](const auto& input) { return input.expired(); });
  all.inputs.emplace_back(file_);
}

CommandFiles::CommandFiles() {
  const std::scoped_lock lock(claims().mutex);
  claims().command = Claims::Command{};
}

CommandFiles::~CommandFiles() {
  const std::scoped_lock lock(claims().mutex);
  claims().command.reset();
}

void requireNotAnInput(const std::filesystem::path& output) {
  Claims& all = claims();
  const std::scoped_lock lock(all.mutex);
  for (const auto& claim : all.inputs) {
    if (const auto input = claim.lock()) requireDifferentFiles(*input, output);
  }
  if (all.command) all.command->outputs.push_back(output);
}

}  // namespace bochner
