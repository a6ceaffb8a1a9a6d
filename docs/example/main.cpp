#include <cstdio>

#include <bochner/predictor.h>

int main() {
  const std::vector<double> rows{0, 0, 0, 1, 1, 0, 1, 1};
  const std::vector<std::string> labels{"same", "different", "different", "same"};
  const auto model = bochner::Predictor::classification(rows, labels, {.lengthScale = 0.5});
  for (const double found : model.predict(rows)) std::puts(model.classes()[int(found)].c_str());
}
