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
    Unfinished,  ///< The line ends inside quotation marks, so the next line continues the record.
    BrokenQuotes,
  };

  explicit RecordSplitter(char separator) : separator_(separator) {}

  Outcome add(std::string_view line);

  /// The fields of the record just completed. They are valid until the next add(), and only while
  /// the line that was given is.
  Record fields() const { return fields_; }

  /// The details of that record's fields that have spaces around them or are quoted words.
  /// Quotation marks around every field are not reported, and neither is a space after every
  /// separator.
  FieldDetails details() const { return details_; }

  /// The bytes of the unfinished record so far, or 0 if there is none.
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
