#include "core/experiments/paper.h"

namespace bochner::paper {

std::span<const DataSet> table1() {
  static const std::vector<DataSet> sets{
      {.id = "cpu",
       .name = "CPU",
       .size = "6,500 rows, 21 inputs",
       .entries = {{{0.036, "20 s", 300}, {0.053, "3 min", 350}, {0.055, "51 s"}, {0.11, "31 s"}}},
       .files =
           {{"cpu_act.arff", "",
             "The paper's split is not published; a fifth of the rows is held out at random."}},
       .publisher = "Delve's comp-activ, as ARFF at https://www.openml.org/d/197"},
      {.id = "census",
       .name = "Census",
       .size = "18,000 rows, 119 inputs",
       .entries =
           {{{0.05, "36 s", 500}, {0.075, "19 min", 30}, {0.088, "7.5 min"}, {0.09, "13 min"}}},
       .files =
           {{"house_16H.csv", "",
             "This version has 16 inputs, not the paper's 119, so its errors are not comparable."},
            {"house_16H.arff", "",
             "This version has 16 inputs, not the paper's 119, so its errors are not comparable."}},
       .publisher = "Delve's census-house, as ARFF at https://www.openml.org/d/574",
       .comparable = false},
      {.id = "adult",
       .name = "Adult",
       .size = "32,000 rows, 123 inputs",
       .entries =
           {{{0.149, "9 s", 500}, {0.153, "1.5 min", 30}, {0.148, "73 min"}, {0.151, "7 min"}}},
       .files = {{"a9a", "a9a.t", ""},
                 {"adult.data", "adult.test",
                  "These are the raw columns, not the paper's 123 binary inputs."}},
       .publisher = "LIBSVM's data sets, https://www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/"},
      {.id = kFigureSet,
       .name = "Forest Cover",
       .size = "522,000 rows, 54 inputs",
       .entries =
           {{{0.116, "71 min", 5000}, {0.022, "25 min", 50}, {0.023, "7.5 h"}, {0.022, "44 h"}}},
       .files = {{"covtype.data", "",
                  "Class 2 against the rest. The paper's split is not published; a tenth of the "
                  "rows is held out at random."}},
       .publisher = "UCI, https://archive.ics.uci.edu/dataset/31/covertype",
       .positive = "2",
       .testFraction = 0.1},
      {.id = "kdd",
       .name = "KDDCUP99",
       .size = "4,900,000 rows, 127 inputs",
       .entries = {{{0.073, "1.5 min", 50},
                    {0.073, "35 min", 10},
                    {0.062, "1.4 s"},
                    {0.083, "under 1 s, sampled"}}},
       .files = {{"kddcup.data", "corrected", "Normal connections against the rest."},
                 {"kddcup.data_10_percent", "corrected",
                  "Normal connections against the rest. This is the 10% file, not the paper's 4.9 "
                  "million rows (kddcup.data)."}},
       .publisher = "UCI, https://kdd.ics.uci.edu/databases/kddcup99/kddcup99.html",
       .positive = "normal."}};
  return sets;
}

}  // namespace bochner::paper
