#pragma once

#include <map>
#include <string>

#include "core/base/execution.h"
#include "core/io/cells/import_options.h"

namespace bochner {

/// The files of a zip archive, by name.
using ZipEntries = std::map<std::string, std::string>;

/// The same entries always give the same bytes.
std::string packZip(const ZipEntries& entries, bool compress);

/// Throws DataError if it cannot be read, is damaged, or would unpack past the machine's memory.
/// `noun` is what the file was taken for.
ZipEntries unpackZip(const DataOrigin& given, const std::string& noun, const Execution& execution);

}  // namespace bochner
