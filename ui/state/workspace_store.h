#pragma once

#include <QObject>
#include <QString>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/io/workspaces/saved_sources.h"
#include "core/views/figure_catalogue.h"
#include "ui/state/document_file.h"

namespace bochner {

class Loader;
class Pinboard;
class Sweeper;
class Workspace;

/// Saves and opens workspaces, and knows whether there is work to lose.
class WorkspaceStore : public QObject {
  Q_OBJECT

 public:
  struct Opening {
    QString file;
    /// Set if `file` is a recovered copy: where the work belongs, which may be nowhere.
    std::optional<QString> recoveredFor{};
    Relocations relocations{};
    bool wasSaved = false;  ///< Whether a recovered copy is of work that had no unsaved changes.
  };

  WorkspaceStore(Workspace& workspace, Pinboard& pins, Sweeper& sweeper, Loader& loader);

  /// What the window holds.
  WorkspaceContents contents() const;
  /// The same, unless the user's own work has been set aside. Pins are always the user's own.
  WorkspaceContents ownWork() const;

  /// Empty until it is saved or opened.
  const QString& path() const { return file_.path(); }
  bool modified() const {
    return aside_ ? aside_->modified || pinMarks() != savedPins_ : differsFromSaved();
  }

  /// Whether another program, or window, has written the workspace's file since this one opened or
  /// saved it.
  bool savedElsewhere() const { return file_.changedElsewhere(); }
  /// What the user has chosen for the large data files of this work; absent until they are asked.
  std::optional<LargeFiles> largeFiles() const { return largeFiles_; }
  void setLargeFiles(LargeFiles choice) { largeFiles_ = choice; }
  /// False if it failed, which is then the workspace's problem.
  bool save(const QString& path);
  /// In the background. The present work stays unless the whole file is read.
  void open(const Opening& opening);
  /// Replaces the work by work that has no file. The theme stays as it is.
  void startAfresh(WorkspaceContents fresh = {});

  /// Sets the user's work aside during a lesson, and brings it back. Meanwhile, saving writes a
  /// copy.
  void setWorkAside(const DataSource& lentTo, const std::vector<Pin>& lentPins = {});
  void bringWorkBack();
  bool workIsAside() const { return aside_.has_value(); }
  /// Whether the lent window holds a drawing or a pasted table that is nowhere else.
  bool hasNewData() const;

 signals:
  void changed();
  /// Other work has taken the place of what there was.
  void replaced(const QString& file);
  /// Opening stopped at a data file. It can be tried again with a relocation.
  void misplaced(const bochner::WorkspaceStore::Opening& opening,
                 const bochner::MisplacedData& fault);

 private:
  using PinMarks = std::vector<std::pair<std::string, std::shared_ptr<const Fit>>>;
  struct Aside {
    WorkspaceContents contents;
    bool modified = false;
    DataSource kept{};  ///< The lesson's, or that of the last copy saved.
  };

  PinMarks pinMarks() const;
  bool differsFromSaved() const;
  void markSaved(const DocumentFile& file);
  void replace(const WorkspaceContents& contents, const DocumentFile& file);

  Workspace& workspace_;
  Pinboard& pins_;
  Sweeper& sweeper_;
  Loader& loader_;
  DocumentFile file_;
  std::optional<LargeFiles> largeFiles_;
  Document savedDocument_ = Document::opening();
  PinMarks savedPins_;
  bool touched_ = false;  ///< Set by changes that the saved document and pins do not show.
  std::optional<Aside> aside_;
};

}  // namespace bochner
