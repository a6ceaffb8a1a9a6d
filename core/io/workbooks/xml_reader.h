#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/io/files/zip_file.h"

namespace bochner {

/// Reads one XML part of a workbook, with Expat.
class XmlReader {
 public:
  virtual ~XmlReader() = default;

  /// Throws DataError if the part is not there, or is not XML.
  void read(const ZipFile& zip, const std::string& part, const Execution& execution);

 protected:
  /// Elements and attributes are named without their prefix, which each file is free to choose.
  virtual void open(std::string_view element) = 0;
  virtual void close(std::string_view /*element*/) {}
  virtual void text(std::string_view /*characters*/) {}

  /// The value of an attribute of the element that is being opened; empty if it has no such
  /// attribute.
  std::string_view attribute(std::string_view name) const;

  /// Whether any attribute of that name has the value.
  bool hasAttribute(std::string_view name, std::string_view value) const;
  bool isTrue(std::string_view name) const {
    return hasAttribute(name, "1") || hasAttribute(name, "true");
  }

  /// The attribute's value as a whole number from 0 up, or `otherwise` if it is not one.
  Index wholeAttribute(std::string_view name, Index otherwise) const;

 private:
  class Events;

  struct Attribute {
    std::string_view name;
    std::string_view value;
  };

  std::vector<Attribute> attributes_;
};

/// Reads a part of which only the attributes matter.
class XmlElements final : public XmlReader {
 public:
  using Visitor = std::function<void(std::string_view element, const XmlElements& attributes)>;

  explicit XmlElements(Visitor visit) : visit_(std::move(visit)) {}

  using XmlReader::attribute;
  using XmlReader::isTrue;

 private:
  void open(std::string_view element) override { visit_(element, *this); }

  Visitor visit_;
};

/// A count or a position in a workbook; `otherwise` unless the text is a whole number from 0 up.
Index wholeNumberIn(std::string_view text, Index otherwise);

}  // namespace bochner
