#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/index.h"

/// What Rahimi and Recht (2007) published.
namespace bochner::paper {

/// A cell of Table 1.
struct Entry {
  double error = 0;  ///< The share misclassified, or ‖ŷ − y‖/‖y‖.
  std::string_view time;
  Index draws = 0;
};

/// Files that can stand for a data set. Each may also be compressed, with one more ending.
struct Files {
  std::string_view training;
  std::string_view test;        ///< Empty if rows are held out.
  std::string_view difference;  ///< How the files differ from the data that the paper used.
};

struct DataSet {
  std::string_view id;
  std::string_view name;
  std::string_view size;
  std::array<Entry, 4> entries;  ///< Fourier, binning, CVM, SVM.
  std::vector<Files> files;      ///< The files that can stand for it, with the best first.
  std::string_view publisher;
  std::string_view positive{};
  double testFraction = 0.2;
  bool comparable = true;
};

std::span<const DataSet> table1();

/// Figure 3 is of binning on this set. Its errors are read off the plot.
constexpr std::string_view kFigureSet = "forest";
constexpr std::array<Index, 5> kFigureDraws{5, 10, 20, 30, 50};
constexpr std::array<double, 5> kFigureErrors{0.062, 0.034, 0.028, 0.025, 0.022};

}  // namespace bochner::paper
