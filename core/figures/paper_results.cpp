#include "core/figures/paper_results.h"

#include "core/base/text.h"
#include "core/features/family_table.h"
#include "core/figures/captions.h"

namespace bochner {
namespace {

std::string percentOf(double fraction) {
  return formatFixed(100 * fraction, 2);
}

std::string cellOf(const ReproducedSet& row, const ReproducedEntry& entry) {
  const Attempt& attempt = entry.attempt;
  if (attempt.errors.empty()) return "failed";
  const std::optional<double> spread = attempt.spread();
  return percentOf(attempt.meanError()) + (spread ? " ± " + percentOf(*spread) : "") + "%, " +
         formatSeconds(attempt.seconds, 2) +
         (attempt.rows < row.trainRows ? ", sample of " + formatCount(attempt.rows) : "");
}

std::string fileNames(const paper::Files& files) {
  return std::string(files.training) +
         (files.test.empty() ? "" : " with " + std::string(files.test));
}

std::string describe(const ReproducedEntry& entry) {
  const Settings& settings = entry.settings;
  const Method& method = *settings.methods[0];
  std::vector<std::string> sentences = entry.warnings;
  if (!entry.search.empty())
    sentences.insert(sentences.begin(), describeChoice(settings) + " (" + entry.search + ")");
  return titleOf(method, settings) + ": " + join(sentences, "; ");
}

Figure curveFigure(const std::vector<Attempt>& attempts, Index Attempt::*across, bool ofTime) {
  const Ink ink = inkOf(methodOf(kBinning));
  Figure figure{.title = ofTime ? "Training time" : "Test error",
                .legend = {{"Binning", ink}},
                .x = {across == &Attempt::rows ? "training rows" : "grids D",
                      {},
                      across == &Attempt::rows,
                      true},
                .y = {ofTime ? "seconds" : "% misclassified", {0, 0}, false, true}};
  BandLayer band{{}, {}, ink.faded(0.2)};
  Polyline curve;
  for (const Attempt& attempt : attempts) {
    const auto x = static_cast<double>(attempt.*across);
    const auto [least, most] = std::minmax_element(attempt.errors.begin(), attempt.errors.end());
    curve.push_back({x, ofTime ? attempt.seconds : 100 * attempt.meanError()});
    band.lower.push_back({x, 100 * *least});
    band.upper.push_back({x, 100 * *most});
  }
  figure.lines.push_back({{curve}, ink, 2.2, Dash::Solid, "Binning"});
  figure.scatters.push_back({curve, ink, 7});
  if (!ofTime) figure.bands.push_back(band);
  const Attempt& last = attempts.back();
  figure.subtitle =
      (across == &Attempt::rows ? "D = " + formatCount(last.draws) : counted(last.rows, "row")) +
      " · " + (ofTime ? "mean of " : "band: ") + counted(std::ssize(last.errors), "draw");
  return figure;
}

}  // namespace

std::vector<std::vector<std::string>> reproducedTable(const Reproduction& reproduction) {
  std::vector<std::vector<std::string>> lines{
      {"Test error, training time", "Fourier", "Binning", "CVM", "SVM"}};
  for (const ReproducedSet& row : reproduction.table) {
    std::vector<std::string> ours{std::string(row.set->name)};
    std::vector<std::string> theirs{row.set->comparable ? "  the paper"
                                                        : "  the paper, on other data"};
    for (std::size_t column = 0; column < row.set->entries.size(); ++column) {
      const paper::Entry& published = row.set->entries[column];
      ours.emplace_back(column < row.entries.size() ? cellOf(row, row.entries[column])
                        : row.files == nullptr      ? "no data"
                        : row.failure.empty()       ? "…"
                                                    : "failed");
      theirs.push_back(formatNumber(100 * published.error) + "%, " + std::string(published.time));
    }
    lines.push_back(ours);
    lines.push_back(theirs);
  }
  return lines;
}

Remarks remarksOn(const ReproducedSet& row) {
  const paper::DataSet& set = *row.set;
  Remarks remarks{std::string(set.name) + ": "};
  if (row.files == nullptr) {
    std::vector<std::string> wanted(set.files.size());
    std::transform(set.files.begin(), set.files.end(), wanted.begin(), fileNames);
    remarks.onData += "the folder lacks " + join(wanted, ", or ") + ". Published by " +
                      std::string(set.publisher);
  } else if (!row.failure.empty()) {
    remarks.onData += row.failure;
  } else if (row.trainRows == 0) {
    remarks.onData += "found " + fileNames(*row.files) + ".";
  } else {
    remarks.onData += fileNames(*row.files) + "; " + formatCount(row.trainRows) + " training and " +
                      counted(row.testRows, "test row") + ", " + counted(row.inputs, "input") +
                      " (the paper: " + std::string(set.size) + ")." +
                      (row.files->difference.empty() ? "" : " ") +
                      std::string(row.files->difference);
  }
  for (const ReproducedEntry& entry : row.entries) remarks.onEntries.push_back(describe(entry));
  return remarks;
}

std::vector<Figure> reproducedFigure(const Reproduction& reproduction) {
  std::vector<Figure> figures;
  if (!reproduction.figureByRows.empty())
    figures.push_back(curveFigure(reproduction.figureByRows, &Attempt::rows, false));
  if (!reproduction.figureByDraws.empty()) {
    Figure errors = curveFigure(reproduction.figureByDraws, &Attempt::draws, false);
    Polyline published;
    for (std::size_t i = 0; i < paper::kFigureDraws.size(); ++i)
      published.push_back(
          {static_cast<double>(paper::kFigureDraws[i]), 100 * paper::kFigureErrors[i]});
    errors.lines.push_back({{published}, {}, 1.2, Dash::Dashed, "the paper"});
    errors.legend.push_back(
        {"the paper, read off its plot", {}, LegendEntry::Symbol::Line, Dash::Dashed});
    figures.push_back(errors);
    figures.push_back(curveFigure(reproduction.figureByDraws, &Attempt::draws, true));
  }
  for (Figure& figure : figures) {
    frameLines(figure);
    figure.y.range.low = 0;
    figure.title += " on Forest Cover";
  }
  return figures;
}

}  // namespace bochner
