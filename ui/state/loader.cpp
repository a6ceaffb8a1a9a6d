#include "ui/state/loader.h"

#include "core/data/outcome.h"
#include "core/io/data_file.h"

namespace bochner {

Loader::Loader(Workspace& workspace) : workspace_(workspace) {
  connect(&runner_, &JobRunner::finished, this, &Loader::stateChanged);
  connect(&runner_, &JobRunner::failed, this, [this](const QString& message) {
    workspace_.setProblem(message);
    emit stateChanged();
  });
}

void Loader::open(const QString& path) {
  runner_.submit([this, file = path.toStdString()](const JobRunner::Channel& channel) {
    const auto data =
        std::make_shared<const Dataset>(readDataFile(file, channel.execution().during("Reading")));
    findOutcome(*data, {});
    channel.post([this, data] { workspace_.setSource({.dataset = data}); });
  });
  emit stateChanged();
}

void Loader::cancel() {
  runner_.cancel();
  emit stateChanged();
}

}  // namespace bochner
