#include "tests/fuzz/bundles.h"

#include "core/figures/compare.h"
#include "core/io/models/model_export.h"
#include "core/io/models/prediction.h"
#include "core/io/reports/figure_csv.h"
#include "core/io/workspaces/workspace_file.h"

namespace bochner::test {
namespace {

ZipEntries entriesOf(std::string_view bytes) {
  constexpr std::string_view kEnd = "\n--\n";
  ZipEntries entries;
  for (std::size_t end = 0; (end = bytes.find(kEnd)) != std::string_view::npos;
       bytes.remove_prefix(end + kEnd.size())) {
    const std::size_t nameEnd = bytes.find('\n');
    if (nameEnd < end)
      entries[std::string(bytes.substr(0, nameEnd))] = bytes.substr(nameEnd + 1, end - nameEnd - 1);
  }
  return entries;
}

}  // namespace

void use(const SavedModel& saved) {
  Dataset row{"a row"};
  for (const Encoder::Source& source : saved.model.schema->encoder.sources()) {
    row.inputs.push_back({source.name, {}, source.categories});
    row.inputs.back().values.append(NAN);
  }
  predictInBlocks(saved.model, row, Execution().withThreads(1), [](const PredictedBlock&) {});
  for (const ModelFormat& format : kModelFormats) format.bytes(saved);
}

void use(const WorkspaceContents& contents) {
  pinnedMaps(contents.pins, contents.chosenPins, nullptr);
  pinTable(contents.pins);
  sheetAsCsv({{pinnedTradeOffs(contents.pins)}});
  if (contents.sweep)
    sheetAsCsv({sweepFigures(contents.sweep->table, Measure::Validation),
                sweepMaps(contents.sweep->table)});
  packWorkspace(contents, "copy.bochner");
}

bool fuzzBundle(std::string_view format, std::string_view bytes) {
  if (format == "zip") {
    use(readModel(DataOrigin::memory("input", std::string(bytes))));
  } else if (format == "model") {
    use(unpackModel({entriesOf(bytes), "input", kModelBundle}));
  } else if (format == "workspace") {
    use(unpackWorkspace({entriesOf(bytes), "input", kWorkspaceBundle}, ".", {},
                        Execution().withThreads(1))
            .contents);
  } else {
    return false;
  }
  return true;
}

}  // namespace bochner::test
