#pragma once

#include "core/io/files/json_field.h"
#include "core/views/pages.h"

namespace bochner {

/// Before version 3 of workspaces and 4 of lessons, a view gave its place by a `tab` and by that
/// tab's own keys, such as `kernel_page`. Lessons that are written by hand may still do so.
class EarlierPlace {
 public:
  static bool isKey(const std::string& key);

  /// Takes those keys from a view, and keeps the values of any that it lacks. Returns the page that
  /// they now lead to, or null if the view has none of them.
  const Page* read(const JsonField& view);

 private:
  std::map<std::string, JsonField> given_;
};

}  // namespace bochner
