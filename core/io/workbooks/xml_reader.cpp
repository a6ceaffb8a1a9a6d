#include "core/io/workbooks/xml_reader.h"

#include <charconv>

#include <expat.h>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {

/// Expat's callbacks. An exception may not pass through C, so it waits until the parser has
/// stopped.
class XmlReader::Events {
 public:
  explicit Events(XmlReader& reader) : reader_(reader) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), guarded<&Events::open>, guarded<&Events::close>);
    XML_SetCharacterDataHandler(parser_.get(), guarded<&Events::text>);
  }

  /// False if it is not sound XML.
  bool parse(std::string_view bytes, bool last) {
    const XML_Status status =
        XML_Parse(parser_.get(), bytes.data(), static_cast<int>(bytes.size()), last ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    return status == XML_STATUS_OK;
  }

 private:
  template <auto Handle, class... Arguments>
  static void guarded(void* data, Arguments... arguments) {
    Events& events = *static_cast<Events*>(data);
    try {
      if (!events.failure_) (events.*Handle)(arguments...);
    } catch (...) {
      events.failure_ = std::current_exception();
      XML_StopParser(events.parser_.get(), XML_FALSE);
    }
  }

  static Attribute named(std::string_view whole, std::string_view value = {}) {
    const std::size_t colon = std::find(whole.begin(), whole.end(), ':') - whole.begin();
    return {colon == whole.size() ? whole : whole.substr(colon + 1), value};
  }

  void open(const char* element, const char** attributes) {
    for (; *attributes != nullptr; attributes += 2)
      reader_.attributes_.push_back(named(attributes[0], attributes[1]));
    reader_.open(named(element).name);
    reader_.attributes_.clear();
  }
  void close(const char* element) { reader_.close(named(element).name); }
  void text(const char* characters, int size) { reader_.text(std::string_view(characters, size)); }

  XmlReader& reader_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_{XML_ParserCreate(nullptr),
                                                                  XML_ParserFree};
  std::exception_ptr failure_;
};

void XmlReader::read(const ZipFile& zip, const std::string& part, const Execution& execution) {
  const std::string whole = zip.content(part, execution.quiet());
  const std::string_view xml = trimmed(whole);
  const Partition pieces{std::ssize(xml), 1 << 20};
  Events events(*this);
  for (Index p = 0; p < pieces.count(); ++p) {
    execution.checkStop();
    if (!events.parse(xml.substr(pieces[p].begin, pieces[p].size), false))
      refuseDamaged(zip.name(), (inQuotes(part) + " is not sound XML").c_str());
    if (p > 0) execution.report(static_cast<double>(p) / static_cast<double>(pieces.count()));
  }
  if (!events.parse({}, true))
    refuseDamaged(zip.name(), (inQuotes(part) + " is not whole").c_str());
}

std::string_view XmlReader::attribute(std::string_view name) const {
  for (const Attribute& each : attributes_) {
    if (each.name == name) return each.value;
  }
  return {};
}

bool XmlReader::hasAttribute(std::string_view name, std::string_view value) const {
  return std::any_of(attributes_.begin(), attributes_.end(), [&](const Attribute& each) {
    return each.name == name && each.value == value;
  });
}

Index XmlReader::wholeAttribute(std::string_view name, Index otherwise) const {
  return wholeNumberIn(attribute(name), otherwise);
}

Index wholeNumberIn(std::string_view text, Index otherwise) {
  int number = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, number);
  return error == std::errc() && end == last && number >= 0 ? number : otherwise;
}

}  // namespace bochner
