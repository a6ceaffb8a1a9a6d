#pragma once

#include "core/io/files/byte_stream.h"
#include "core/io/formats/table_builder.h"

namespace bochner {

/// Whether the first bytes are those of a PNG, JPEG, GIF or BMP file.
bool looksLikePicture(std::string_view head);

/// Reads a picture as a table with a row for each pixel: x, y from the bottom, and brightness from
/// 0 to 1. A large picture is shrunk.
void readPicture(ByteStream& bytes, TableBuilder& builder);

}  // namespace bochner
