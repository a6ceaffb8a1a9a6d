#pragma once

#include <QJsonObject>

#include "core/data/sketch.h"
#include "core/io/files/json_field.h"
#include "core/io/tables/data_file.h"

namespace bochner {

/// A data source as JSON. Workspaces and lessons differ only in where they keep the data's files,
/// so each supplies its own SourceFileWriter and SourceFileReader.

class SourceFileWriter {
 public:
  virtual QJsonObject writeFile(const DataOrigin& origin) = 0;

  /// Writes the test rows of a drawing, which have no file.
  virtual QJsonObject writeRows(const Dataset& rows) = 0;

 protected:
  ~SourceFileWriter() = default;
};

class SourceFileReader {
 public:
  virtual DataOrigin readFile(const JsonField& json) = 0;
  virtual Dataset readRows(const JsonField& json, const Sketch& sketch) = 0;

  /// Whether a file that has been read differs from the one that was saved.
  virtual bool hasChangedFile() const { return false; }

  /// Calls `read`. An override may report a failure at the place of `json`, which is the source's
  /// entry.
  virtual DataSource attempt(const std::function<DataSource()>& read, const JsonField& /*json*/) {
    return read();
  }

 protected:
  ~SourceFileReader() = default;
};

QJsonObject sourceToJson(const DataSource& source, SourceFileWriter& files);

/// Reads a source's entry, and its data. Throws DataError, or as readData does.
DataSource sourceFromJson(const JsonField& json, SourceFileReader& files,
                          const Execution& execution);

}  // namespace bochner
