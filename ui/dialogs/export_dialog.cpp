#include "ui/dialogs/export_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QFileInfo>
#include <QFormLayout>
#include <QPixmap>
#include <QPushButton>
#include <QSettings>
#include <QSize>
#include <QSizePolicy>
#include <QVBoxLayout>
#include <set>

#include "core/base/text.h"
#include "core/figures/labelling.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/input_claim.h"
#include "core/io/files/qt_text.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/questions.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

constexpr const char* kFormatKey = "export-format";
constexpr const char* kSizeKey = "export-size";

void setUp(QDoubleSpinBox* box, const char* name, Interval range, int decimals,
           const QString& unit) {
  box->setObjectName(name);
  box->setDecimals(decimals);
  box->setRange(range.low, range.high);
  box->setSuffix(unit);
  box->setKeyboardTracking(false);
}

}  // namespace

ExportDialog::ExportDialog(std::vector<Choice> choices, int chosen, GatherAll gatherAll,
                           JobList& jobs, QWidget* parent)
    : QDialog(parent),
      choices_(std::move(choices)),
      gatherAll_(std::move(gatherAll)),
      what_(compactCombo("export-what", tr("The whole page as one figure, or one of its plots."))),
      format_(
          compactCombo("export-format", tr("PDF and SVG keep text as text and curves as curves."))),
      size_(compactCombo("export-size", tr("Sets the size of the page and of its type."))),
      measures_(noteLabel()),
      message_(plainLabel()) {
  setWindowTitle(tr("Export plots"));
  for (const Choice& choice : choices_) what_->addItem(choice.label);
  what_->setCurrentIndex(chosen);
  format_->addItems({tr("PNG image"), tr("PDF"), tr("SVG"), tr("CSV, the numbers")});
  for (const PageSize& size : kPageSizes) size_->addItem(toQt(size.name));
  // The first export is for a slide, which is the last of the sizes.
  for (const auto& [combo, key, usual] :
       {std::tuple{format_, kFormatKey, 0}, {size_, kSizeKey, size_->count() - 1}})
    combo->setCurrentIndex(
        std::clamp(QSettings().value(key, usual).toInt(), 0, combo->count() - 1));

  preview_->setObjectName("export-preview");
  preview_->setAlignment(Qt::AlignCenter);
  preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  message_->setObjectName("export-message");
  message_->setWordWrap(true);
  auto* sides = new QHBoxLayout;
  sides->addLayout(controls());
  sides->addWidget(preview_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(sides, 1);
  layout->addLayout(buttons());
  resize(QSize(1080, 620).boundedTo(parent->size()));

  previewDue_.setSingleShot(true);
  connect(&previewDue_, &QTimer::timeout, this, &ExportDialog::showPreview);
  connect(&nextWrite_, &QTimer::timeout, this, [this] {
    if (!attempt(writes_.front())) writes_.resize(1);
    writes_.pop_front();
    if (writes_.empty()) nextWrite_.stop();
  });
  jobs.add(runner_, tr("Exporting"));
  connect(&runner_, &JobRunner::progressed, this,
          [this](const QString& activity) { message_->setText(activity + "…"); });
  connect(&runner_, &JobRunner::failed, message_, &QLabel::setText);
  applySize();
}

QLayout* ExportDialog::controls() {
  setUp(width_, "export-width", kPageInches, 2, tr(" in"));
  setUp(height_, "export-height", {0, kPageInches.high}, 2, tr(" in"));
  setUp(resolution_, "export-dpi", kPageResolutions, 0, tr(" dpi"));
  height_->setSpecialValueText(tr("as needed"));
  height_->setToolTip(tr("At 0, the page is as high as its plots need."));
  dark_->setObjectName("export-dark");
  caption_->setObjectName("export-caption");
  caption_->setChecked(true);
  what_->setMinimumContentsLength(20);

  auto* form = new QFormLayout;
  form->addRow(tr("Plot"), what_);
  form->addRow(tr("Format"), format_);
  form->addRow(tr("For"), size_);
  form->addRow(tr("Width"), width_);
  form->addRow(tr("Height"), height_);
  form->addRow(tr("Resolution"), resolution_);
  for (const auto& [label, name, box] : {std::tuple(tr("Title"), "export-title", title_),
                                         {tr("x label"), "export-x", xLabel_},
                                         {tr("y label"), "export-y", yLabel_}}) {
    box->setObjectName(name);
    box->setPlaceholderText(tr("as in the window"));
    connect(box, &QLineEdit::textChanged, this, [this] { previewDue_.start(150); });
    form->addRow(label, box);
  }
  plain_->setObjectName("export-plain");
  plain_->setToolTip(tr("Leave out the program's titles, hints and cursors."));
  form->addRow(QString(), plain_);
  form->addRow(QString(), dark_);
  form->addRow(QString(), caption_);
  form->addRow(QString(), measures_);

  const auto changed = [this] { previewDue_.start(0); };
  for (QComboBox* combo : {what_, format_}) connect(combo, &QComboBox::activated, this, changed);
  for (QDoubleSpinBox* box : {width_, height_, resolution_})
    connect(box, &QDoubleSpinBox::valueChanged, this, changed);
  for (QCheckBox* box : {dark_, caption_, plain_}) connect(box, &QCheckBox::toggled, this, changed);
  connect(size_, &QComboBox::activated, this, &ExportDialog::applySize);
  return form;
}

QLayout* ExportDialog::buttons() {
  QHBoxLayout* layout = row({message_});
  const auto add = [&](const QString& text, const char* name, const std::function<void()>& action) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false);  // Return commits a typed size, and no more.
    connect(button, &QPushButton::clicked, this, action);
    layout->addWidget(button);
  };
  add(tr("Export &all…"), "export-all", [this] { exportAll(); });
  add(tr("&Copy"), "export-copy", [this] {
    attempt([this] {
      QClipboard& clipboard = *QApplication::clipboard();
      format() == FigureFormat::Csv
          ? clipboard.setText(toQt(pageFile(namedSheet(), pageStyle(), format())))
          : clipboard.setImage(pageImage(namedSheet(), pageStyle()));
      message_->setText(tr("Copied."));
    });
  });
  add(tr("&Save…"), "export-save", [this] { save(); });
  add(tr("Close"), "export-close", [this] { reject(); });
  return layout;
}

