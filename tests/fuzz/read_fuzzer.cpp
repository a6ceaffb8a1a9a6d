#include <cstdlib>

#include "core/io/tables/data_file.h"
#include "core/settings/kernel_text.h"
#include "tests/fuzz/bundles.h"
#include "tests/support/workbooks.h"

namespace {

using namespace bochner;

std::string_view fuzzedFormat() {
  return std::getenv("BOCHNER_FUZZ_FORMAT");
}

void require(bool holds) {
  if (!holds) std::abort();
}

void checkColumn(const Column& column, Index rows, bool mayBeMissing) {
  require(column.values.size() == rows);
  for (Index i = 0; i < rows; ++i) {
    const double value = column.values[i];
    if (std::isnan(value)) {
      require(mayBeMissing);
    } else {
      require(column.categorical()
                  ? value >= 0 && value < static_cast<double>(column.categories.size())
                  : std::isfinite(value));
    }
  }
}

void checkDataset(const Dataset& data) {
  require(data.rows() > 0 && !data.inputs.empty());
  for (const Column& column : data.inputs) checkColumn(column, data.rows(), true);
  for (const Column& column : data.leftOut) checkColumn(column, data.rows(), true);
  if (data.target.values.size() > 0) checkColumn(data.target, data.rows(), false);
}

/// The input's length picks the options, so that the seeds can be ordinary files.
ImportOptions optionsFor(std::size_t size) {
  ImportOptions options;
  if (size % 5 == 1) options.header = size % 2 == 0;
  if (size % 7 == 1) options.decimalMark = size % 2 == 0 ? DecimalMark::Point : DecimalMark::Comma;
  if (size % 11 == 1) options.roles["2"] = static_cast<ColumnRole>(size % 3);
  options.noTarget = size % 13 == 1;
  options.targetIsClass = size % 17 == 1;
  return options;
}

/// For a workbook, the input is the XML of one sheet.
DataOrigin originOf(std::string_view bytes) {
  const bool workbook = fuzzedFormat() == "xlsx" || fuzzedFormat() == "ods";
  const std::string text(bytes);
  return DataOrigin::memory("input", !workbook                 ? text
                                     : fuzzedFormat() == "ods" ? test::odsWith(text)
                                                               : test::xlsxWith({{"Sheet", text}}));
}

}  // namespace

/// Any input gives a sound data set or an Error. What follows a form feed is a test file.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  const std::size_t split = bytes.find('\f');
  const ImportOptions options = optionsFor(size);
  try {
    if (fuzzedFormat() == "kernel") {
      require(parseKernel(kernelText(parseKernel(bytes))) == parseKernel(bytes));
      return 0;
    }
    if (test::fuzzBundle(fuzzedFormat(), bytes)) return 0;
    Import import{originOf(bytes.substr(0, split)), {}, options};
    if (split != std::string_view::npos) import.test = originOf(bytes.substr(split + 1));
    const DataSource source = readData(import);
    checkDataset(*source.dataset());
    if (!source.testDataset) return 0;
    checkDataset(*source.testDataset);
    require(source.testDataset->inputs.size() == source.dataset()->inputs.size());
  } catch (const Error&) {
  }
  return 0;
}
