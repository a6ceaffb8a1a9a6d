#pragma once

#include "core/io/columns/column_reader.h"

namespace bochner {

struct CategoryColumn {
  Column column;
  std::vector<Message> notes{};  ///< On spellings that were made one, or that stay apart.
};

/// Each word and number is a category, unless there are over kMostClasses. Words that differ only
/// in case are one, under the training file's spelling or else the commonest. A number keeps its
/// first spelling if it is a label.
std::optional<CategoryColumn> readCategories(const ColumnReader& reader, bool labels);

}  // namespace bochner
