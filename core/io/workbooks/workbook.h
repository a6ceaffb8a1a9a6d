#pragma once

#include <functional>

#include "core/io/files/zip_file.h"
#include "core/io/formats/table_layout.h"
#include "core/io/workbooks/sheet_grid.h"

namespace bochner {

struct Worksheet {
  std::string name;
  bool hidden = false;
  std::function<std::shared_ptr<const SheetGrid>()> cells{};
};

/// The name of an xlsx file's workbook part; absent if the zip is no such file.
std::optional<std::string> xlsxWorkbookPart(const ZipFile& zip);

/// The sheets of an xlsx or ods workbook, in order. `zip` and `execution` must outlive them.
std::vector<Worksheet> xlsxSheets(const ZipFile& zip, const Execution& execution);
std::vector<Worksheet> odsSheets(const ZipFile& zip, const Execution& execution);

bool isWorkbook(const ZipFile& zip);

/// Reads the sheet that the options name, or else the first that holds a table.
void readWorkbook(const ZipFile& zip, TableBuilder& builder, const LayoutChoice& layoutOf,
                  const Execution& execution);

}  // namespace bochner
