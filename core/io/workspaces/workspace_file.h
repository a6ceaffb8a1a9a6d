#pragma once

#include "core/io/workspaces/saved_sources.h"
#include "core/views/figure_catalogue.h"

namespace bochner {

/// The bytes of a workspace that is to be saved at `path`. docs/formats.md describes them.
std::string packWorkspace(const WorkspaceContents& contents, const std::filesystem::path& path,
                          LargeFiles largeFiles = LargeFiles::ReferTo);

/// The names of the files that it would only refer to.
std::vector<std::string> largeFilesOf(const WorkspaceContents& contents);

struct OpenedWorkspace {
  WorkspaceContents contents;
  /// A data file was let through although it has changed. Pins and sweeps of it are then left out.
  bool dataChanged = false;
};

/// Reads its data too. Throws DataError, of which MisplacedData can be answered with a relocation.
OpenedWorkspace unpackWorkspace(const Bundle& bundle, const std::filesystem::path& folder,
                                const Relocations& relocations, const Execution& execution);

OpenedWorkspace readWorkspace(const std::filesystem::path& path,
                              const Relocations& relocations = {},
                              const Execution& execution = Execution());

}  // namespace bochner
