#include "core/io/formats/record_splitter.h"

#include "core/base/text.h"

namespace bochner {

RecordSplitter::Outcome RecordSplitter::add(std::string_view line) {
  if (inQuotes_) {
    unquoted_.back() += '\n';
  } else {
    fields_.clear();
    quoted_.clear();
    unquoted_.clear();
    if (line.find('"') == std::string_view::npos) {
      splitPlainly(line);
      return Outcome::Complete;
    }
  }
  const Outcome outcome = splitQuoted(line);
  pendingBytes_ = outcome == Outcome::Unfinished ? pendingBytes_ + std::ssize(line) + 1 : 0;
  if (outcome == Outcome::Complete) complete();
  return outcome;
}

void RecordSplitter::splitPlainly(std::string_view line) {
  if (separator_ == ' ') return splitWords(line, fields_);
  const char* begin = line.data();
  const char* end = begin + line.size();
  for (const char* at = begin; at != end; ++at) {
    if (*at != separator_) continue;
    fields_.push_back(trimmed({begin, at}));
    begin = at + 1;
  }
  fields_.push_back(trimmed({begin, end}));
}

RecordSplitter::Outcome RecordSplitter::splitQuoted(std::string_view rest) {
  const std::string ends = separator_ == ' ' ? " \t" : std::string(1, separator_);
  for (;; rest.remove_prefix(1)) {
    if (!inQuotes_) {
      skipPadding(rest);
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
  for (const std::string& field : unquoted_) fields_.push_back(trimmed(field));
  std::erase_if(quoted_, [this](Index j) { return fields_[j].empty(); });
  if (std::ssize(quoted_) + std::count(fields_.begin(), fields_.end(), "") == std::ssize(fields_))
    quoted_.clear();
}

}  // namespace bochner
