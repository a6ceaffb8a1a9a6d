#include "core/io/files/bundle.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <bit>
#include <cstring>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

static_assert(std::endian::native == std::endian::little,
              "Arrays are copied as they lie in memory.");

constexpr std::string_view kNpyMagic{"\x93NUMPY\x01\x00", 8};
constexpr std::size_t kNpyPreamble = kNpyMagic.size() + 2;
constexpr const char* kManifest = "manifest.json";

template <class Value>
constexpr const char* kNpyType = std::is_same_v<Value, double> ? "<f8" : "<u8";

template <class Value>
std::string npyOf(const MatrixOf<Value>& array) {
  std::string header = std::string("{'descr': '") + kNpyType<Value> +
                       "', 'fortran_order': True, 'shape': (" + std::to_string(array.rows()) +
                       ", " + std::to_string(array.cols()) + "), }";
  header.resize(128 - kNpyPreamble - 1, ' ');
  std::string bytes =
      std::string(kNpyMagic) + static_cast<char>(header.size() + 1) + '\0' + header + '\n';
  if (array.size() > 0)
    bytes.append(reinterpret_cast<const char*>(array.data()), sizeof(Value) * array.size());
  return bytes;
}

std::string formatOf(const BundleKind& kind) {
  return "bochner-" + std::string(kind.noun);
}

JsonField manifestOf(const ZipEntries& entries, const std::string& name, const BundleKind& kind,
                     const std::string& damaged) {
  constexpr std::size_t kMostBytes = 250'000'000;
  const std::string notOne = name + " is not a Bochner " + std::string(kind.noun);
  const auto entry = entries.find(kManifest);
  if (entry == entries.end()) throw DataError(notOne + ": it has no manifest.");
  if (entry->second.size() > kMostBytes)
    throw DataError(notOne + ": its manifest is over " + formatBytes(kMostBytes) + ".");
  JsonField manifest = JsonField::parse(entry->second, damaged);
  const std::string format = manifest.value()["format"].toString().toStdString();
  for (const BundleKind* other : {&kModelBundle, &kWorkspaceBundle}) {
    if (format == formatOf(*other) && format != formatOf(kind))
      throw DataError(notOne + ", but a " + std::string(other->noun) + ".");
  }
  if (format != formatOf(kind)) throw DataError(notOne + ".");
  if (const Index version = manifest["version"].whole(1, 1'000'000'000); version > kind.version) {
    throw DataError(name + " was saved by a newer Bochner: its format is version " +
                    formatCount(version) + ", and this one reads up to version " +
                    formatCount(kind.version) + ".");
  }
  return manifest;
}

}  // namespace

void BundleWriter::add(const std::string& name, const Matrix& array) {
  entries_[name + ".npy"] = npyOf(array);
}

void BundleWriter::addWords(const std::string& name, const UInt64Matrix& array) {
  entries_[name + ".npy"] = npyOf(array);
}

std::string BundleWriter::finish(const BundleKind& kind, QJsonObject manifest) {
  manifest["format"] = toQt(formatOf(kind));
  manifest["version"] = qint64{kind.version};
  manifest["program"] = "Bochner " BOCHNER_VERSION;
  entries_[kManifest] = QJsonDocument(manifest).toJson().toStdString();
  // Random weights do not compress.
  return packZip(entries_, kind.noun != kModelBundle.noun);
}

Bundle::Bundle(const DataOrigin& origin, const BundleKind& kind, const Execution& execution)
    : Bundle(unpackZip(origin, std::string(kind.noun), execution), origin.name, kind) {}

Bundle::Bundle(ZipEntries entries, const std::string& name, const BundleKind& kind)
    : entries_(std::move(entries)),
      damaged_("The " + std::string(kind.noun) + " " + name + " is damaged"),
      manifest_(manifestOf(entries_, name, kind, damaged_)) {}

void Bundle::refuse(const std::string& fault) const {
  throw DataError(damaged_ + ": " + fault + ".");
}

const std::string& Bundle::file(const std::string& name) const {
  const auto entry = entries_.find(name);
  if (entry == entries_.end()) refuse(inQuotes(name) + " is missing");
  return entry->second;
}

template <class Value>
MatrixOf<Value> Bundle::array(const std::string& name, Shape shape) const {
  static const QRegularExpression layout(
      R"(^\{'descr': '(...)', 'fortran_order': (True|False), 'shape': \((\d{1,10}), (\d{1,9})\), \} *$)");
  const std::string_view bytes = file(name + ".npy");
  if (!bytes.starts_with(kNpyMagic) || bytes.size() < kNpyPreamble)
    refuse(name + " is not a NumPy array");
  const auto byte = [&](std::size_t at) {
    return std::size_t{static_cast<unsigned char>(bytes[at])};
  };
  const std::string_view header = bytes.substr(kNpyPreamble, byte(8) + 256 * byte(9));
  const QRegularExpressionMatch match = layout.match(toQt(header));
  if (match.captured(1) != kNpyType<Value>)
    refuse(name + " should be a two-dimensional array of " + kNpyType<Value>);
  const Index rows = nearestWhole(match.captured(3).toDouble());
  const Index columns = nearestWhole(match.captured(4).toDouble());
  const std::string_view values = bytes.substr(kNpyPreamble + header.size());
  if (rows != shape.rows.value_or(rows) || columns != shape.columns.value_or(columns) ||
      sizeof(Value) * static_cast<double>(rows) * static_cast<double>(columns) !=
          static_cast<double>(values.size()))
    refuse(name + " has the wrong size");
  const bool byColumn = match.captured(2) == "True";
  MatrixOf<Value> result(byColumn ? rows : columns, byColumn ? columns : rows);
  if (!values.empty()) std::memcpy(result.data(), values.data(), values.size());
  if (!byColumn) result.transposeInPlace();
  return result;
}

Matrix Bundle::matrixWithGaps(const std::string& name, Shape shape) const {
  return array<double>(name, shape);
}

Matrix Bundle::matrix(const std::string& name, Shape shape) const {
  Matrix values = array<double>(name, shape);
  if (values.size() > 0 && !values.allFinite()) refuse(name + " has a value that is not finite");
  return values;
}

UInt64Matrix Bundle::words(const std::string& name, Shape shape) const {
  return array<std::uint64_t>(name, shape);
}

}  // namespace bochner
