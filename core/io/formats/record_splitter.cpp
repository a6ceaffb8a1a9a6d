#include "core/io/formats/record_splitter.h"

#include "core/base/text.h"

namespace bochner {

RecordSplitter::Outcome RecordSplitter::add(std::string_view line) {
  if (inQuotes_) {
    unquoted_.back() += '\n';
  } else {
    fields_.clear();
    details_.clear();
    quoted_.clear();
    unquoted_.clear();
    if (line.find('"') == std::string_view::npos) {
      splitPlainly(line);
      dropPadding();
      return Outcome::Complete;
    }
  }
  const Outcome outcome = splitQuoted(line);
  pendingBytes_ = outcome == Outcome::Unfinished ? pendingBytes_ + std::ssize(line) + 1 : 0;
  if (outcome == Outcome::Complete) complete();
  return outcome;
}

[[gnu::always_inline]] inline void RecordSplitter::addField(std::string_view spelling,
                                                            bool quotedWord) {
  const std::string_view text = trimmed(spelling);
  if (quotedWord || text.size() != spelling.size()) {
    const auto type = quotedWord ? StoredCell::Type::QuotedText : StoredCell::Type::Text;
    details_.push_back({std::ssize(fields_), spelling, {type}});
  }
  fields_.push_back(text);
}

void RecordSplitter::splitPlainly(std::string_view line) {
  if (separator_ == ' ') return splitWords(line, fields_);
  const char* begin = line.data();
  const char* end = begin + line.size();
  for (const char* at = begin; at != end; ++at) {
    if (*at != separator_) continue;
    addField({begin, at}, false);
    begin = at + 1;
  }
  addField({begin, end}, false);
}

RecordSplitter::Outcome RecordSplitter::splitQuoted(std::string_view rest) {
  const std::string ends = separator_ == ' ' ? " \t" : std::string(1, separator_);
  for (;; rest.remove_prefix(1)) {
    if (!inQuotes_) {
      const std::string_view padded = rest;
      skipPadding(rest);
      if (separator_ != ' ' && !rest.starts_with('"')) rest = padded;
      if (rest.empty() && separator_ == ' ') return Outcome::Complete;
      startField(rest, ends);
    }
    if (inQuotes_) takeQuoted(rest);
    if (inQuotes_) return Outcome::Unfinished;
    if (separator_ != ' ') skipPadding(rest);
    if (rest.empty()) return Outcome::Complete;
    if (ends.find(rest[0]) == std::string::npos) return Outcome::BrokenQuotes;
  }
}

/// Takes its opening mark or, if it has none, all of it.
void RecordSplitter::startField(std::string_view& rest, std::string_view ends) {
  inQuotes_ = rest.starts_with('"');
  if (inQuotes_) quoted_.push_back(std::ssize(unquoted_));
  const std::string_view bare = inQuotes_ ? "" : rest.substr(0, rest.find_first_of(ends));
  unquoted_.emplace_back(bare);
  rest.remove_prefix(inQuotes_ ? 1 : bare.size());
}

/// Up to the closing mark, or the end of the line. Two marks stand for one.
void RecordSplitter::takeQuoted(std::string_view& rest) {
  for (;;) {
    const std::size_t mark = rest.find('"');
    unquoted_.back() += rest.substr(0, mark);
    if (mark == std::string_view::npos) return;
    rest.remove_prefix(mark + 1);
    inQuotes_ = rest.starts_with('"');
    if (!inQuotes_) return;
    unquoted_.back() += '"';
    rest.remove_prefix(1);
  }
}

void RecordSplitter::skipPadding(std::string_view& rest) const {
  while (rest.starts_with(' ') || (rest.starts_with('\t') && separator_ != '\t'))
    rest.remove_prefix(1);
}

void RecordSplitter::complete() {
  const auto isEmpty = [](std::string_view field) { return trimmed(field).empty(); };
  std::erase_if(quoted_, [&](Index j) { return isEmpty(unquoted_[j]); });
  const Index empty = std::count_if(unquoted_.begin(), unquoted_.end(), isEmpty);
  if (std::ssize(quoted_) + empty == std::ssize(unquoted_)) quoted_.clear();
  for (const std::string& field : unquoted_) {
    addField(field, std::binary_search(quoted_.begin(), quoted_.end(), std::ssize(fields_)) &&
                        std::isalpha(static_cast<unsigned char>(trimmed(field)[0])) != 0);
  }
  dropPadding();
}

/// Spaces around nearly every field lay the row out, and are no part of its cells.
void RecordSplitter::dropPadding() {
  const auto isPadding = [](const FieldDetail& detail) {
    return detail.stored.type == StoredCell::Type::Text;
  };
  if (details_.empty() || fields_.size() <= 2) return;
  const Index bare = std::ssize(fields_) - std::ssize(quoted_);
  const Index padded = std::ranges::count_if(details_, isPadding);
  if (padded > 1 && padded + 1 >= bare) std::erase_if(details_, isPadding);
}

}  // namespace bochner
