#include "ui/lessons/lesson_editor.h"

#include <QFile>
#include <QFormLayout>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QStandardPaths>
#include <QTimer>

#include "core/base/text.h"
#include "core/figures/captions.h"
#include "core/io/files/atomic_file.h"
#include "core/io/files/qt_text.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/lessons/lesson_menu.h"
#include "ui/lessons/lesson_player.h"
#include "ui/state/loader.h"
#include "ui/state/workspace_store.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/questions.h"
#include "ui/widgets/quick_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

bool showsTheSame(const Slide& a, const Slide& b) {
  return a.document == b.document && a.view == b.view && a.pins.size() == b.pins.size();
}

QString describeSlide(const Slide& slide) {
  return toQt("the page " + inQuotes(slide.view.page->name) +
              (slide.pins.empty() ? "" : " with " + counted(std::ssize(slide.pins), "pinned run")) +
              ", of " + describeSettings(slide.document.source, slide.document.settings, {}));
}

}  // namespace

LessonEditor::LessonEditor(const WorkspaceStore& store, Loader& loader, LessonPlayer& lessonPlayer,
                           QWidget* parent)
    : QWidget(parent),
      store_(store),
      loader_(loader),
      lessonPlayer_(lessonPlayer),
      draft_(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation), "draft",
             toQt(kLessonEnding)),
      right_(compactCombo("step-right", tr("The choice that is marked as right."))),
      shows_(noteLabel()),
      message_(plainLabel()) {
  setObjectName("lesson-editor");
  setFixedWidth(52 * fontMetrics().averageCharWidth());
  form_->setLayout(stepForm());
  message_->setObjectName("editor-message");
  message_->setWordWrap(true);
  auto* content = new QWidget;
  auto* parts = new QVBoxLayout(content);
  parts->addLayout(stepList());
  parts->addWidget(form_, 1);
  auto* scroll = new QScrollArea;
  scroll->setWidget(content);
  scroll->setWidgetResizable(true);
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setFocusPolicy(Qt::NoFocus);
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  message_->setContentsMargins(10, 0, 10, 0);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 4);
  layout->addWidget(scroll, 1);
  layout->addWidget(message_);
  layout->addWidget(fileButtons());

  start({tr("My lesson").toStdString(), {}}, {});
  recoverDraft();
  auto* often = new QTimer(this);
  often->setObjectName("draft-timer");
  connect(often, &QTimer::timeout, this, &LessonEditor::keepDraft);
  connect(qGuiApp, &QGuiApplication::applicationStateChanged, this, &LessonEditor::keepDraft);
  often->start(10'000);
}

// While the focus is in the editor, the Save key saves the lesson and not the workspace.
bool LessonEditor::event(QEvent* event) {
  const auto* key = dynamic_cast<QKeyEvent*>(event);
  if (key == nullptr || !key->matches(QKeySequence::Save)) return QWidget::event(event);
  event->accept();
  if (event->type() == QEvent::KeyPress) save(false);
  return true;
}

void LessonEditor::keepDraft() {
  if (!modified_) return;
  if (lesson_.steps.empty()) return void(QFile::remove(draft_.path()));
  try {
    saveAtomically(toPath(draft_.path()), packLesson(lesson_));
  } catch (const Error&) {
    // A step that is half written cannot be saved yet, and the earlier draft stands.
  }
}

void LessonEditor::recoverDraft() {
  for (const QString& abandoned : draft_.abandoned()) {
    try {
      Lesson lesson = readLesson(DataOrigin::file(toPath(abandoned)));
      // Of two windows that find the same draft, only one can rename it.
      if (!QFile::rename(abandoned, draft_.path())) continue;
      start(std::move(lesson), {});
      modified_ = true;
      return message_->setText(tr("This lesson was being written, and was not saved."));
    } catch (const Error& error) {
      const QString aside = abandoned + ".unread";
      QFile::rename(abandoned, aside);
      message_->setText(tr("An unsaved lesson could not be read, and is now in %1. %2")
                            .arg(aside, toQt(error.what())));
    }
  }
}

QPushButton* LessonEditor::button(const QString& text, const char* name, const QString& help,
                                  const std::function<void()>& action) {
  auto* made = new QPushButton(text);
  made->setObjectName(name);
  made->setToolTip(toolTipText(help));
  made->setMinimumWidth(fontMetrics().horizontalAdvance(text) + 10);
  connect(made, &QPushButton::clicked, this, action);
  return made;
}

