#include "ui/state/loader.h"

#include <QUrl>

#include "core/analyses/doubts.h"
#include "core/base/text.h"
#include "core/data/outcome.h"
#include "core/io/files/bundle.h"
#include "core/io/files/byte_stream.h"
#include "core/io/files/qt_text.h"
#include "core/io/tables/data_file.h"
#include "core/io/tables/import_fields.h"
#include "core/io/workspaces/lesson_file.h"
#include "core/settings/fields.h"

namespace bochner {
namespace {

/// toLocalFile() knows of drives and servers, but spoils a name that is not UTF-8.
QString localPathOf(const QUrl& url) {
  if (!url.toLocalFile().contains(QChar::ReplacementCharacter)) return url.toLocalFile();
  return losslessText(
      QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
}

}  // namespace

DataSource readForTraining(Import import, const DataSettings& settings, ImportReport& report,
                           const Execution& execution, const DataSource& earlier) {
  import.options.targetIsClass = settings.wantsClasses();
  const bool known = hasCellsOf(earlier, import);
  if (known) import.data = earlier.import()->data;
  if (!known) takeFingerprint(import.data, execution);
  if (import.test && (!known || import.test->fingerprint.sha256.empty()))
    takeFingerprint(*import.test, execution);
  DataSource source = readData(import, report, execution, earlier);
  const std::string& target = source.dataset()->target.name;
  if (!import.options.target && report.rowsWithoutTarget > source.dataset()->rows()) {
    throw AmbiguousData(
        "The likely target of " + source.dataset()->name + ", " + inQuotes(target) +
            ", is empty in most rows. Choose the target; it may be that column.",
        {{"Predict " + inQuotes(target), "target", target}, {"Leave it out", "ignore", target}});
  }
  if (const std::optional<std::string>& other = source.dataset()->otherTarget) {
    throw AmbiguousData("Which column of " + source.dataset()->name + " is to be predicted? Both " +
                            inQuotes(target) + " and " + inQuotes(*other) + " could be meant.",
                        {{"Predict " + inQuotes(target), "target", target},
                         {"Predict " + inQuotes(*other), "target", *other}});
  }
  if (source.dataset()->rows() < 2)
    throw DataError(source.dataset()->name + " has only one row of data.");
  if (!source.dataset()->hasTarget()) return source;
  addUnlabelledRows(source, execution);
  try {
    const Outcome outcome = findOutcome(*source.dataset(), settings);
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
  // An undo, or other data, overtakes an amendment.
  connect(&workspace, &Workspace::dataReplaced, this, [this] {
    if (std::exchange(amending_, std::nullopt)) runner_.cancel();
  });
}

void Loader::open(const Import& import, const DataSettings& settings) {
  read(import, settings, {}, tr("Data"));
}

void Loader::amend(const QString& description, const std::function<void(ImportOptions&)>& change) {
  const DataSource& source = workspace_.document().source;
  if (!source.import()) return;
  Import import = *source.import();
  if (amending_ && runner_.busy()) import.options = *amending_;
  const std::string& target = source.dataset()->target.name;
  // Leaving a column out must not hand the target's place to another.
  if (source.dataset()->hasTarget() && !import.options.noTarget && !import.options.target)
    import.options.target = target;
  change(import.options);
  if (import.options.noTarget) import.test.reset();
  const bool sameTarget = !import.options.noTarget && import.options.target == target;
  read(import, sameTarget ? workspace_.settings().data : DataSettings(), source, description);
  amending_ = import.options;
}

void Loader::predict(const std::optional<std::string>& column) {
  amend(tr("Target"), [&](ImportOptions& options) {
    options.target = column;
    options.noTarget = !column;
  });
}

void Loader::apply(const Remedy& remedy) {
  if (findImportField(remedy.key) != nullptr)
    return amend(toQt(remedy.label), [&](ImportOptions& options) { applyRemedy(remedy, options); });
  const auto change = [this, remedy] {
    workspace_.edit(toQt(remedy.label), [&](Settings& settings) { applyRemedy(remedy, settings); });
  };
  const std::shared_ptr<const Dataset> data = workspace_.document().source.dataset();
  if (remedy.key != fields::kGroupBy.key ||
      std::ranges::count(data->inputs, remedy.value, &Column::name) == 0)
    return change();
  // The column that names groups must first stop being an input.
  apply({remedy.label, "ignore", remedy.value});
  afterAmending_ = change;
}

void Loader::read(const Import& import, const DataSettings& settings, const DataSource& earlier,
                  const QString& description) {
  submit([=, this](const JobRunner::Channel& channel) {
    // The import dialog and the workspace may need a pipe's bytes again.
    Import held = import;
    held.data = rereadable(import.data, channel.execution());
    if (import.test) held.test = rereadable(*import.test, channel.execution());
    try {
      ImportReport report;
      const DataSource source =
          readForTraining(held, settings, report, channel.execution(), earlier);
      channel.post([=, this] {
        amending_.reset();
        workspace_.setSource(source, settings.task, settings.positive, description);
        if (afterAmending_) std::exchange(afterAmending_, {})();
      });
    } catch (const AmbiguousData&) {
      channel.post([this, held, settings] { emit ambiguous(held, settings); });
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
    open(localPathOf(urls[0]));
  } else if (urls.isEmpty() && content.hasText()) {
    open({DataOrigin::memory("Pasted table", content.text().toStdString())});
  } else {
    workspace_.setProblem(tr("That is neither a file on this computer nor a table of text."));
  }
}

}  // namespace bochner
