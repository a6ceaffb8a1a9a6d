#include "ui/dialogs/apply_dialog.h"

#include <QAbstractItemView>
#include <QFileInfo>
#include <QHeaderView>
#include <QScopeGuard>
#include <QSize>
#include <QTableWidgetItem>
#include <QVBoxLayout>

#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/io/files/atomic_file.h"
#include "core/io/formats/record_splitter.h"
#include "core/io/models/prediction.h"
#include "core/io/models/prediction_table.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

constexpr int kRowsShown = 200;
constexpr int kColumnsShown = 100;

QString describe(const SavedModel& saved, const Dataset& data,
                 const std::vector<Message>& findings) {
  std::vector<Message> lines{
      "Predicted " + inQuotes(saved.model.schema->outcome.name) + " for " +
      counted(data.rows(), "row") + " of " + data.name +
      (data.rows() > kRowsShown ? "; the first " + formatCount(kRowsShown) + " are shown" : "") +
      ". The model is " + saved.record.method + ", trained on " + saved.record.dataName + "."};
  if (saved.intervals && saved.intervals->reaches(kUsualLevel))
    lines.emplace_back("Lower and upper are the ends of a 90% prediction interval.");
  lines.insert(lines.end(), findings.begin(), findings.end());
  lines.insert(lines.end(), data.notes.begin(), data.notes.end());
  return toQt(linesOf(lines));
}

/// The first few columns that the model does not read. Such columns usually name the rows.
std::vector<const Column*> namingColumns(const Dataset& rows) {
  constexpr std::size_t kMost = 2;
  std::vector<const Column*> columns;
  for (const Column& column : rows.leftOut) {
    if (columns.size() < kMost) columns.push_back(&column);
  }
  return columns;
}

/// A predicted number with as many digits as are worth reading. The saved file has them all.
QString forReading(std::string_view cell) {
  const std::optional<double> number =
      cell.find('.') != std::string_view::npos ? parseNumber(cell) : std::nullopt;
  return toQt(number ? formatExact(rounded(*number, 4)) : std::string(cell));
}

}  // namespace

ApplyDialog::ApplyDialog(QString modelFile, QString dataFile, JobList& jobs, QWidget* parent)
    : QDialog(parent),
      modelFile_(std::move(modelFile)),
      dataFile_(std::move(dataFile)),
      message_(plainLabel()) {
  setWindowTitle(tr("Apply %1").arg(QFileInfo(modelFile_).fileName()));
  message_->setObjectName("apply-message");
  message_->setWordWrap(true);
  table_->setObjectName("apply-table");
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  progress_->setTextVisible(false);
  save_->setObjectName("apply-save");
  keep_->setObjectName("apply-keep");
  flagged_->setObjectName("apply-flagged");
  auto* close = new QPushButton(tr("Close"));
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(choices_);
  layout->addWidget(message_);
  layout->addLayout(remedies_);
  layout->addWidget(table_, 1);
  layout->addLayout(row({plainLabel(), keep_, flagged_, progress_, save_, close}));
  resize(QSize(860, 620).boundedTo(parent->size()));

  connect(close, &QPushButton::clicked, this, &QDialog::reject);
  connect(save_, &QPushButton::clicked, this, &ApplyDialog::save);
  for (QPushButton* button : {save_, close}) button->setAutoDefault(false);
  connect(keep_, &QCheckBox::clicked, this, &ApplyDialog::predict);
  connect(flagged_, &QCheckBox::clicked, this, &ApplyDialog::showPredictions);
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

  predict();
}

void ApplyDialog::predict() {
  csv_.reset();
  showPredictions();
  remedies_->offer({});
  message_->setText(tr("Reading…"));
  runner_.submit([this, modelFile = modelFile_, dataFile = dataFile_, options = options_,
                  keeps = keep_->isChecked()](const JobRunner::Channel& channel) {
    const Execution& execution = channel.execution();
    const SavedModel saved = readModel(DataOrigin::file(toPath(modelFile)), execution);
    const auto report = std::make_shared<ImportReport>(saved.layout);
    const auto showLayout =
        qScopeGuard([&] { channel.post([this, report] { choices_->show(*report); }); });
    Dataset rows;
    try {
      rows =
          readForModel(saved, DataOrigin::file(toPath(dataFile)), options, execution, report.get());
    } catch (const AmbiguousData& fault) {
      channel.post([this, remedies = fault.remedies()] { remedies_->offer(remedies); });
      throw;
    }
    PredictionColumns columns{saved.model.calibration.has_value(), saved.posterior != nullptr, true,
                              keeps ? rows.allColumns() : namingColumns(rows)};
    if (saved.intervals && saved.intervals->reaches(kUsualLevel)) columns.interval = kUsualLevel;
    const auto csv = std::make_shared<std::string>();
    const std::vector<Message> findings = writePredictions(
        saved, rows, columns, execution, [&](const std::string& text) { *csv += text; });
    channel.post([this, csv, summary = describe(saved, rows, findings),
                  task = saved.model.schema->outcome.task] {
      numeric_ = task == Task::Regression;
      csv_ = csv;
      message_->setText(summary);
      showPredictions();
    });
  });
}

void ApplyDialog::showPredictions() {
  table_->setRowCount(0);
  progress_->setVisible(!csv_);
  save_->setEnabled(csv_ != nullptr);
  RecordSplitter splitter(',');
  std::string_view left = csv_ ? *csv_ : std::string_view();
  std::size_t caution = 0;
  for (Index record = 0; table_->rowCount() < kRowsShown && !left.empty();) {
    const std::string_view line = left.substr(0, left.find('\n'));
    left.remove_prefix(line.size() + 1);
    if (splitter.add(line) != RecordSplitter::Outcome::Complete) continue;
    const Record fields = splitter.fields();
    QStringList texts;
    for (std::size_t j = 0; j < std::min<std::size_t>(fields.size(), kColumnsShown); ++j)
      texts << (record > 0 && j < caution && (j > 0 || numeric_) ? forReading(fields[j])
                                                                 : toQt(fields[j]));
    if (record++ == 0) {
      while (fields[caution] != "caution") ++caution;
      table_->setColumnCount(static_cast<int>(texts.size()));
      table_->setHorizontalHeaderLabels(texts);
    } else if (!fields[caution].empty() || !flagged_->isChecked()) {
      addRow(record - 1, texts, !fields[caution].empty());
    }
  }
  table_->resizeColumnsToContents();
}

void ApplyDialog::addRow(Index number, const QStringList& texts, bool flagged) {
  const int row = table_->rowCount();
  table_->insertRow(row);
  table_->setVerticalHeaderItem(row, new QTableWidgetItem(QString::number(number)));
  QFont type = font();
  type.setBold(flagged);
  for (int j = 0; j < texts.size(); ++j) {
    table_->setItem(row, j, new QTableWidgetItem(texts[j]));
    table_->item(row, j)->setFont(type);
  }
}

void ApplyDialog::save() {
  chooseFileToWrite(this, tr("Save the predictions"),
                    QFileInfo(dataFile_).baseName() + tr("-predictions"), {{"CSV", ".csv"}},
                    [this, csv = csv_](const QString& path) {
                      try {
                        saveAtomically(toPath(path), *csv);
                        message_->setText(tr("Saved %1").arg(path));
                      } catch (const Error& error) {
                        message_->setText(toQt(error.what()));
                      }
                    });
}

}  // namespace bochner
