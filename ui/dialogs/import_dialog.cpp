#include "ui/dialogs/import_dialog.h"

#include <QAbstractItemView>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QSize>
#include <QVBoxLayout>

#include "core/base/text.h"
#include "core/data/encoder.h"
#include "core/data/outcome.h"
#include "core/io/files/qt_text.h"
#include "ui/plot/theme.h"
#include "ui/state/loader.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

template <class Enum>
int positionOf(std::optional<Enum> value) {
  return value ? static_cast<int>(*value) : -1;
}

template <class Enum>
std::optional<Enum> valueAt(int position) {
  return position < 0 ? std::nullopt : std::optional(static_cast<Enum>(position));
}

QString summarise(const DataSource& source, const Outcome& outcome) {
  const Dataset& data = *source.dataset();
  const Index inputs = encodedWidth(data);
  std::vector<Message> lines{
      counted(data.rows(), "row") + ", " + counted(inputs, "input") + "; the target " +
      inQuotes(outcome.name) +
      (outcome.task == Task::Regression
           ? " is a number."
           : " has " + counted(outcome.classCount(), "class", "classes") + ".")};
  if (!data.hasTarget())
    lines = {counted(data.rows(), "row") + ", " + counted(inputs, "input") +
             " and no target: for kernel PCA and k-means."};
  lines.insert(lines.end(), data.notes.begin(), data.notes.end());
  if (const auto& test = source.testDataset) {
    lines.emplace_back(test->name + ": " + counted(test->rows(), "test row") + ".");
    lines.insert(lines.end(), test->notes.begin(), test->notes.end());
    targetValues(*test, outcome, lines);
  }
  return toQt(linesOf(lines));
}

}  // namespace

ImportDialog::ImportDialog(Workspace& workspace, Import import, DataSettings settings,
                           QWidget* parent)
    : QDialog(parent),
      import_(std::move(import)),
      settings_(std::move(settings)),
      choices_(new ImportChoices(import_.options,
                                 [this](const ImportField& field) {
                                   if (field.control.changesColumns) forgetColumns();
                                   read();
                                 })),
      // One click mends the fault and, unless there is another, imports the file.
      remedies_(new RemedyButtons([this](const Remedy& remedy) {
        applyRemedy(remedy, import_.options);
        read();
        acceptsWhenRead_ = true;
      })) {
  setWindowTitle(tr("Import %1").arg(toQt(import_.data.name)));

  addTargetChoices();
  table_->setModel(&preview_);
  table_->setSelectionBehavior(QAbstractItemView::SelectColumns);
  table_->horizontalHeader()->setDefaultSectionSize(17 * fontMetrics().averageCharWidth());
  table_->horizontalHeader()->setMaximumSectionSize(35 * fontMetrics().averageCharWidth());
  table_->horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  table_->setWordWrap(false);
  message_->setObjectName("import-message");
  message_->setReadOnly(true);
  message_->setFixedHeight(6 * fontMetrics().lineSpacing());
  progress_->setTextVisible(false);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  accept_ = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
  accept_->setObjectName("import");
  accept_->setDefault(true);

  auto* layout = new QVBoxLayout(this);
  layout->addLayout(choices_);
  layout->addLayout(columnButtons());
  layout->addWidget(table_, 1);
  layout->addWidget(message_);
  layout->addLayout(remedies_);
  layout->addLayout(row({progress_, buttons}));
  resize(QSize(900, 600).boundedTo(parent->size()));

  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [this, &workspace] {
    workspace.setSource(ready_.value(), settings_.task, settings_.positive);
    accept();
  });
  workspace.jobs().add(runner_, tr("Reading"));
  connect(&runner_, &JobRunner::progressed, this, [this](const QString&, double fraction) {
    progress_->setValue(static_cast<int>(100 * fraction));
  });
  connect(&runner_, &JobRunner::failed, this, [this, &workspace](const QString& fault) {
    showMessage(fault, true);
    message_->setStyleSheet("color: " + Theme::of(workspace.appearance().dark).alert.name());
  });
  read();
}

ImportDialog::~ImportDialog() {
  table_->setModel(nullptr);
}

QComboBox* ImportDialog::addChoice(const QString& label, const QString& help,
                                   const QStringList& entries, int chosen,
                                   const std::function<void(int)>& choose) {
  QComboBox* combo = compactCombo("import-" + label, help);
  setEntries(combo, QStringList{tr("automatic")} + entries, chosen + 1);
  connect(combo, &QComboBox::activated, this, [this, choose](int index) {
    choose(index - 1);
    read();
  });
  choices_->place(label, combo);
  return combo;
}

void ImportDialog::addTargetChoices() {
  target_ = addChoice(tr("Target"), tr("The column to predict."), {}, -1, [this](int k) {
    import_.options.noTarget = k == preview_.columnCount({});
    if (import_.options.noTarget) import_.test.reset();
    import_.options.target = k < 0 || import_.options.noTarget
                                 ? std::nullopt
                                 : std::optional(preview_.report().columns.at(k).name);
    settings_.positive.reset();
  });
  addChoice(tr("Task"), tr("Predict a class or a number."), {toQt(kTaskIds[0]), toQt(kTaskIds[1])},
            positionOf(settings_.task), [this](int k) {
              settings_.task = valueAt<Task>(k);
              settings_.positive.reset();
            });
  positive_ = addChoice(tr("Positive class"), tr("Tell this class from all the others together."),
                        {}, -1, [this](int k) {
                          settings_.positive =
                              k < 0 ? std::nullopt
                                    : std::optional(positive_->itemText(k + 1).toStdString());
                        });
  choices_->place(tr("Test rows"), testFile_);
  testFile_->setAutoDefault(false);
  testFile_->setToolTip(
      tr("Test on a second file with the same columns, and train on all of this one."));
  connect(testFile_, &QPushButton::clicked, this, &ImportDialog::chooseTestFile);
}

