#include "ui/lessons/step_page.h"

#include <QBuffer>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTextBlock>
#include <QTextCursor>

#include "core/base/text.h"
#include "core/io/files/qt_text.h"
#include "ui/lessons/formula_picture.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// This character, of Unicode's private use, keeps a formula's place while the Markdown is read.
constexpr QChar kFormulaPlace(0xe000);

/// A button whose words wrap, as a button's own text would not.
class ChoiceButton : public QPushButton {
 public:
  explicit ChoiceButton(QLabel* words) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    setAccessibleName(words->accessibleName());
    words->setAttribute(Qt::WA_TransparentForMouseEvents);
    (new QVBoxLayout(this))->addWidget(words);
    layout()->setContentsMargins(8, 4, 8, 4);
  }
  QSize sizeHint() const override { return layout()->sizeHint(); }
};

/// A formula that is wider than `room` is shrunk to fit.
QTextImageFormat embedded(const QImage& picture, double room) {
  QBuffer png;
  picture.save(&png, "PNG");
  const QSizeF size = picture.deviceIndependentSize() *
                      std::min(room / picture.deviceIndependentSize().width(), 1.0);
  QTextImageFormat format;
  format.setName("data:image/png;base64," + png.data().toBase64());
  format.setWidth(std::round(size.width()));
  format.setHeight(std::round(size.height()));
  format.setVerticalAlignment(QTextCharFormat::AlignMiddle);
  return format;
}

/// A line may break after a picture, so the punctuation that follows a formula is set with it.
std::vector<TextStretch> withStopsInFormulas(std::vector<TextStretch> stretches) {
  for (std::size_t k = 1; k < stretches.size(); ++k) {
    QString& after = stretches[k].text;
    if (stretches[k - 1].kind != TextStretch::Kind::Inline ||
        stretches[k].kind != TextStretch::Kind::Words || after.isEmpty() ||
        !QString(".,;:?").contains(after[0]))
      continue;
    stretches[k - 1].text += "\\text{" + after.left(1) + "}";
    after.remove(0, 1);
  }
  return stretches;
}

}  // namespace

StepPage::StepPage(LessonPlayer& player, Style style)
    : player_(player), style_(style), layout_(new QVBoxLayout(this)) {
  layout_->setContentsMargins(12, 2, 12, 6);
  layout_->setSpacing(8);
  layout_->addStretch();
  const LessonStep& step = player.step();
  const bool open = !player.answered();
  QLabel* title = label(
      player.lesson()->tex ? withPlainFormulas(toQt(step.title)) : toQt(step.title), true, 1.1);
  title->setObjectName("lesson-title");
  add(title);
  addSlide(step.before, "lesson-text");
  question_ =
      prose(step.question, Markup::Plain, open, open ? style.theme->accent : style.theme->muted);
  question_->setProperty("role", open ? "question" : "note");
  add(question_);
  if (open) addChoices();
  if (open && step.number) addNumberBox();
  if (step.written) addReplyBox();
  if (open) return;
  addVerdict();
  addSlide(step.answer.value(), "lesson-answer");
}

QLabel* StepPage::label(const QString& text, bool bold, double size) const {
  QLabel* words = plainLabel(text);
  QFont font = words->font();
  font.setPointSizeF(size * style_.points);
  font.setBold(bold);
  words->setFont(font);
  words->setWordWrap(true);
  if (text.isEmpty()) words->hide();
  words->setMinimumWidth(1);
  words->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return words;
}

