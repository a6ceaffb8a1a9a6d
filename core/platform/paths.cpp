#include "core/platform/paths.h"

#include <cerrno>

#include <fcntl.h>
#include <unistd.h>

namespace bochner::platform {

std::filesystem::path pathOf(std::string_view text) {
  return text;
}

std::string textOf(const std::filesystem::path& path) {
  return path.native();
}

InputFile::InputFile(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category());
}

InputFile::~InputFile() {
  close(descriptor_);
}

int InputFile::rewoundCopy() const {
  lseek(descriptor_, 0, SEEK_SET);
  return fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
}

}  // namespace bochner::platform
