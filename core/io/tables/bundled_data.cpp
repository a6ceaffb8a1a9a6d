#include "core/io/tables/bundled_data.h"

#include <QResource>

#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

constexpr std::array kBundled{
    BundledData{"iris", "Iris", "Sepal and petal sizes of 150 flowers of three species.",
                "R. A. Fisher (1936), through scikit-learn", "BSD-3-Clause"},
    BundledData{"breast-cancer", "Breast cancer",
                "30 measures of cell nuclei in 569 biopsies, benign or malignant.",
                "W. H. Wolberg, W. N. Street and O. L. Mangasarian (1995), through scikit-learn",
                "BSD-3-Clause"},
    BundledData{"co2", "Mauna Loa CO₂", "Weekly CO₂ in the air over Hawaii, 1958 to 2001, in ppm.",
                "C. D. Keeling and T. P. Whorf (2004), through statsmodels", "public domain"},
    BundledData{"digits", "Handwritten digits", "1,797 digits, of 8 × 8 pixels each.",
                "E. Alpaydin and C. Kaynak (1998), through scikit-learn", "CC BY 4.0"},
    BundledData{"camera", "A photograph", "The brightness of 80 × 80 pixels.",
                "Lav Varshney, through scikit-image", "CC0", ".png"},
    BundledData{"haystack", "Two inputs among twelve",
                "A smooth function of x1 and x2; the other ten inputs are noise.",
                "generated for Bochner", "CC0"},
};

}  // namespace

Import BundledData::import() const {
  const QResource file(":/data/" + toQt(id) + ending);
  return {DataOrigin::memory(std::string(name), file.uncompressedData().toStdString())};
}

std::string BundledData::about() const {
  return std::string(description) + " Data: " + std::string(credit) + "; " + std::string(licence) +
         ".";
}

std::span<const BundledData> bundledData() {
  return kBundled;
}

const BundledData* findBundled(const Import& import) {
  for (const BundledData& bundled : kBundled) {
    if (import.data.bytes && import.data.name == bundled.name) return &bundled;
  }
  return nullptr;
}

}  // namespace bochner
