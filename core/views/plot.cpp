#include "core/views/plot.h"

#include "core/data/dataset.h"
#include "core/data/sketch.h"

namespace bochner {

Subject::Subject(const Document& document, const PreparedData* data) : settings(document.settings) {
  const std::shared_ptr<const Dataset> table = document.source.dataset();
  hasTarget = !table || table->hasTarget();
  picture = table && table->picture;
  if (data != nullptr) {
    tested = hasTarget && data->test.rows() > 0;
    task = data->outcome().task;
    series = data->isSeries();
    inputs = data->schema->encoder.isOneAxis() ? 1 : data->inputs();
    classes = data->outcome().classCount();
    return;
  }
  tested = hasTarget && (settings.data.testFraction > 0 || document.source.testDataset);
  if (table) {
    task = settings.data.task.value_or(table->task.value_or(task));
    inputs = std::ssize(table->inputs);
  }
}

bool Subject::drawsFeatures() const {
  return std::ranges::any_of(settings.methods, [this](const Method* method) {
    return method->drawsFeatures() && method->canUse(settings.kernel);
  });
}

Panes panesOf(std::vector<Figure> figures) {
  Panes panes;
  panes.reserve(figures.size());
  for (Figure& figure : figures) panes.push_back({std::move(figure)});
  return panes;
}

bool canBeAnimated(const Plot* plot) {
  const auto [first, second] = plot->needs;
  return plot->draw && first != nullptr && first->pace == Analysis::Pace::Live &&
         second == nullptr && plot->follows != Plot::Follows::Pins;
}

}  // namespace bochner
