#include "core/data/test_rows.h"

#include <set>

#include "core/base/text.h"

namespace bochner {
namespace {

/// "8 patients" if the column has a name such as "patient_id", and otherwise "8 values of “site”".
std::string countedGroups(Index count, const std::string& column) {
  std::string noun;
  for (const char letter : column)
    noun += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  noun.erase(noun.find_last_not_of('#') + 1);
  if (noun.ends_with("id")) noun.resize(noun.size() - 2);
  noun.erase(noun.find_last_not_of(" _.") + 1);
  static const std::set<std::string> regular{
      "subject", "patient", "participant", "respondent", "customer", "client", "user",
      "student", "member",  "animal",      "speaker",    "machine",  "device", "household",
      "shop",    "store",   "site",        "school",     "hospital", "player", "session"};
  return regular.contains(noun) ? counted(count, noun)
                                : counted(count, "value") + " of " + inQuotes(column);
}

std::string describeLatest(const Dataset& data, const Examples& test,
                           const DataSettings& settings) {
  const Column* time = settings.orderBy ? data.findColumn(*settings.orderBy) : nullptr;
  if (time == nullptr) return "the last " + counted(test.rows(), "row") + " of the file";
  Interval times;
  for (const Index row : test.sourceRows) times.include(time->localDate(row));
  return "the latest " + counted(test.rows(), "row") + ", from " +
         (time->dates ? "" : inQuotes(time->name) + " ") + time->textOf(times.low) + " on";
}

}  // namespace

std::string describeTestRows(const Dataset& data, const Dataset* testData, const Examples& test,
                             const DataSettings& settings) {
  const std::string rows = counted(test.rows(), "row");
  if (test.rows() == 0) return "No rows are held out, so there is no test error.";
  if (testData != nullptr) return "Tested on the " + rows + " of " + testData->name + ".";
  if (settings.split == SplitKind::Last)
    return "Tested as a forecast of " + describeLatest(data, test, settings) + ".";
  if (settings.split != SplitKind::Groups) {
    const auto dated = std::ranges::find(data.inputs, true, &Column::dates);
    return "Tested on " + rows + " chosen at random." +
           (dated == data.inputs.end()
                ? ""
                : " Rows of later dates may do worse; to test that, hold out the last by " +
                      inQuotes(dated->name) + ".");
  }
  if (!settings.groupBy) return "Tested on " + rows + " of which it has seen no copy.";
  const std::set<Index> groups(test.groups.begin(), test.groups.end());
  return "Tested on " +
         countedGroups(std::ssize(groups), data.findColumn(*settings.groupBy)->name) +
         " that it has not seen.";
}

}  // namespace bochner
