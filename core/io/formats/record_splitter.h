#pragma once

#include <string>
#include <vector>

#include "core/io/formats/table_builder.h"

namespace bochner {

/// Cuts the lines of delimited text into trimmed fields. A field that starts with a quotation mark
/// may hold separators and span lines. Anywhere else, as in 5" disk, the mark quotes nothing.
class RecordSplitter {
 public:
  enum class Outcome {
    Complete,
    Unfinished,  ///< Inside quotation marks: the next line continues it.
    BrokenQuotes,
  };

  explicit RecordSplitter(char separator) : separator_(separator) {}

  Outcome add(std::string_view line);

  /// Of the record just completed; valid until the next line, and while that record's line is.
  Record fields() const { return fields_; }

  /// Its fields that have spaces around them, and its quoted words. Quotation marks around every
  /// field say nothing, and neither does a space after every separator.
  FieldDetails details() const { return details_; }

  /// The size of an unfinished record.
  Index pendingBytes() const { return pendingBytes_; }

 private:
  void splitPlainly(std::string_view line);
  Outcome splitQuoted(std::string_view rest);
  void startField(std::string_view& rest, std::string_view ends);
  void takeQuoted(std::string_view& rest);
  void skipPadding(std::string_view& rest) const;
  void addField(std::string_view spelling, bool quotedWord);
  void complete();
  void dropPadding();

  char separator_;
  std::vector<std::string> unquoted_;
  std::vector<std::string_view> fields_;
  std::vector<FieldDetail> details_;
  std::vector<Index> quoted_;  ///< The positions of the fields in quotation marks.
  Index pendingBytes_ = 0;
  bool inQuotes_ = false;
};

}  // namespace bochner
