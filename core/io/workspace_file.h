#pragma once

#include "core/figures/gallery.h"
#include "core/io/saved_sources.h"

namespace bochner {

/// The bytes of a workspace that is to be saved at `path`. docs/formats.md describes them.
std::string packStudy(const Study& study, const std::filesystem::path& path);

struct OpenedStudy {
  Study study;
  /// A data file was let through although it has changed. Pins and sweeps of it are then left out.
  bool dataChanged = false;
};

/// Reads its data too. Throws DataError, of which MisplacedData can be answered with a relocation.
OpenedStudy unpackStudy(const Bundle& bundle, const std::filesystem::path& folder,
                        const Relocations& relocations, const Execution& execution);

OpenedStudy readStudy(const std::filesystem::path& path, const Relocations& relocations = {},
                      const Execution& execution = Execution());

}  // namespace bochner
