#include "core/io/files/atomic_file.h"

#include <functional>
#include <system_error>

#include "core/base/errors.h"
#include "core/io/files/input_claim.h"
#include "core/platform/output_file.h"
#include "core/platform/paths.h"

namespace bochner {

namespace {

void namingTheFault(const std::filesystem::path& path, const std::function<void()>& write) {
  try {
    write();
  } catch (const std::system_error& error) {
    std::error_code unknown;
    const bool noFolder = path.has_parent_path() && status(path.parent_path(), unknown).type() ==
                                                        std::filesystem::file_type::not_found;
    throw Error("Cannot write " + platform::textOf(path) + ": " +
                (noFolder ? "there is no folder " + platform::textOf(path.parent_path())
                          : error.code().message()) +
                ".");
  }
}

}  // namespace

void requireWritable(const std::filesystem::path& path) {
  requireNotAnInput(path);
  namingTheFault(path, [&] { platform::checkWritable(path); });
}

void saveAtomically(const std::filesystem::path& path, std::string_view bytes,
                    const std::filesystem::path& earlierVersion) {
  if (!platform::isSameFile(path, earlierVersion)) requireNotAnInput(path);
  namingTheFault(path, [&] { platform::writeWhole(path, bytes); });
}

}  // namespace bochner
