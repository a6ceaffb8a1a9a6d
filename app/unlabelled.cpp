#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/base/text.h"
#include "core/learn/unsupervised.h"
#include "core/analyses/discovery.h"
#include "core/training/engine.h"
#include "core/settings/validation.h"

namespace bochner {
namespace {

/// The first method's scores, in the order of the data's rows.
Matrix discoverIn(CommandLine& commandLine, const QStringList& arguments, Aim::Kind aim) {
  commandLine.addSettings();
  commandLine.addOption(*fields::readOnlyFor(aim).at(0));
  commandLine.parse(arguments);
  Settings settings = commandLine.settings();
  settings.methods.resize(1);
  throwIfAny(validate(settings));
  const Execution execution = terminalExecution().withThreads(settings.threadCount());
  const RunResult run = Engine().run(
      {.source = commandLine.readInputs(execution), .settings = settings, .aim = aim}, execution);
  const Discovery& found = *run.methods[0].discovery;
  for (const std::string& note : run.data->notes) printWarning(note);
  for (const std::string& warning : found.warnings)
    printWarning(std::string(settings.methods[0]->id) + ": " + warning);
  Matrix scores(found.scores.rows(), found.scores.cols());
  scores(run.data->sourceRows, Eigen::all) = found.scores;
  return scores;
}

}  // namespace

void runEmbed(const QStringList& arguments) {
  CommandLine commandLine(
      "embed", "Kernel PCA by the first method, on every row. Prints CSV: each row's components.");
  const Matrix scores = discoverIn(commandLine, arguments, Aim::Kind::Components);
  for (Index i = -1; i < scores.rows(); ++i) {
    for (Index k = 0; k < scores.cols(); ++k)
      std::cout << (i < 0 ? "component_" + std::to_string(k + 1) : formatExact(scores(i, k)))
                << (k + 1 < scores.cols() ? ',' : '\n');
  }
}

void runCluster(const QStringList& arguments) {
  CommandLine commandLine(
      "cluster",
      "Kernel k-means by the first method, on every row. Prints CSV: each row's cluster, from 1.");
  const std::vector<Index> clusters =
      winners(discoverIn(commandLine, arguments, Aim::Kind::Clusters));
  std::cout << "cluster\n";
  for (const Index cluster : clusters) std::cout << cluster + 1 << '\n';
}

}  // namespace bochner
