#include <iostream>

#include "app/command_line.h"
#include "app/commands.h"
#include "app/terminal.h"
#include "core/analyses/unsupervised.h"
#include "core/analyses/unsupervised_fit.h"
#include "core/base/text.h"
#include "core/io/reports/flag_wording.h"
#include "core/settings/validation.h"
#include "core/unlabelled/unsupervised.h"

namespace bochner {
namespace {

/// The scores of the first method that can do without labels, in the order of the data's rows.
Matrix unsupervisedScores(CommandLine& commandLine, const QStringList& arguments,
                          LearningMode mode) {
  commandLine.addSettings();
  commandLine.addOption(*fields::numbersOfMode(mode).at(0));
  commandLine.parse(arguments);
  Settings settings = commandLine.settings();
  std::stable_partition(settings.methods.begin(), settings.methods.end(),
                        std::mem_fn(&Method::takesLambda));
  settings.methods.resize(1);
  throwIfAny(validate(settings));
  const Execution execution = terminalExecution().withThreads(settings.threadCount());
  Stages stages;
  const Document document{commandLine.readInputs(execution), settings};
  const UnsupervisedFits fits = fitUnsupervisedMethods({document, mode}, stages, execution);
  fits.throwIfRefused();
  const UnsupervisedFit& found = *fits.fitted[0];
  for (const Message& note : fits.data->notes) printWarning(note);
  for (const Doubt& doubt : doubtsAboutSetup(fits, stages, execution))
    printWarning(withFlags(doubt));
  for (const std::string& warning : found.warnings)
    printWarning(std::string(settings.methods[0]->id) + ": " + warning);
  Matrix scores(found.scores.rows(), found.scores.cols());
  scores(fits.data->train.sourceRows, Eigen::all) = found.scores;
  return scores;
}

}  // namespace

void runEmbed(const QStringList& arguments) {
  CommandLine commandLine(
      "embed", "Kernel PCA by the first method, on every row. Prints CSV: each row's components.");
  const Matrix scores = unsupervisedScores(commandLine, arguments, LearningMode::Components);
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
      winners(unsupervisedScores(commandLine, arguments, LearningMode::Clusters));
  std::cout << "cluster\n";
  for (const Index cluster : clusters) std::cout << cluster + 1 << '\n';
}

}  // namespace bochner
