#pragma once

#include "core/io/formats/table_layout.h"

namespace bochner {

/// Takes the records under a table's header, and hands on those that are data. Comments are
/// skipped, and so are summaries and notes at the end.
class TableBody {
 public:
  /// Gives the builder the layout's names and declarations.
  TableBody(const TableLayout& layout, TableBuilder& builder);

  /// `quoted` has the positions of the fields that were in quotation marks.
  void add(Record fields, Index line, std::span<const Index> quoted = {});

  void finish();

 private:
  /// A record that is data after all if data follows it.
  struct HeldRecord {
    std::vector<std::string> fields;
    Index line = 0;
    bool summary = false;
  };

  bool fits(Record fields) const;
  bool looksLikeSummary(Record fields) const;
  bool looksLikeNote(Record fields) const;
  void addData(Record fields, Index line, std::span<const Index> quoted);
  [[noreturn]] void refuseSize(Record fields, Index line) const;

  const TableLayout& layout_;
  TableBuilder& builder_;
  const Table& table_;
  MissingMarks marks_;
  std::vector<HeldRecord> held_;
  std::vector<std::string_view> padded_;
  std::vector<Index> literal_;
  Index comments_ = 0;
  bool afterGap_ = false;  ///< Whether a blank row has come since the last row of data.
};

}  // namespace bochner
