#pragma once

#include "core/io/files/byte_stream.h"

namespace bochner {

/// The text that `bytes` hold, out of any gz, bz2, xz, zst or tar around it. Throws DataError,
/// saying what to do, for a kind of file that is known and is not read.
std::unique_ptr<ByteStream> unpacked(std::unique_ptr<ByteStream> bytes, const std::string& name);

/// Whether an archive's entry is one of the hidden files that macOS adds.
bool isMacClutter(std::string_view entry);

}  // namespace bochner
