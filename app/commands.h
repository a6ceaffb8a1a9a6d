#pragma once

#include <QCoreApplication>
#include <QStringList>
#include <array>
#include <string_view>

namespace bochner {

/// Prints results to standard output. Throws SettingsError for bad usage, and other errors for a
/// failed run. `arguments` lack the subcommand's name.
struct Subcommand {
  std::string_view name;
  std::string_view summary;
  void (*run)(const QStringList& arguments);
  bool paints = false;  ///< It needs fonts and widgets, though no display.
};

void runInspect(const QStringList& arguments);
void runTrain(const QStringList& arguments);
void runRows(const QStringList& arguments);
void runExplain(const QStringList& arguments);
void runReport(const QStringList& arguments);
void runSweep(const QStringList& arguments);
void runTune(const QStringList& arguments);
void runPredict(const QStringList& arguments);
void runExport(const QStringList& arguments);
void runPlot(const QStringList& arguments);
void runEmbed(const QStringList& arguments);
void runCluster(const QStringList& arguments);
void runMark(const QStringList& arguments);
void runLessons(const QStringList& arguments);
void runReproduce(const QStringList& arguments);

inline constexpr std::array kSubcommands{
    Subcommand{"inspect", "Say how a data file is read.", runInspect},
    Subcommand{"train", "Train each method and print its errors and times.", runTrain},
    Subcommand{"rows", "Train, and print each row with its split and prediction.", runRows},
    Subcommand{"explain", "Train, and print the importance of each column.", runExplain},
    Subcommand{"report", "Write a PDF that describes and explains a run.", runReport, true},
    Subcommand{"sweep", "Train over a grid of settings.", runSweep},
    Subcommand{"tune", "Choose ℓ, λ and scaling, or with --all the best model; then train.",
               runTune},
    Subcommand{"predict", "Apply a saved model to a data file.", runPredict},
    Subcommand{"export", "Write a saved model as ONNX or Python.", runExport},
    Subcommand{"plot", "Write a figure of the window to a file.", runPlot, true},
    Subcommand{"embed", "Print each row's kernel principal components.", runEmbed},
    Subcommand{"cluster", "Print each row's cluster, by kernel k-means.", runCluster},
    Subcommand{"lessons", "List the lessons.", runLessons},
    Subcommand{"mark", "Gather students' work on a lesson into CSV, and mark it.", runMark},
    Subcommand{"reproduce", "Reproduce the paper's Table 1 and Figure 3.", runReproduce, true},
};

/// `bochner [FILE]`. Returns the exit status.
int runWindow(int& argc, char** argv);

}  // namespace bochner
