#pragma once

#include <string>
#include <vector>

#include "core/io/files/zip_file.h"

namespace bochner::test {

/// Workbooks around given XML, laid out as ECMA-376 and OpenDocument 1.3 say.

struct SheetXml {
  std::string name;
  std::string xml;
  bool hidden = false;
};

/// Its shared strings are "shared" and "two runs". Its styles are, from 0: general, a built-in
/// date, a built-in percentage, a custom date and time, a time, and a number with a quoted "d%".
inline std::string xlsxWith(const std::vector<SheetXml>& sheets,
                            const std::string& properties = "") {
  ZipEntries parts{
      {"xl/sharedStrings.xml",
       "<sst><si><t>shared</t></si><si><r><t>two "
       "</t></r><r><t>runs</t></r><rPh><t>no</t></rPh></si></sst>"},
      {"xl/styles.xml",
       R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d\-mmm\-yy\ h:mm"/>)"
       R"(<numFmt numFmtId="165" formatCode="[Red]0.0&quot;d%&quot;"/></numFmts>)"
       R"(<cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/>)"
       R"(<xf numFmtId="10"/><xf numFmtId="164"/><xf numFmtId="20"/><xf numFmtId="165"/></cellXfs></styleSheet>)"}};
  std::string listed;
  std::string relations =
      R"(<Relationship Id="s" Type="r/styles" Target="styles.xml"/>)"
      R"(<Relationship Id="t" Type="r/sharedStrings" Target="/xl/sharedStrings.xml"/>)";
  for (const SheetXml& sheet : sheets) {
    const std::string id = "part" + std::to_string(parts.size());
    parts["xl/" + id] = sheet.xml;
    listed += "<sheet name=\"" + sheet.name + "\" r:id=\"" + id +
              (sheet.hidden ? R"(" state="hidden"/>)" : "\"/>");
    relations.append("<Relationship Id=\"")
        .append(id)
        .append(R"(" Type="r/worksheet" Target=")")
        .append(id)
        .append("\"/>");
  }
  parts["xl/workbook.xml"] =
      "<workbook><workbookPr " + properties + "/><sheets>" + listed + "</sheets></workbook>";
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + relations + "</Relationships>";
  return packZip(parts, false);
}

inline std::string odsWith(const std::string& content,
                           const std::string& manifest = "<manifest/>") {
  return packZip({{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
                  {"META-INF/manifest.xml", manifest},
                  {"content.xml", content}},
                 false);
}

}  // namespace bochner::test
