#pragma once

#include <string_view>

namespace bochner::test {

/// Reads `bytes` as a `zip`, `model` or `workspace`, and uses what was read. False for any other
/// format. A zip's checksums would stop nearly every mutation, so the last two are given unpacked:
/// each file is its name, a newline, its content and "\n--\n".
bool fuzzBundle(std::string_view format, std::string_view bytes);

}  // namespace bochner::test
