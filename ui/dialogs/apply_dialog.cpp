#include "ui/dialogs/apply_dialog.h"

#include <QAbstractItemView>
#include <QFileInfo>
#include <QHeaderView>
#include <QSize>
#include <QTableWidgetItem>
#include <QVBoxLayout>

#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/csv_text.h"
#include "core/io/formats/record_splitter.h"
#include "core/io/models/prediction.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

constexpr int kRowsShown = 200;
constexpr int kColumnsShown = 30;

QString describe(const SavedModel& saved, const Dataset& data) {
  const QJsonValue run = saved.provenance;
  std::vector<Message> lines{
      "Predicted " + inQuotes(saved.model.schema->outcome.name) + " for " +
      counted(data.rows(), "row") + " of " + data.name +
      (data.rows() > kRowsShown ? "; the first " + formatCount(kRowsShown) + " are shown" : "") +
      ". The model is " + run["settings"]["method"].toString().toStdString() + ", trained on " +
      run["data"]["name"].toString().toStdString() + "."};
  lines.insert(lines.end(), data.notes.begin(), data.notes.end());
  return toQt(linesOf(lines));
}

}  // namespace

ApplyDialog::ApplyDialog(const QString& modelFile, const QString& dataFile, JobList& jobs,
                         QWidget* parent)
    : QDialog(parent), dataFile_(dataFile), message_(plainLabel(tr("Reading…"))) {
  setWindowTitle(tr("Apply %1").arg(QFileInfo(modelFile).fileName()));
  message_->setObjectName("apply-message");
  message_->setWordWrap(true);
  table_->setObjectName("apply-table");
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  progress_->setTextVisible(false);
  save_->setObjectName("apply-save");
  save_->setEnabled(false);
  auto* close = new QPushButton(tr("Close"));
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(message_);
  layout->addWidget(table_, 1);
  layout->addLayout(row({plainLabel(), progress_, save_, close}));
  resize(QSize(680, 560).boundedTo(parent->size()));

  connect(close, &QPushButton::clicked, this, &QDialog::reject);
  connect(save_, &QPushButton::clicked, this, &ApplyDialog::save);
  jobs.add(runner_, tr("Predicting"));
  connect(&runner_, &JobRunner::progressed, this, [this](const QString& activity, double fraction) {
    if (csv_) return;
    message_->setText(activity + "…");
    progress_->setValue(static_cast<int>(100 * fraction));
  });
  connect(&runner_, &JobRunner::failed, this, [this](const QString& fault) {
    message_->setText(fault);
    progress_->hide();
  });

  runner_.submit([this, modelFile, dataFile](const JobRunner::Channel& channel) {
    const Execution& execution = channel.execution();
    const SavedModel saved = readModel(DataOrigin::file(toPath(modelFile)), execution);
    const Dataset rows = readForModel(saved, DataOrigin::file(toPath(dataFile)), {}, execution);
    const auto csv = std::make_shared<std::string>();
    writePredictions(saved.model, rows, spreadsheetField, execution,
                     [&](const std::string& text) { *csv += text; });
    channel.post([this, csv, summary = describe(saved, rows)] {
      csv_ = csv;
      message_->setText(summary);
      showPredictions();
    });
  });
}

void ApplyDialog::showPredictions() {
  RecordSplitter splitter(',');
  std::string_view left = *csv_;
  for (int row = -1; row < kRowsShown && !left.empty();) {
    const std::string_view line = left.substr(0, left.find('\n'));
    left.remove_prefix(line.size() + 1);
    if (splitter.add(line) != RecordSplitter::Outcome::Complete) continue;
    const Record fields = splitter.fields();
    table_->setColumnCount(std::min(static_cast<int>(fields.size()), kColumnsShown));
    table_->setRowCount(row + 1);
    for (int j = 0; j < table_->columnCount(); ++j) {
      auto* item = new QTableWidgetItem(toQt(fields[j]));
      row < 0 ? table_->setHorizontalHeaderItem(j, item) : table_->setItem(row, j, item);
    }
    ++row;
  }
  table_->resizeColumnsToContents();
  progress_->hide();
  save_->setEnabled(true);
}

void ApplyDialog::save() {
  const QString path =
      chooseFileToWrite(this, tr("Save the predictions"),
                        QFileInfo(dataFile_).baseName() + tr("-predictions"), {{"CSV", ".csv"}});
  if (path.isEmpty()) return;
  try {
    saveAtomically(toPath(path), *csv_);
    message_->setText(tr("Saved %1").arg(path));
  } catch (const Error& error) {
    message_->setText(toQt(error.what()));
  }
}

}  // namespace bochner