// Neither HTML nor images are taken from a lesson, which anyone may have written.
QLabel* StepPage::prose(const std::string& text, Markup markup, bool bold,
                        const QColor& ink) const {
  const QString source = toQt(text).remove(kFormulaPlace);
  const bool tex = player_.lesson()->tex;
  std::vector<TextStretch> formulas;
  QString words;
  for (TextStretch stretch :
       tex ? withStopsInFormulas(splitAtFormulas(source)) : std::vector{TextStretch{{}, source}}) {
    if (stretch.kind == TextStretch::Kind::Words) {
      if (tex && markup == Markup::Plain) stretch.text.replace("\\$", "$");
      words += stretch.text.replace(" = ", "\u00a0=\u00a0");
      continue;
    }
    const QString apart = stretch.kind == TextStretch::Kind::Inline ? ""
                          : markup == Markup::Plain                 ? "\n"
                                                                    : "\n\n";
    words += apart + kFormulaPlace + apart;
    formulas.push_back(stretch);
  }
  QLabel* made = label(words, bold);
  QTextDocument document;
  document.setDefaultFont(made->font());
  document.setIndentWidth(18);
  if (markup == Markup::Plain)
    document.setPlainText(words);
  else
    document.setMarkdown(words.replace("![", "!\\["),
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
  QString spoken = document.toPlainText();
  for (const TextStretch& formula : formulas) {
    QTextCursor place = document.find(QString(kFormulaPlace));
    if (place.isNull()) break;
    const TexNode parsed = parseTex(formula.text);
    spoken.replace(spoken.indexOf(kFormulaPlace), 1, plainTextOf(parsed));
    place.insertImage(embedded(
        formulaPicture(parsed, made->font(), ink, style_.theme->alert, devicePixelRatioF()),
        style_.width));
    QTextBlockFormat centred;
    centred.setAlignment(Qt::AlignHCenter);
    if (formula.kind == TextStretch::Kind::Display) place.mergeBlockFormat(centred);
  }
  made->setAccessibleName(spoken);
  made->setTextFormat(Qt::RichText);
  made->setText(document.toHtml());
  return made;
}

QGridLayout* StepPage::addCard() {
  auto* frame = new QFrame;
  frame->setProperty("role", "card");
  auto* grid = new QGridLayout(frame);
  grid->setContentsMargins(7, 5, 5, 5);
  grid->setVerticalSpacing(3);
  add(frame);
  return grid;
}

void StepPage::addSlide(const Slide& slide, const char* name) {
  QLabel* words = prose(slide.text, Markup::Markdown, false, style_.theme->text);
  words->setObjectName(name);
  add(words);
  if (!slide.code.empty()) {
    QLabel* code = label(toQt(slide.code), false, 0.88);
    QFont font("DejaVu Sans Mono");
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(code->font().pointSizeF());
    code->setFont(font);
    addCard()->addWidget(code);
  }
  if (slide.table.empty()) return;
  QGridLayout* grid = addCard();
  for (int i = 0; i < std::ssize(slide.table); ++i) {
    for (int j = 0; j < std::ssize(slide.table[i]); ++j) {
      grid->addWidget(label(toQt(slide.table[i][j]), i == 0, 0.88), i, j, Qt::AlignTop);
      grid->setColumnStretch(j, 1);
    }
  }
}

// In homework a choice is only recorded, so it is marked as a radio button is, and not as right.
void StepPage::addChoices() {
  const LessonStep& step = player_.step();
  for (Index choice = 0; choice < std::ssize(step.choices); ++choice) {
    const std::string& words = step.choices[choice];
    const std::string mark = step.answer ? "" : player_.reply().choice == words ? "◉  " : "○  ";
    auto* button = new ChoiceButton(prose(mark + words, Markup::Plain, false, style_.theme->text));
    button->setObjectName(QString("lesson-choice-%1").arg(choice + 1));
    connect(button, &QPushButton::clicked, this, [this, choice] { player_.predict(choice); });
    add(button);
  }
}

void StepPage::addNumberBox() {
  auto* box = new QLineEdit(toQt(player_.reply().number));
  box->setObjectName("lesson-number");
  box->setFont(question_->font());
  box->setPlaceholderText(player_.step().answer ? tr("Type a number, and press Enter")
                                                : tr("Type a number"));
  box->setAccessibleName(box->placeholderText());
  connect(box, &QLineEdit::textChanged, this, [this](const QString& text) {
    player_.changeReply(
        [&](StudentWork::Reply& reply) { reply.number = text.trimmed().toStdString(); });
  });
  connect(box, &QLineEdit::returnPressed, &player_, &LessonPlayer::forward);
  add(box);
}

void StepPage::addReplyBox() {
  auto* box = new QPlainTextEdit(toQt(player_.reply().text));
  box->setObjectName("lesson-reply");
  box->setPlaceholderText(tr("Your answer"));
  box->setTabChangesFocus(true);
  box->setFixedHeight(6 * fontMetrics().height());
  connect(box, &QPlainTextEdit::textChanged, this, [this, box] {
    player_.changeReply(
        [box](StudentWork::Reply& reply) { reply.text = box->toPlainText().toStdString(); });
  });
  add(box);
}

void StepPage::addVerdict() {
  const LessonStep& step = player_.step();
  std::optional<bool> right;
  std::string answer;
  if (step.rightChoice) {
    answer = step.choices[*step.rightChoice];
    if (player_.prediction()) right = player_.prediction() == step.rightChoice;
  } else if (const auto& number = step.number; number && number->value) {
    answer = formatExact(*number->value) +
             (number->tolerance > 0 ? " ± " + formatExact(number->tolerance) : "");
    right = number->accepts(player_.reply().number);
  } else {
    return;
  }
  const QString verdict = !right   ? tr("The answer: ")
                          : *right ? tr("Right: ")
                                   : tr("Not quite. The answer: ");
  QLabel* words = prose(verdict.toStdString() + answer, Markup::Plain, true, style_.theme->accent);
  words->setObjectName("lesson-verdict");
  words->setProperty("role", "question");
  add(words);
}

}  // namespace bochner