QLayout* ImportDialog::columnButtons() {
  QHBoxLayout* layout =
      row({plainLabel(tr("Select columns below, with Shift or Ctrl for several, and make them:"))});
  layout->setContentsMargins(0, 8, 0, 0);
  const auto add = [&](const QString& name, std::optional<ColumnRole> role) {
    auto* button = new QPushButton(name);
    button->setObjectName(name);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, role] { giveRole(role); });
    layout->addWidget(button);
  };
  add(tr("Numbers"), ColumnRole::Number);
  add(tr("Categories"), ColumnRole::Category);
  add(tr("Ignored"), ColumnRole::Ignored);
  add(tr("Automatic"), std::nullopt);
  return layout;
}

void ImportDialog::giveRole(std::optional<ColumnRole> role) {
  for (const QItemSelectionRange& range : table_->selectionModel()->selection()) {
    for (int j = range.left(); j <= range.right(); ++j) {
      const std::string& name = preview_.report().columns[j].name;
      import_.options.roles.erase(name);
      if (role) import_.options.roles[name] = *role;
    }
  }
  read();
}

/// Choices by column name mean nothing once the columns are cut or named otherwise.
void ImportDialog::forgetColumns() {
  import_.options.roles.clear();
  import_.options.target.reset();
  settings_.positive.reset();
}

void ImportDialog::chooseTestFile() {
  const auto use = [this](const std::optional<DataOrigin>& test) {
    import_.test = test;
    read();
  };
  if (import_.test) return use({});
  chooseFile(this, tr("Open test data"), {},
             [use](const QString& path) { use(DataOrigin::file(toPath(path))); });
}

void ImportDialog::read() {
  ready_.reset();
  acceptsWhenRead_ = false;
  remedies_->offer({});
  accept_->setEnabled(false);
  progress_->show();
  testFile_->setText(import_.test ? tr("Remove %1").arg(toQt(import_.test->name).replace('&', "&&"))
                                  : tr("From a file…"));
  runner_.submit([this, import = import_, settings = settings_,
                  earlier = lastRead_](const JobRunner::Channel& channel) {
    const auto report = std::make_shared<ImportReport>();
    const auto postReport = [&] {
      channel.post([this, report] { showReport(std::move(*report)); });
    };
    DataSource source;
    try {
      source = readForTraining(import, settings, *report, channel.execution(), earlier);
    } catch (const Error& error) {
      postReport();
      if (const auto* ambiguous = dynamic_cast<const AmbiguousData*>(&error))
        channel.post([this, remedies = ambiguous->remedies()] { remedies_->offer(remedies); });
      throw;
    }
    postReport();
    const Outcome outcome =
        source.dataset()->hasTarget() ? findOutcome(*source.dataset(), settings) : Outcome();
    channel.post([this, source, labels = outcome.labels, summary = summarise(source, outcome)] {
      showData(source, labels, summary);
    });
  });
}

void ImportDialog::showReport(ImportReport report) {
  const int scrolled = table_->horizontalScrollBar()->value();
  preview_.setReport(std::move(report));
  constexpr int kMostFittedColumns = 60;
  if (preview_.columnCount({}) <= kMostFittedColumns) table_->resizeColumnsToContents();
  table_->doItemsLayout();
  table_->horizontalScrollBar()->setValue(scrolled);
  const ImportReport& shown = preview_.report();
  choices_->show(shown);

  QStringList names{tr("automatic")};
  for (const ColumnReport& column : shown.columns) {
    if (column.role == ColumnRole::Target && !import_.options.target)
      names[0] = tr("automatic (%1)").arg(toQt(column.name));
  }
  for (int j = 0; j < preview_.columnCount({}); ++j) names << toQt(shown.columns[j].name);
  const std::optional<std::string>& target = import_.options.target;
  names << tr("(no target)");
  testFile_->setEnabled(!import_.options.noTarget);
  setEntries(target_, names,
             import_.options.noTarget ? names.size() - 1
             : target                 ? names.indexOf(toQt(*target), 1)
                                      : 0);
  target_->setEnabled(shown.format != Format::Libsvm);
}

void ImportDialog::showData(const DataSource& source, const std::vector<std::string>& labels,
                            const QString& summary) {
  QStringList entries{tr("(all classes)")};
  for (const std::string& label : labels) entries << toQt(label);
  setEntries(positive_, entries,
             settings_.positive ? entries.indexOf(toQt(*settings_.positive), 1) : 0);
  positive_->setEnabled(!labels.empty());
  ready_ = lastRead_ = source;
  showMessage(summary, false);
  if (acceptsWhenRead_) accept_->click();
}

void ImportDialog::showMessage(const QString& text, bool fault) {
  message_->setStyleSheet({});
  message_->setPlainText(text);
  progress_->hide();
  accept_->setEnabled(!fault);
}

}  // namespace bochner