NamedSheet ExportDialog::namedSheet() const {
  return relabelled(choices_.at(what_->currentIndex()).named,
                    {title_->text().toStdString(), xLabel_->text().toStdString(),
                     yLabel_->text().toStdString(), plain_->isChecked()});
}

void ExportDialog::applySize() {
  const PageStyle& style = kPageSizes.at(size_->currentIndex()).style;
  width_->setValue(style.width);
  height_->setValue(style.height.value_or(0));
  resolution_->setValue(style.dotsPerInch);
}

PageStyle ExportDialog::pageStyle() const {
  const PageStyle& usual = kPageSizes.at(size_->currentIndex()).style;
  // The box shows two decimals of a slide's 13⅓ inches.
  return {std::abs(width_->value() - usual.width) < 0.005 ? usual.width : width_->value(),
          height_->value() > 0 ? std::optional(std::max(height_->value(), kPageInches.low))
                               : std::nullopt,
          resolution_->value(),
          usual.textPoints,
          dark_->isChecked(),
          caption_->isChecked()};
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/) {
  previewDue_.start(50);
}

void ExportDialog::showPreview() {
  PageStyle style = pageStyle();
  const QSizeF inches = pageSizeOf(namedSheet(), style);
  const QSize pixels = (inches * style.dotsPerInch).toSize();
  resolution_->setEnabled(format() == FigureFormat::Png);
  measures_->setText(
      tr("%1 × %2 inches")
          .arg(toQt(formatNumber(inches.width())), toQt(formatNumber(inches.height()))) +
      (format() == FigureFormat::Png
           ? tr("\n%1 × %2 pixels").arg(pixels.width()).arg(pixels.height())
           : QString()));
  style.dotsPerInch = devicePixelRatioF() * std::min(preview_->width() / inches.width(),
                                                     preview_->height() / inches.height());
  attempt([&] {
    QPixmap picture = QPixmap::fromImage(pageImage(namedSheet(), style));
    picture.setDevicePixelRatio(devicePixelRatioF());
    preview_->setPixmap(picture);
  });
  QSettings().setValue(kFormatKey, format_->currentIndex());
  QSettings().setValue(kSizeKey, size_->currentIndex());
}

bool ExportDialog::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    message_->setText(toQt(error.what()));
    return false;
  }
}

void ExportDialog::save() {
  std::vector<FileType> types;
  for (int k = 0; k < format_->count(); ++k) {
    const int entry = (format_->currentIndex() + k) % format_->count();
    types.push_back({format_->itemText(entry), kFigureEndings.at(entry)});
  }
  chooseFileToWrite(
      this, tr("Export"), toQt(namedSheet().name), types, [this](const QString& path) {
        attempt([&] {
          saveAtomically(toPath(path),
                         pageFile(namedSheet(), pageStyle(), figureFormatOf(toPath(path))));
          message_->setText(tr("Saved %1").arg(path));
        });
      });
}

void ExportDialog::exportAll() {
  chooseFolderToWrite(this, tr("A folder for every figure"), [this](const QString& folder) {
    runner_.submit([this, folder, gather = gatherAll_](const JobRunner::Channel& channel) {
      requireWritable(toPath(folder) / "overview.csv");
      channel.post(
          [this, folder, sheets = gather(channel.execution())] { writeFolder(folder, sheets); });
    });
  });
}

void ExportDialog::writeFolder(const QString& folder, const std::vector<NamedSheet>& sheets) {
  std::deque<std::function<void()>> writes;
  Index replaced = 0;
  for (const NamedSheet& each : sheets) {
    for (const FigureFormat kind : std::set{format(), FigureFormat::Csv}) {
      const QString path =
          QDir(folder).filePath(toQt(each.name) + toQt(kFigureEndings.at(static_cast<int>(kind))));
      if (!attempt([&] { requireNotAnInput(toPath(path)); })) return;
      replaced += QFileInfo::exists(path) ? 1 : 0;
      writes.emplace_back([this, each, kind, path, style = pageStyle()] {
        message_->setText(tr("Writing %1…").arg(path));
        saveAtomically(toPath(path),
                       pageFile(relabelled(each, {.plain = plain_->isChecked()}), style, kind));
      });
    }
  }
  message_->clear();
  writes.emplace_back([this, folder, files = toQt(counted(std::ssize(writes), "file"))] {
    message_->setText(tr("Wrote %1 to %2").arg(files, deliverFolder(folder)));
  });
  const auto start = [this, writes] {
    writes_ = writes;
    nextWrite_.start();
  };
  if (replaced == 0) return start();
  ask(this, tr("Replace %1 in that folder?").arg(toQt(counted(replaced, "file"))),
      {cancelReply(), {tr("Replace"), start}});
}

}  // namespace bochner
