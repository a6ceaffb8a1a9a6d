#pragma once

#include <QComboBox>
#include <QDialog>
#include <QGridLayout>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTableView>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/io/tables/import_fields.h"
#include "ui/dialogs/import_choices.h"
#include "ui/dialogs/preview_model.h"
#include "ui/dialogs/remedy_buttons.h"
#include "ui/state/job_runner.h"
#include "ui/state/workspace.h"

namespace bochner {

/// Shows a file as it is read, and changes how. Each change is tried on the whole file in the
/// background, so what is shown, faults included, is what Import gives to the workspace.
class ImportDialog : public QDialog {
  Q_OBJECT

 public:
  /// Of `settings`, the task and positive class are used.
  ImportDialog(Workspace& workspace, Import import, DataSettings settings, QWidget* parent);
  ~ImportDialog() override;

 private:
  /// The first entry of each is "automatic"; `choose` gets the position among the rest, or −1.
  QComboBox* addChoice(const QString& label, const QString& help, const QStringList& entries,
                       int chosen, const std::function<void(int)>& choose);

  void addTargetChoices();
  QLayout* columnButtons();
  void giveRole(std::optional<ColumnRole> role);
  void forgetColumns();
  void chooseTestFile();

  void read();
  void showReport(ImportReport report);
  void showData(const DataSource& source, const std::vector<std::string>& labels,
                const QString& summary);
  void showMessage(const QString& text, bool fault);

  Import import_;
  DataSettings settings_;
  std::optional<DataSource> ready_;
  DataSource lastRead_;  ///< Its cells are used again while only roles change.
  bool acceptsWhenRead_ = false;
  PreviewModel preview_;
  ImportChoices* choices_;
  RemedyButtons* remedies_;
  QComboBox* target_ = nullptr;
  QComboBox* positive_ = nullptr;
  QPushButton* testFile_ = new QPushButton;
  QTableView* table_ = new QTableView;
  QPlainTextEdit* message_ = new QPlainTextEdit;
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* accept_ = nullptr;
  JobRunner runner_{JobRunner::Priority::Reading};
};

}  // namespace bochner
