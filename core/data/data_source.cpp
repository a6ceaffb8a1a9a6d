#include "core/data/data_source.h"

#include "core/data/dataset.h"
#include "core/data/generators.h"
#include "core/data/sketch.h"

namespace bochner {

const Generator* DataSource::generator() const {
  const auto* generator = std::get_if<const Generator*>(&rows);
  return generator != nullptr ? *generator : nullptr;
}

std::shared_ptr<const Sketch> DataSource::sketch() const {
  const auto* sketch = std::get_if<std::shared_ptr<const Sketch>>(&rows);
  return sketch != nullptr ? *sketch : nullptr;
}

std::shared_ptr<const Dataset> DataSource::dataset() const {
  const auto* loaded = std::get_if<LoadedRows>(&rows);
  return loaded != nullptr ? loaded->dataset : nullptr;
}

const FilesRead* DataSource::files() const {
  const auto* loaded = std::get_if<LoadedRows>(&rows);
  return loaded != nullptr && loaded->files ? &*loaded->files : nullptr;
}

std::string nameOf(const DataSource& source) {
  if (source.generator() != nullptr) return std::string(source.generator()->name);
  return source.sketch() ? source.sketch()->name() : source.dataset()->name;
}

double bytesOf(const DataSource& source) {
  Index bytes = 0;
  for (const Dataset* data :
       {source.dataset().get(), source.testDataset.get(), source.everyRow().get()}) {
    if (data == nullptr) continue;
    for (const Column* column : data->allColumns()) {
      bytes += column->values.list().bytes();
      if (const auto& spellings = column->written.spellings) bytes += spellings->bytes();
    }
  }
  return static_cast<double>(bytes);
}

std::shared_ptr<const Dataset> datasetOf(const DataSource& source,
                                         const GeneratorSettings& generated,
                                         const Execution& execution) {
  if (source.sketch()) return std::make_shared<Dataset>(source.sketch()->toDataset());
  if (source.generator() == nullptr) return source.dataset();
  const double noise = generated.noise.value_or(source.generator()->defaultNoise);
  return std::make_shared<Dataset>(
      generate(*source.generator(), generated.points, noise, execution));
}

}  // namespace bochner
