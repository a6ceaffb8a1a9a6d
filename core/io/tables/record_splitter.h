#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/io/tables/table.h"

struct csv_parser;

namespace bochner {

/// Cuts the lines of delimited text into trimmed fields. A quoted field may span lines.
class RecordSplitter {
 public:
  enum class Outcome {
    Complete,
    Unfinished,  ///< Inside quotation marks: the next line continues it.
    BrokenQuotes,
  };

  explicit RecordSplitter(char separator);
  ~RecordSplitter();
  RecordSplitter(const RecordSplitter&) = delete;
  RecordSplitter& operator=(const RecordSplitter&) = delete;

  Outcome add(std::string_view line);

  /// Of the record just completed; valid until the next line, and while that record's line is.
  Record fields() const { return fields_; }

  /// The size of an unfinished record.
  Index pendingBytes() const { return pendingBytes_; }

 private:
  void splitPlainly(std::string_view line);
  Outcome splitQuoted(std::string_view line);

  char separator_;
  std::unique_ptr<csv_parser> parser_;
  std::vector<std::string> unquoted_;
  std::vector<std::string_view> fields_;
  Index pendingBytes_ = 0;
};

/// Whether every field is empty.
bool isBlank(Record fields);

}  // namespace bochner