QLayout* LessonEditor::stepList() {
  lessonTitle_->setObjectName("editor-title");
  lessonTitle_->setToolTip(
      tr("The lesson's title. Students' work is matched to the lesson by this."));
  steps_->setObjectName("editor-steps");
  connect(lessonTitle_, &QLineEdit::textChanged, this, &LessonEditor::readForm);
  connect(steps_, &QListWidget::currentRowChanged, this, &LessonEditor::showForm);
  const auto remove = [this] {
    const int position = steps_->currentRow();
    const auto erase = [this, position] {
      lesson_.steps.erase(lesson_.steps.begin() + position);
      listSteps(std::min(position, steps_->count() - 2));
    };
    if (chosenStep() != nullptr)
      ask(this, tr("Remove step %1?").arg(position + 1), {cancelReply(), {tr("Remove"), erase}});
  };
  auto* layout = new QGridLayout;
  steps_->setFixedHeight(4 * fontMetrics().height());
  layout->addWidget(lessonTitle_, 0, 0, 1, 4);
  layout->addWidget(steps_, 1, 0, 1, 4);
  layout->addWidget(
      button(tr("Add a step"), "step-add", tr("A new step that shows what the window shows now."),
             [this] { addStep(); }),
      2, 0);
  layout->addWidget(button(tr("Remove"), "step-remove", tr("Remove this step."), remove), 2, 1);
  layout->addWidget(
      button(tr("Up"), "step-up", tr("Make this step earlier."), [this] { moveStep(-1); }), 2, 2);
  layout->addWidget(
      button(tr("Down"), "step-down", tr("Make this step later."), [this] { moveStep(1); }), 2, 3);
  return layout;
}

QLayout* LessonEditor::stepForm() {
  auto* form = new QFormLayout;
  form->setContentsMargins({});
  const auto addField = [&](const QString& label, const char* name, auto* edit,
                            const QString& hint) {
    edit->setObjectName(name);
    edit->setPlaceholderText(hint);
    connect(edit, &std::remove_pointer_t<decltype(edit)>::textChanged, this,
            &LessonEditor::readForm);
    form->addRow(label, edit);
  };
  addField(tr("Title"), "step-title", title_, {});
  addField(tr("Text"), "step-text", text_,
           tr("What to look at, in Markdown, with TeX between dollar signs."));
  addField(tr("Question"), "step-question", question_, tr("Optional."));
  addField(tr("Choices"), "step-choices", choices_, tr("One on each line, or none."));
  form->addRow(tr("Right"), right_);
  addField(tr("Or number"), "step-number", number_, tr("The right one, in place of choices."));
  addField(tr("Tolerance"), "step-tolerance", tolerance_, "0");
  form->addRow(written_);
  addField(tr("Answer"), "step-answer", answer_,
           tr("Shown after the prediction, in Markdown. A student's copy lacks it."));
  for (QPlainTextEdit* edit : {text_, choices_, answer_}) {
    edit->setTabChangesFocus(true);
    edit->setFixedHeight((edit == text_ ? 6 : 4) * fontMetrics().height());
  }

  auto* which = new QPushButton(tr("these controls"));
  which->setMenu(controls_);
  form->addRow(row({limited_, which}));
  written_->setObjectName("step-written");
  limited_->setObjectName("step-limited");
  connect(right_, &QComboBox::activated, this, &LessonEditor::readForm);
  for (QCheckBox* box : {written_, limited_})
    connect(box, &QCheckBox::toggled, this, &LessonEditor::readForm);
  connect(limited_, &QCheckBox::toggled, which, &QWidget::setEnabled);
  which->setEnabled(false);

  const auto retake = [this] {
    LessonStep& step = *chosenStep();
    if (step.answer && showsTheSame(*step.answer, step.before)) takeWindow(*step.answer);
    takeWindow(step.before);
  };
  const auto takeAnswer = [this] {
    LessonStep& step = *chosenStep();
    takeWindow(step.answer ? *step.answer : step.answer.emplace());
  };
  form->insertRow(0, shows_);
  form->insertRow(
      1, row({button(tr("Step shows this"), "step-take",
                     tr("Take the window's data, settings, view and pinned runs for this step."),
                     retake),
              button(tr("Answer shows this"), "step-take-answer",
                     tr("Take them for what is shown with the answer."), takeAnswer),
              button(tr("Preview"), "step-preview",
                     tr("Play the lesson in the window, from this step."),
                     [this] { lessonPlayer_.preview(lesson_, steps_->currentRow()); })}));
  return form;
}

QWidget* LessonEditor::fileButtons() {
  const auto startAnew = [this] {
    beforeDiscarding([this] { start({tr("My lesson").toStdString(), {}}, {}); });
  };
  auto* all = new QWidget;
  auto* layout = new FlowLayout(all, 4);
  for (QPushButton* each :
       {button(tr("New"), "editor-new", tr("Start another lesson."), startAnew),
        button(tr("Open…"), "editor-open", tr("Edit a lesson file."), [this] { openFile(); }),
        button(tr("Save"), "editor-save", tr("Save your own copy, with its answers."),
               [this] { save(false); }),
        button(tr("Save as…"), "editor-save-as", tr("Save it under another name."),
               [this] { save(true); }),
        button(tr("Student's copy…"), "editor-student",
               tr("Write the lesson without its answers, as homework."),
               [this] { saveStudentCopy(); }),
        button(tr("Close"), "editor-close", tr("The lesson stays here until the program ends."),
               [this] { hide(); })})
    layout->addWidget(each);
  return all;
}

