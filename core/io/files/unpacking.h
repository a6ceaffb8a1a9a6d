#pragma once

#include "core/io/files/byte_stream.h"

namespace bochner {

/// The contents of `bytes`, with any gz, bz2, xz, zst or tar wrapping removed. If they are a known
/// kind of file that Bochner cannot read, such as a PDF, it throws a DataError that says what to
/// do.
std::unique_ptr<ByteStream> unpacked(std::unique_ptr<ByteStream> bytes, const std::string& name);

/// Whether an archive's entry is one of the hidden files that macOS adds.
bool isMacClutter(std::string_view entry);

}  // namespace bochner
