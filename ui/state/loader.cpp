#include "ui/state/loader.h"

#include <QUrl>

#include "core/base/text.h"
#include "core/data/outcome.h"
#include "core/io/files/bundle.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/data_file.h"
#include "core/io/workspaces/lesson_file.h"

namespace bochner {

DataSource readForTraining(Import import, const DataSettings& settings, ImportReport& report,
                           const Execution& execution) {
  import.options.targetIsClass = settings.wantsClasses();
  takeFingerprint(import.data, execution);
  if (import.test) takeFingerprint(*import.test, execution);
  DataSource source = readData(import, report, execution);
  if (!import.options.target && report.rowsWithoutTarget > source.dataset->rows()) {
    throw AmbiguousData("The last column of " + source.dataset->name + ", " +
                        inQuotes(source.dataset->target.name) +
                        ", is empty in most rows. Choose the target; it may be that column.");
  }
  if (source.dataset->rows() < 2)
    throw DataError(source.dataset->name + " has only one row of data.");
  if (!source.dataset->hasTarget()) return source;
  addUnlabelledRows(source, execution);
  try {
    const Outcome outcome = findOutcome(*source.dataset, settings);
    std::vector<Message> notes;
    if (source.testDataset) targetValues(*source.testDataset, outcome, notes);
  } catch (const DataError& error) {
    throw AmbiguousData(error.what());  // Another target may do.
  }
  return source;
}

Loader::Loader(Workspace& workspace) : workspace_(workspace) {
  workspace.jobs().add(runner_, tr("Reading"));
  connect(&runner_, &JobRunner::failed, &workspace, &Workspace::setProblem);
}

void Loader::open(const Import& import, const DataSettings& settings) {
  submit([this, import, settings](const JobRunner::Channel& channel) {
    try {
      ImportReport report;
      const DataSource source = readForTraining(import, settings, report, channel.execution());
      channel.post([this, source, settings] {
        workspace_.setSource(source, settings.task, settings.positive);
      });
    } catch (const AmbiguousData&) {
      channel.post([this, import, settings] { emit ambiguous(import, settings); });
      throw;
    }
  });
}

void Loader::open(const QString& path) {
  const std::filesystem::path file = std::filesystem::absolute(toPath(path));
  if (file.extension() == kWorkspaceBundle.ending) return emit workspaceChosen(pathToQt(file));
  if (file.extension() == kModelBundle.ending) return emit modelChosen(pathToQt(file));
  if (file.extension() == kLessonEnding) return emit lessonChosen(pathToQt(file));
  open({DataOrigin::file(file)});
}

void Loader::open(const QMimeData& content) {
  const QList<QUrl> urls = content.urls();
  if (urls.size() > 1) {
    workspace_.setProblem(tr("Open one file at a time. File ▸ Open test file adds a second."));
  } else if (urls.size() == 1 && urls[0].isLocalFile()) {
    // toLocalFile() would spoil a name that is not UTF-8.
    open(losslessText(QByteArray::fromPercentEncoding(urls[0].path(QUrl::FullyEncoded).toLatin1())
                          .toStdString()));
  } else if (urls.isEmpty() && content.hasText()) {
    open({DataOrigin::memory("Pasted table", content.text().toStdString())});
  } else {
    workspace_.setProblem(tr("That is neither a file on this computer nor a table of text."));
  }
}

}  // namespace bochner
