#pragma once

#include <span>
#include <string_view>

#include "core/io/cells/import_options.h"

namespace bochner {

/// A real data set that is built into the program.
struct BundledData {
  std::string_view id;
  std::string_view name;
  std::string_view description;
  std::string_view credit;
  std::string_view licence;
  const char* ending = ".csv";

  Import import() const;

  /// The description, credit and licence together.
  std::string about() const;
};

std::span<const BundledData> bundledData();

/// The set that `import` reads; null if it reads something else.
const BundledData* findBundled(const Import& import);

}  // namespace bochner
