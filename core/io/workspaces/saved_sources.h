#pragma once

#include <QJsonArray>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "core/io/files/bundle.h"
#include "core/io/files/data_origin.h"
#include "core/io/workspaces/source_json.h"
#include "core/settings/settings.h"

namespace bochner {

/// Thrown when a large data file that a workspace refers to has moved or changed since the
/// workspace was saved.
class MisplacedData : public DataError {
 public:
  MisplacedData(const std::string& message, std::string checksum,
                std::optional<std::filesystem::path> found)
      : DataError(message), sha256(std::move(checksum)), changedFile(std::move(found)) {}

  std::string sha256;  ///< The checksum of the file as it was saved.
  /// The file that was found, if it has changed.
  std::optional<std::filesystem::path> changedFile;
};

/// The user's answer to MisplacedData: where the file is now, and whether to accept it even if it
/// has changed. Relocations holds the answers by the saved file's checksum.
struct Relocation {
  std::filesystem::path path;
  bool mayDiffer = false;
};
using Relocations = std::map<std::string, Relocation>;

/// Whether a workspace refers to a data file by its path or includes it, when the file is too large
/// to be embedded automatically.
enum class LargeFiles { ReferTo, Include };

/// Lists a workspace's data, each source once. Small files go into the bundle.
class SourceWriter final : SourceFileWriter {
 public:
  /// The paths of large files are saved relative to `folder`.
  SourceWriter(BundleWriter& writer, std::filesystem::path folder, LargeFiles largeFiles)
      : writer_(writer), folder_(std::move(folder)), largeFiles_(largeFiles) {}

  /// Adds the source to the list, unless it is already there, and returns its position.
  qint64 add(const DataSource& source);
  const QJsonArray& list() const { return list_; }

 private:
  QJsonObject writeFile(const DataOrigin& origin) override;
  QJsonObject writeRows(const Dataset& rows) override;
  std::string freshName() { return "data-" + std::to_string(files_++); }

  BundleWriter& writer_;
  std::filesystem::path folder_;
  LargeFiles largeFiles_;
  std::vector<DataSource> sources_;
  QJsonArray list_;
  int files_ = 0;
};

struct ReadSource {
  DataSource source;
  bool changed = false;  ///< Whether a file differs from the one that was saved, but was accepted.
};

/// Reads one entry of SourceWriter::list(), and its data. Throws MisplacedData, or as readData
/// does.
ReadSource readSource(const JsonField& json, const Bundle& bundle,
                      const std::filesystem::path& folder, const Relocations& relocations,
                      const Execution& execution);

}  // namespace bochner
