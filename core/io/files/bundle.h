#pragma once

#include <QJsonObject>

#include "core/io/files/json_field.h"
#include "core/io/files/zip_file.h"
#include "core/linalg/matrix.h"

namespace bochner {

/// Models and workspaces are bundles: a zip of manifest.json and two-dimensional NAME.npy arrays.
struct BundleKind {
  std::string_view noun;
  std::string_view ending;
  /// The format version that is written. Every earlier version must still be readable.
  Index version = 0;
};

constexpr BundleKind kModelBundle{"model", ".bochner-model", 7};
constexpr BundleKind kWorkspaceBundle{"workspace", ".bochner", 4};

/// A matrix of unsigned 64-bit integers, such as hash keys.
using UInt64Matrix = MatrixOf<std::uint64_t>;

class BundleWriter {
 public:
  void add(const std::string& name, const Matrix& array);
  void addWords(const std::string& name, const UInt64Matrix& array);
  void addFile(const std::string& name, std::string bytes) { entries_[name] = std::move(bytes); }

  /// Adds the format's name and version to the manifest, and returns the bytes of the whole file.
  std::string finish(const BundleKind& kind, QJsonObject manifest);

 private:
  ZipEntries entries_;
};

/// A bundle that has been read. Every function here throws DataError if the file is damaged, naming
/// the file and what is wrong with it.
class Bundle {
 public:
  /// The size that an array must have. An absent size allows any.
  struct Shape {
    std::optional<Index> rows{};
    std::optional<Index> columns{};
  };

  Bundle(const DataOrigin& origin, const BundleKind& kind, const Execution& execution);
  Bundle(ZipEntries entries, const std::string& name, const BundleKind& kind);

  const JsonField& manifest() const { return manifest_; }

  bool hasArray(const std::string& name) const { return entries_.contains(name + ".npy"); }

  /// The array NAME.npy, in which every value must be finite.
  Matrix matrix(const std::string& name, Shape shape) const;
  /// The array NAME.npy, which may hold NaN and infinities.
  Matrix matrixWithGaps(const std::string& name, Shape shape) const;
  UInt64Matrix words(const std::string& name, Shape shape) const;
  const std::string& file(const std::string& name) const;

  [[noreturn]] void refuse(const std::string& fault) const;

 private:
  template <class Value>
  MatrixOf<Value> array(const std::string& name, Shape shape) const;

  ZipEntries entries_;
  std::string damaged_;
  JsonField manifest_;
};

}  // namespace bochner
