#pragma once

#include "core/io/formats/line_reader.h"
#include "core/io/formats/table_layout.h"

namespace bochner {

/// The readers of the text formats. Each reads all of `lines` into `builder`, and throws DataError
/// with a line number.
void readDelimited(LineReader& lines, TableBuilder& builder, const LayoutChoice& layoutOf);
void readLibsvm(LineReader& lines, TableBuilder& builder);
void readArff(LineReader& lines, TableBuilder& builder);

/// Whether a file whose first lines are `head` seems to be in each format.
bool looksLikeLibsvm(const std::vector<std::string_view>& head);
bool looksLikeArff(const std::vector<std::string_view>& head);

}  // namespace bochner
