#pragma once

#include <set>

#include "core/io/workspaces/saved_sources.h"
#include "core/views/figure_catalogue.h"

namespace bochner {

/// The bytes of a workspace that is to be saved at `path`. docs/formats.md describes them.
std::string packWorkspace(const WorkspaceContents& contents, const std::filesystem::path& path,
                          LargeFiles largeFiles = LargeFiles::ReferTo);

/// The data files that packWorkspace() would by default only refer to, and not embed.
std::set<std::filesystem::path> largeFilesOf(const WorkspaceContents& contents);

struct OpenedWorkspace {
  WorkspaceContents contents;
  /// Whether a data file has changed but was accepted. Its pins and sweeps are then left out.
  bool dataChanged = false;
};

/// Reads a workspace and its data. Throws DataError; if that is a MisplacedData, the caller can try
/// again with a Relocation.
OpenedWorkspace unpackWorkspace(const Bundle& bundle, const std::filesystem::path& folder,
                                const Relocations& relocations, const Execution& execution);

OpenedWorkspace readWorkspace(const std::filesystem::path& path,
                              const Relocations& relocations = {},
                              const Execution& execution = Execution());

}  // namespace bochner
