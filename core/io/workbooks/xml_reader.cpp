#include "core/io/workbooks/xml_reader.h"

#include <charconv>

#include <orcus/sax_parser.hpp>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {

// NOLINTBEGIN(readability-identifier-naming): liborcus chooses the names.
class XmlReader::Events : public orcus::sax_handler {
 public:
  Events(XmlReader& reader, const Execution& execution, std::size_t size)
      : reader_(reader), execution_(execution), size_(static_cast<double>(size)) {}

  /// An element's attributes come before it.
  void attribute(const orcus::sax::parser_attribute& given) {
    reader_.attributes_.push_back(
        {given.ns, given.name,
         given.transient ? reader_.decodedValues_.emplace_back(given.value) : given.value});
  }

  void end_declaration(std::string_view /*name*/) { reader_.attributes_.clear(); }

  void start_element(const orcus::sax::parser_element& element) {
    constexpr Index kElementsBetweenReports = 1 << 16;
    reader_.open(element.name);
    reader_.attributes_.clear();
    if (!reader_.decodedValues_.empty()) reader_.decodedValues_.clear();
    ++depth_;
    if (++elements_ % kElementsBetweenReports != 0) return;
    execution_.checkStop();
    execution_.report(static_cast<double>(element.end_pos) / size_);
  }

  void end_element(const orcus::sax::parser_element& element) {
    reader_.close(element.name);
    --depth_;
  }

  void characters(std::string_view characters, bool /*transient*/) { reader_.text(characters); }

  bool isWhole() const { return elements_ > 0 && depth_ == 0; }

 private:
  XmlReader& reader_;
  const Execution& execution_;
  double size_;
  Index elements_ = 0;
  Index depth_ = 0;
};
// NOLINTEND(readability-identifier-naming)

void XmlReader::read(const ZipFile& zip, const std::string& part, const Execution& execution) {
  const std::string xml = zip.content(part, execution.quiet());
  Events events(*this, execution, xml.size());
  try {
    // The parser looks past the end of a part that stops in the middle of a tag.
    if (trimmed(xml).ends_with('>'))
      orcus::sax_parser<Events>(xml.data(), xml.size(), events).parse();
  } catch (const orcus::general_error&) {
    refuseDamaged(zip.name(), (inQuotes(part) + " is not sound XML").c_str());
  }
  if (!events.isWhole()) refuseDamaged(zip.name(), (inQuotes(part) + " is not whole").c_str());
}

std::string_view XmlReader::attribute(std::string_view name, std::string_view prefix) const {
  for (const Attribute& each : attributes_) {
    if (each.name == name && (prefix.empty() || each.prefix == prefix)) return each.value;
  }
  return {};
}

Index XmlReader::wholeAttribute(std::string_view name, Index otherwise) const {
  return wholeNumberIn(attribute(name), otherwise);
}

Index wholeNumberIn(std::string_view text, Index otherwise) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && number >= 0 ? number : otherwise;
}

}  // namespace bochner
