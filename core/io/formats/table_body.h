#pragma once

#include <deque>

#include "core/io/formats/table_layout.h"

namespace bochner {

/// Takes the records under a table's header, and hands on those that are data. Comments are
/// skipped, and so are summaries and notes at the end.
class TableBody {
 public:
  /// Gives the builder the layout's names and declarations.
  TableBody(const TableLayout& layout, TableBuilder& builder);

  void add(Record fields, Index line, FieldDetails details = {});

  void finish();

 private:
  /// A copy of a record that may be a summary or a note at the end of the table. It is held back,
  /// and counts as data after all if data follows it.
  struct HeldRecord {
    HeldRecord(Record given, Index onLine, FieldDetails givenDetails, bool mayBeSummary);
    HeldRecord(const HeldRecord&) = delete;
    HeldRecord& operator=(const HeldRecord&) = delete;

    std::deque<std::string> texts;  ///< Owns the text that `fields` and `details` refer to.
    std::vector<std::string_view> fields;
    std::vector<FieldDetail> details;
    Index line;
    bool summary;
    bool afterGap = false;
  };

  bool fits(Record fields) const;
  bool canBePredicted(Record fields) const;
  bool looksLikeSummary(Record fields) const;
  bool looksLikeNote(Record fields) const;
  bool isDataAfterAll(const HeldRecord& record);
  bool resemblesData(Record fields) const;
  void addFirstHeld();
  void addData(Record fields, Index line, FieldDetails details);
  [[noreturn]] void refuseSize(Record fields, Index line) const;

  const TableLayout& layout_;
  TableBuilder& builder_;
  const Table& table_;
  MissingMarks marks_;
  std::deque<HeldRecord> held_;
  std::vector<std::string_view> padded_;
  Index comments_ = 0;
  bool hasUnnamedRow_ = false;
  bool afterGap_ = false;  ///< Whether a blank row has come since the last row of data.
};

}  // namespace bochner
