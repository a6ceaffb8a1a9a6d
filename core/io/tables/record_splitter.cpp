#include "core/io/tables/record_splitter.h"

#include <csv.h>

#include "core/base/text.h"

namespace bochner {

RecordSplitter::RecordSplitter(char separator)
    : separator_(separator), parser_(std::make_unique<csv_parser>()) {}

RecordSplitter::~RecordSplitter() {
  csv_free(parser_.get());
}

RecordSplitter::Outcome RecordSplitter::add(std::string_view line) {
  if (pendingBytes_ == 0) {
    splitPlainly(line);
    // A quotation mark inside a field, as in 5" disk, quotes nothing.
    const auto quoted = [](std::string_view field) { return field.starts_with('"'); };
    if (line.find('"') == std::string_view::npos ||
        std::none_of(fields_.begin(), fields_.end(), quoted)) {
      return Outcome::Complete;
    }
    unquoted_.clear();
    csv_free(parser_.get());
    csv_init(parser_.get(), CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
    csv_set_delim(parser_.get(), separator_);
  }
  return splitQuoted(line);
}

void RecordSplitter::splitPlainly(std::string_view line) {
  fields_.clear();
  if (separator_ == ' ') return splitWords(line, fields_);
  const char* begin = line.begin();
  for (const char* at = begin; at != line.end(); ++at) {
    if (*at != separator_) continue;
    fields_.push_back(trimmed({begin, at}));
    begin = at + 1;
  }
  fields_.push_back(trimmed({begin, line.end()}));
}

RecordSplitter::Outcome RecordSplitter::splitQuoted(std::string_view line) {
  const auto onField = [](void* text, std::size_t size, void* self) {
    auto& splitter = *static_cast<RecordSplitter*>(self);
    // libcsv sees an empty field between two spaces.
    if (text == nullptr && splitter.separator_ == ' ') return;
    splitter.unquoted_.emplace_back(text == nullptr ? "" : static_cast<const char*>(text), size);
  };
  const auto onRecord = [](int, void* self) {
    static_cast<RecordSplitter*>(self)->pendingBytes_ = 0;
  };
  const std::string text = std::string(line) + '\n';
  pendingBytes_ += std::ssize(text);
  if (csv_parse(parser_.get(), text.data(), text.size(), onField, onRecord, this) != text.size()) {
    pendingBytes_ = 0;
    return Outcome::BrokenQuotes;
  }
  if (pendingBytes_ > 0) return Outcome::Unfinished;
  fields_.clear();
  for (const std::string& field : unquoted_) fields_.push_back(trimmed(field));
  return Outcome::Complete;
}

bool isBlank(Record fields) {
  return std::all_of(fields.begin(), fields.end(),
                     [](std::string_view field) { return field.empty(); });
}

}  // namespace bochner
