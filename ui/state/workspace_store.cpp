#include "ui/state/workspace_store.h"

#include <QFileInfo>

#include "core/io/files/qt_text.h"
#include "core/io/tables/bundled_data.h"
#include "core/io/workspaces/workspace_file.h"
#include "core/platform/session.h"
#include "ui/state/loader.h"
#include "ui/state/pinboard.h"
#include "ui/state/sweeper.h"
#include "ui/state/workspace.h"

namespace bochner {
namespace {

/// Whether the data is still to be had once the window has closed.
bool outlivesWindow(const DataSource& source) {
  const Import* import = source.import().get();
  if (import == nullptr) return source.generator() != nullptr;
  return import->data.bytes ? findBundled(*import) != nullptr : platform::filesOutlastProgram();
}

}  // namespace

WorkspaceStore::WorkspaceStore(Workspace& workspace, Pinboard& pins, Sweeper& sweeper,
                               Loader& loader)
    : workspace_(workspace), pins_(pins), sweeper_(sweeper), loader_(loader) {
  connect(&workspace, &Workspace::documentChanged, this, &WorkspaceStore::changed);
  connect(&pins, &Pinboard::pinsChanged, this, &WorkspaceStore::changed);
  connect(&sweeper, &Sweeper::askedSweepGrew, this, [this] {
    touched_ = true;
    emit changed();
  });
}

WorkspaceContents WorkspaceStore::contents() const {
  return {workspace_.document(), workspace_.view(), pins_.pins(), pins_.chosen(), sweeper_.kept()};
}

WorkspaceContents WorkspaceStore::ownWork() const {
  WorkspaceContents own = aside_ ? aside_->contents : contents();
  own.pins = pins_.pins();
  const bool anyLent = std::erase_if(own.pins, std::mem_fn(&Pin::lent)) > 0;
  own.chosenPins = anyLent ? std::vector<std::size_t>() : pins_.chosen();
  return own;
}

bool WorkspaceStore::hasNewData() const {
  const DataSource& source = workspace_.document().source;
  return aside_ && !outlivesWindow(source) && source != aside_->kept &&
         source != aside_->contents.document.source;
}

WorkspaceStore::PinMarks WorkspaceStore::pinMarks() const {
  PinMarks marks;
  for (const Pin& pin : pins_.pins()) {
    if (!pin.lent) marks.emplace_back(pin.name, pin.result().fit);
  }
  return marks;
}

bool WorkspaceStore::differsFromSaved() const {
  const Document& present = workspace_.document();
  // Merely looking at a file is no work to lose.
  Settings carriedOver = savedDocument_.settings;
  carriedOver.adaptTo(present.source);
  const bool onlyOpened =
      path().isEmpty() && outlivesWindow(present.source) && present.settings == carriedOver;
  return touched_ || pinMarks() != savedPins_ || (present != savedDocument_ && !onlyOpened);
}

void WorkspaceStore::markSaved(const DocumentFile& file) {
  file_ = file;
  savedDocument_ = workspace_.document();
  savedPins_ = pinMarks();
  touched_ = false;
  emit changed();
}

bool WorkspaceStore::save(const QString& path) {
  const WorkspaceContents saved = contents();
  const LargeFiles large = largeFiles_.value_or(LargeFiles::ReferTo);
  DocumentFile written;
  try {
    // What a lesson shows is not a version of the user's own workspace.
    written =
        (aside_ ? DocumentFile() : file_).saveTo(path, packWorkspace(saved, toPath(path), large));
  } catch (const std::exception& error) {
    workspace_.setProblem(toQt(error.what()));
    return false;
  }
  if (aside_) {
    aside_->kept = workspace_.document().source;
  } else {
    markSaved(written);
  }
  workspace_.setProblem({});
  const bool whole = large == LargeFiles::Include || largeFilesOf(saved).empty();
  emit workspace_.announced((whole ? tr("Saved %1") : tr("Saved %1, without its data")).arg(path));
  return true;
}

void WorkspaceStore::replace(const WorkspaceContents& contents, const DocumentFile& file) {
  aside_.reset();
  largeFiles_.reset();
  workspace_.reset(contents.document, contents.view);
  pins_.replace(contents.pins, contents.chosenPins);
  sweeper_.replace(contents.sweep);
  markSaved(file);
}

void WorkspaceStore::open(const Opening& opening) {
  loader_.submit([this, opening](const JobRunner::Channel& channel) {
    try {
      const DocumentFile file(opening.recoveredFor.value_or(opening.file));
      const OpenedWorkspace opened =
          readWorkspace(toPath(opening.file), opening.relocations, channel.execution());
      channel.post([this, opening, opened, file] {
        replace(opened.contents, file);
        touched_ = (opening.recoveredFor && !opening.wasSaved) || !opening.relocations.empty();
        emit replaced(opening.file);
        emit changed();
        if (opened.dataChanged) {
          workspace_.setProblem(
              tr("The data has changed, so the pinned runs and sweep that were made from it are "
                 "left out. They stay in the saved file until you save over it."));
        }
      });
    } catch (const MisplacedData& fault) {
      channel.post([this, opening, fault] { emit misplaced(opening, fault); });
      throw;
    }
  });
}

void WorkspaceStore::startAfresh(WorkspaceContents fresh) {
  loader_.cancel();
  fresh.view.appearance.dark = workspace_.appearance().dark;
  replace(fresh, {});
  emit replaced({});
}

void WorkspaceStore::setWorkAside(const DataSource& lentTo, const std::vector<Pin>& lentPins) {
  if (!aside_) {
    aside_ = {contents(), modified()};
    sweeper_.replace(std::nullopt);
  }
  sweeper_.release();
  aside_->kept = lentTo;
  pins_.lend(lentPins);
}

void WorkspaceStore::bringWorkBack() {
  if (!aside_) return;
  loader_.cancel();
  WorkspaceContents own = aside_->contents;
  own.view.appearance.dark = workspace_.appearance().dark;
  workspace_.push(tr("Leave the lesson"), own.document);
  workspace_.setView(own.view);

  sweeper_.replace(own.sweep);
  pins_.lend({});
  touched_ = touched_ && aside_->modified;
  aside_.reset();
  emit changed();
}

}  // namespace bochner
