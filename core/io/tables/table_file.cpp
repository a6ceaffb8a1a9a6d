#include "core/io/tables/table_file.h"

#include "core/io/files/unpacking.h"
#include "core/io/formats/formats.h"
#include "core/io/formats/picture.h"
#include "core/io/workbooks/workbook.h"

namespace bochner {
namespace {

/// The format is found from the content, never from the name. A separator rules out LIBSVM.
void readAnyFormat(const DataOrigin& origin, TableBuilder& builder, const LayoutChoice& layoutOf,
                   const Execution& execution) {
  std::unique_ptr<ByteStream> bytes = openBytes(origin, execution);
  if (looksLikePicture(bytes->peek())) return readPicture(*bytes, builder);
  if (ZipFile::starts(bytes->peek())) {
    const ZipFile zip(rereadable(origin, *bytes));
    if (isWorkbook(zip)) return readWorkbook(zip, builder, layoutOf, execution);
    bytes = zip.openOnlyFile();
  }
  const ImportOptions& options = builder.options();
  if (options.sheet && builder.training() == nullptr)
    throw SettingsError(origin.name + " is not a workbook, so it has no sheet to choose" +
                        pointingAt("sheet") + ".");
  LineReader lines(unpacked(std::move(bytes), origin.name), origin.name, options.encoding,
                   execution);
  builder.followProgress([&lines] { return lines.fraction(); });
  const std::vector<std::string_view> head = lines.head();
  Format& format = builder.table().layout.format;
  format = looksLikeArff(head)                           ? Format::Arff
           : !options.separator && looksLikeLibsvm(head) ? Format::Libsvm
                                                         : Format::Delimited;
  if (format == Format::Arff) return readArff(lines, builder);
  if (format == Format::Libsvm) return readLibsvm(lines, builder);
  readDelimited(lines, builder, layoutOf);
}

}  // namespace

std::shared_ptr<const Table> readTable(const DataOrigin& origin, const ImportOptions& options,
                                       const ImportReport* training, const Execution& execution,
                                       ImportReport* soFar, LayoutChoice layoutOf,
                                       Index savedWidth) {
  if (!layoutOf)
    layoutOf = [&](HeadRows rows) { return findLayout(std::move(rows), options, training); };
  TableBuilder builder(origin.name, options, training, execution);
  builder.expectWidth(savedWidth);
  try {
    readAnyFormat(origin, builder, layoutOf, execution.during("Reading " + origin.name));
    if (builder.table().rows() == 0) throw DataError(origin.name + " has no rows of data.");
  } catch (const Error&) {
    if (soFar != nullptr) *soFar = builder.table().layout;
    throw;
  }
  return builder.finish();
}

std::shared_ptr<const Table> readTableAs(const DataOrigin& origin, ImportOptions options,
                                         const ImportReport& saved, const Execution& execution) {
  options.separator = saved.separator;
  options.sheet = saved.sheet;
  return readTable(
      origin, options, nullptr, execution, nullptr,
      [&saved](const HeadRows&) {
        TableLayout layout{
            .headerLine = saved.namedColumns ? std::optional(saved.firstLine - 1) : std::nullopt,
            .firstDataLine = saved.firstLine,
            .lastDataLine = saved.lastLine,
            .padsShortRows = saved.padsShortRows};
        for (const ColumnReport& column : saved.columns) layout.names.push_back(column.name);
        return layout;
      },
      std::ssize(saved.columns));
}

}  // namespace bochner
