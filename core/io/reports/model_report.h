#pragma once

#include <filesystem>

#include "core/figures/figure.h"
#include "core/search/leaderboard.h"
#include "core/views/workspace_contents.h"

namespace bochner {

/// An account of a run for someone who has not seen it. All its text is plain.
struct ModelReport {
  struct Section {
    std::string heading;
    std::vector<std::string> paragraphs{};
    std::vector<std::vector<std::string>> table{};  ///< Its first row is the headings.
    Sheet sheet{};
    std::vector<std::string> command{};   ///< A command's words, not yet quoted.
    std::vector<std::string> pictures{};  ///< Each is the bytes of a PNG.
  };

  std::string title;
  std::vector<Section> sections;
  std::string metadata{};  ///< XMP, to go into the PDF unseen.
};

/// Trains every method that can be trained, and writes a report on them. `workspace` is the file
/// that holds the contents, if there is one, and `board` is that of the search that found the run,
/// if any did. Throws SettingsError if no method can be trained.
ModelReport makeReport(const WorkspaceContents& contents, const std::filesystem::path& workspace,
                       const Execution& execution, const Leaderboard& board = {});

}  // namespace bochner
