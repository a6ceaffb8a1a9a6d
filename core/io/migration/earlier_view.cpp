#include "core/io/migration/earlier_view.h"

namespace bochner {

bool EarlierPlace::isKey(const std::string& key) {
  constexpr std::array kKeys{"tab",     "kernel_page", "explain_page", "unlabelled_page",
                             "descent", "pins",        "leaderboard",  "data_rows"};
  return std::ranges::count(kKeys, key) > 0;
}

const Page* EarlierPlace::read(const JsonField& view) {
  bool moves = false;
  for (const std::string& key : view.keys()) {
    if (isKey(key)) given_.insert_or_assign(key, view[key]);
    moves |= isKey(key);
  }
  const auto isSet = [this](const std::string& key) {
    return given_.contains(key) && given_.at(key).flag();
  };
  // Each pair is a value of the key, and what it is called now. The first is the default.
  using Names = std::vector<std::pair<std::string_view, std::string_view>>;
  const auto renamed = [this](const std::string& key, const Names& names) {
    std::vector<std::string_view> earlier(names.size());
    std::ranges::transform(names, earlier.begin(), &Names::value_type::first);
    return names[given_.contains(key) ? given_.at(key).oneOf<std::size_t>(earlier) : 0].second;
  };
  const Names tabs{
      {"overview", "overview"},
      {"kernel", renamed("kernel_page", {{"shape", "kernel"},
                                         {"draws", "kernel-draws"},
                                         {"matrices", "kernel-matrices"},
                                         {"bounds", "kernel-bounds"},
                                         {"design", "kernel-design"},
                                         {"terms", "terms"},
                                         {"evidence", "evidence"}})},
      {"compare", isSet("pins")          ? "pins"
                  : isSet("leaderboard") ? "leaderboard"
                                         : "sweep"},
      {"scale", isSet("descent") ? "double-descent" : "scale"},
      {"unlabelled", renamed("unlabelled_page", {{"components", "components"},
                                                 {"clusters", "clusters"},
                                                 {"semi-supervised", "semi-supervised"}})},
      {"data", isSet("data_rows") ? "rows" : "data"},
      {"explain",
       renamed("explain_page",
               {{"inputs", "inputs"}, {"errors", "errors"}, {"threshold", "threshold"}})}};
  return moves ? &pageOf(renamed("tab", tabs)) : nullptr;
}

}  // namespace bochner