LessonStep* LessonEditor::chosenStep() {
  const int position = steps_->currentRow();
  return position >= 0 && position < std::ssize(lesson_.steps) ? &lesson_.steps[position] : nullptr;
}

void LessonEditor::takeWindow(Slide& slide) {
  WorkspaceContents shown = store_.contents();
  slide.document = std::move(shown.document);
  slide.view = shown.view;
  if (const auto enlarged = std::exchange(slide.view.enlarged, std::nullopt))
    slide.view.changedPages[slide.view.page] = {enlarged->plot};
  slide.pins = std::move(shown.pins);
  modified_ = true;
  showForm();
}

void LessonEditor::addStep() {
  const int position = steps_->currentRow() + 1;
  LessonStep step{tr("Step %1").arg(lesson_.steps.size() + 1).toStdString()};
  step.controls = mainControls();
  takeWindow(lesson_.steps.insert(lesson_.steps.begin() + position, step)->before);
  listSteps(position);
  title_->setFocus();
  title_->selectAll();
}

void LessonEditor::moveStep(int way) {
  const int to = steps_->currentRow() + way;
  if (chosenStep() == nullptr || to < 0 || to >= steps_->count()) return;
  std::swap(*chosenStep(), lesson_.steps[to]);
  listSteps(to);
}

void LessonEditor::listSteps(int chosen) {
  const QSignalBlocker blocker(steps_);
  steps_->clear();
  for (const LessonStep& step : lesson_.steps)
    steps_->addItem(QString::number(steps_->count() + 1) + ". " + toQt(step.title));
  steps_->setCurrentRow(chosen);
  modified_ = true;
  showForm();
}

void LessonEditor::showForm() {
  const QScopedValueRollback showing(showing_, true);
  form_->setEnabled(chosenStep() != nullptr);
  const LessonStep step = chosenStep() != nullptr ? *chosenStep() : LessonStep();
  title_->setText(toQt(step.title));
  text_->setPlainText(toQt(step.before.text));
  question_->setText(toQt(step.question));
  choices_->setPlainText(toQt(join(step.choices, "\n")));
  setEntries(
      right_,
      QStringList(tr("(not marked)")) + choices_->toPlainText().split('\n', Qt::SkipEmptyParts),
      step.rightChoice.value_or(-1) + 1);
  const NumberQuestion number = step.number.value_or(NumberQuestion());
  number_->setText(number.value ? toQt(formatExact(*number.value)) : QString());
  tolerance_->setText(number.value ? toQt(formatExact(number.tolerance)) : QString());
  written_->setChecked(step.written);
  answer_->setPlainText(step.answer ? toQt(step.answer->text) : QString());
  limited_->setChecked(step.controls.has_value());

  const Settings& settings = step.before.document.settings;
  std::vector<const Field*> offered{&fields::kKernel};
  offered.insert(offered.end(), fields::kNumbers.begin(), fields::kNumbers.end());
  for (const NumberField& field :
       settings.kernel.isSum() ? fields::termParameters() : fields::kernelParameters()) {
    if (field.get(settings)) offered.push_back(&field);
  }
  controls_->clear();
  const std::vector<std::string> keys = step.controls.value_or(mainControls());
  for (const Field* field : offered) {
    QAction* action = controls_->addAction(toQt(field->key[1] == '.' ? field->key : field->label),
                                           this, &LessonEditor::readForm);
    action->setData(toQt(field->key));
    action->setCheckable(true);
    action->setChecked(std::ranges::count(keys, field->key) > 0);
  }
  const bool changes = step.answer && !showsTheSame(*step.answer, step.before);
  shows_->setText(chosenStep() == nullptr
                      ? tr("Set the window up, and then press Add a step.")
                      : tr("The step shows %1").arg(describeSlide(step.before)) +
                            (changes ? tr("\nIts answer shows %1").arg(describeSlide(*step.answer))
                                     : QString()));
}

