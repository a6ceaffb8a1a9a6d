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

/// A large data file of a workspace is not where it was, or is not as it was.
class MisplacedData : public DataError {
 public:
  MisplacedData(const std::string& message, std::string checksum,
                std::optional<std::filesystem::path> found)
      : DataError(message), sha256(std::move(checksum)), changedFile(std::move(found)) {}

  std::string sha256;
  std::optional<std::filesystem::path> changedFile;
};

/// The user's answer to that, by the file's checksum.
struct Relocation {
  std::filesystem::path path;
  bool mayDiffer = false;
};
using Relocations = std::map<std::string, Relocation>;

/// What becomes of a data file that is too large to go into a workspace unasked.
enum class LargeFiles { ReferTo, Include };

/// Lists a workspace's data, each source once. Small files go into the bundle.
class SourceWriter final : SourceFileWriter {
 public:
  /// Large files are referred to from `folder`.
  SourceWriter(BundleWriter& writer, std::filesystem::path folder, LargeFiles largeFiles)
      : writer_(writer), folder_(std::move(folder)), largeFiles_(largeFiles) {}

  /// Its position in the list.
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
  bool changed = false;  ///< A file differs from the one that was saved, and was let through.
};

/// One entry of that list. Throws MisplacedData, or as readData does.
ReadSource readSource(const JsonField& json, const Bundle& bundle,
                      const std::filesystem::path& folder, const Relocations& relocations,
                      const Execution& execution);

}  // namespace bochner
