#pragma once

#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTableWidget>

#include "core/io/files/input_claim.h"
#include "core/io/files/qt_text.h"
#include "ui/dialogs/import_choices.h"
#include "ui/dialogs/remedy_buttons.h"
#include "ui/state/job_list.h"
#include "ui/state/job_runner.h"

namespace bochner {

/// Applies a saved model to a data file in the background, shows the first predictions, and saves
/// them all as CSV. They have whichever of probabilities and deviations the model can give.
class ApplyDialog : public QDialog {
  Q_OBJECT

 public:
  ApplyDialog(QString modelFile, QString dataFile, JobList& jobs, QWidget* parent);

 private:
  void predict();
  void showPredictions();
  void addRow(Index number, const QStringList& texts, bool flagged);
  void save();

  QString modelFile_;
  QString dataFile_;
  InputClaim modelClaim_{toPath(modelFile_)};
  InputClaim dataClaim_{toPath(dataFile_)};
  ImportOptions options_;
  ImportChoices* choices_ = new ImportChoices(options_, [this](const ImportField&) { predict(); });
  RemedyButtons* remedies_ = new RemedyButtons([this](const Remedy& remedy) {
    applyRemedy(remedy, options_);
    predict();
  });
  std::shared_ptr<const std::string> csv_;
  bool numeric_ = false;  ///< Whether the predictions are numbers, and not the labels of classes.
  QTableWidget* table_ = new QTableWidget;
  QLabel* message_;
  QCheckBox* keep_ = new QCheckBox(tr("&Keep all the file's columns"));
  QCheckBox* flagged_ = new QCheckBox(tr("Show only &flagged rows"));
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* save_ = new QPushButton(tr("&Save as CSV…"));
  JobRunner runner_;
};

}  // namespace bochner