void LessonEditor::readForm() {
  if (showing_) return;
  modified_ = true;
  lesson_.title = lessonTitle_->text().toStdString();
  LessonStep* step = chosenStep();
  if (step == nullptr) return;
  step->title = title_->text().toStdString();
  steps_->currentItem()->setText(QString::number(steps_->currentRow() + 1) + ". " + title_->text());
  step->before.text = text_->toPlainText().toStdString();
  step->question = question_->text().toStdString();
  step->written = written_->isChecked();

  // The right choice follows its words when lines are added or moved, and goes if its line does.
  const QStringList choices = choices_->toPlainText().split('\n', Qt::SkipEmptyParts);
  qsizetype right = right_->currentIndex() - 1;
  if (right >= 0 && choices.value(right) != right_->currentText() &&
      choices.contains(right_->currentText()))
    right = choices.indexOf(right_->currentText());
  if (choices.size() != right_->count() - 1 && choices.value(right) != right_->currentText())
    right = -1;
  setEntries(right_, QStringList(tr("(not marked)")) + choices, right + 1);
  step->rightChoice = right >= 0 ? std::optional<Index>(right) : std::nullopt;
  step->choices.clear();
  for (const QString& choice : choices) step->choices.push_back(choice.toStdString());

  readNumber(*step);
  Slide answer = step->answer.value_or(
      Slide{step->before.document, step->before.view, {}, {}, {}, step->before.pins});
  answer.text = answer_->toPlainText().toStdString();
  const bool says = step->rightChoice || (step->number && step->number->value) ||
                    !answer.text.empty() || !answer.code.empty() || !answer.table.empty() ||
                    !showsTheSame(answer, step->before);
  step->answer = says ? std::optional(answer) : std::nullopt;

  std::vector<std::string> keys;
  for (const QAction* action : controls_->actions()) {
    if (action->isChecked()) keys.push_back(action->data().toString().toStdString());
  }
  step->controls = limited_->isChecked() ? std::optional(keys) : std::nullopt;
  if (lesson_.tex && message_->text().isEmpty()) message_->setText(toQt(texProblemOf(*step)));
}

void LessonEditor::readNumber(LessonStep& step) {
  const auto numberIn = [this](const QLineEdit& box) {
    const std::optional<double> value = parseNumber(box.text().trimmed().toStdString());
    if (!value && !box.text().trimmed().isEmpty())
      message_->setText(tr("“%1” is not a number.").arg(box.text()));
    return value;
  };
  message_->clear();
  const double tolerance = std::abs(numberIn(*tolerance_).value_or(0));
  if (const std::optional<double> value = numberIn(*number_)) step.number = {value, tolerance};
  // A question that has no right number, as in a student's copy, stays a question.
  else if (step.number && step.number->value)
    step.number.reset();
}

void LessonEditor::start(Lesson lesson, const DocumentFile& file) {
  lesson_ = std::move(lesson);
  file_ = file;
  listSteps(lesson_.steps.empty() ? -1 : 0);
  lessonTitle_->setText(toQt(lesson_.title));
  modified_ = false;
}

void LessonEditor::openFile() {
  const auto read = [this](const QString& path) {
    loader_.submit([this, path](const JobRunner::Channel& channel) {
      const DocumentFile file(path);
      channel.post(
          [this, file, lesson = readLesson(DataOrigin::file(toPath(path)), channel.execution())] {
            start(lesson, file);
          });
    });
  };
  beforeDiscarding(
      [this, read] { chooseFile(this, tr("The lesson to edit"), lessonType(), read); });
}

bool LessonEditor::write(const QString& path, const std::function<void()>& save) {
  try {
    save();
    message_->setText(tr("Saved %1").arg(path));
    return true;
  } catch (const Error& error) {
    message_->setText(toQt(error.what()));
    return false;
  }
}

void LessonEditor::save(bool askWhere, const Then& then) {
  const auto saveTo = [this, then](const QString& path) {
    if (!write(path, [&] { file_ = file_.saveTo(path, packLesson(lesson_)); })) return;
    modified_ = false;
    QFile::remove(draft_.path());
    if (then) then();
  };
  const auto saveAs = [this, saveTo] {
    chooseFileToWrite(this, tr("Save the lesson"), lessonTitle_->text(), lessonType(), saveTo);
  };
  const auto replace = [saveTo, path = file_.path()] { saveTo(path); };
  if (askWhere || file_.path().isEmpty()) return saveAs();
  file_.changedElsewhere() ? askAboutConflict(this, file_.path(), saveAs, replace) : replace();
}

void LessonEditor::saveStudentCopy() {
  chooseFileToWrite(
      this, tr("The student's copy"), tr("%1 (student)").arg(lessonTitle_->text()), lessonType(),
      [this](const QString& path) {
        write(path, [&] { saveAtomically(toPath(path), packLesson(studentCopyOf(lesson_))); });
      });
}

void LessonEditor::beforeDiscarding(const Then& then) {
  if (!modified_ || lesson_.steps.empty()) return then();
  show();
  const auto discard = [this, then] {
    QFile::remove(draft_.path());
    then();
  };
  ask(this, tr("Save the changes to the lesson that you are writing?"),
      {{tr("Save"), [this, then] { save(false, then); }},
       {tr("Discard"), discard, QMessageBox::DestructiveRole},
       cancelReply()});
}

}  // namespace bochner
