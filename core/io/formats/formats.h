#pragma once

#include "core/io/formats/line_reader.h"
#include "core/io/formats/table_layout.h"

namespace bochner {

/// The formats of text. Each reads all of `lines`, and throws DataError with a line number.
void readDelimited(LineReader& lines, TableBuilder& builder, const LayoutChoice& layoutOf);
void readLibsvm(LineReader& lines, TableBuilder& builder);
void readArff(LineReader& lines, TableBuilder& builder);

/// Each judges by the first lines.
bool looksLikeLibsvm(const std::vector<std::string_view>& head);
bool looksLikeArff(const std::vector<std::string_view>& head);

}  // namespace bochner
