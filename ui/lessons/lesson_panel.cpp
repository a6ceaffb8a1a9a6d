#include "ui/lessons/lesson_panel.h"

#include <QApplication>
#include <QFontDatabase>
#include <QGridLayout>
#include <QPlainTextEdit>
#include <QTextDocument>
#include <utility>

#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "ui/lessons/lesson_menu.h"
#include "ui/lessons/lesson_player.h"
#include "ui/plot/page.h"
#include "ui/plot/plot_view.h"
#include "ui/state/workspace.h"
#include "ui/widgets/quick_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// A step's words, top to bottom.
class StepPage : public QWidget {
 public:
  explicit StepPage(double points) : points_(points), layout_(new QVBoxLayout(this)) {
    layout_->setContentsMargins(12, 2, 12, 6);
    layout_->setSpacing(8);
    layout_->addStretch();
  }

  QLabel* addText(const std::string& text, bool bold = false) {
    QLabel* words = label(text, bold, 1);
    words->setText(words->text().replace(" = ", "\u00a0=\u00a0"));
    add(words);
    return words;
  }

  void addSlide(const Slide& slide) {
    // Neither HTML nor images are taken from a lesson, which anyone may have written.
    QLabel* words = addText(slide.text);
    QTextDocument document;
    document.setDefaultFont(words->font());
    document.setIndentWidth(18);
    document.setMarkdown(words->text().replace("![", "!\\["),
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    words->setObjectName("lesson-text");
    words->setTextFormat(Qt::RichText);
    words->setText(document.toHtml());
    if (!slide.code.empty()) {
      QLabel* code = label(slide.code, false, 0.88);
      QFont font("DejaVu Sans Mono");
      font.setStyleHint(QFont::Monospace);
      font.setPointSizeF(code->font().pointSizeF());
      code->setFont(font);
      card()->addWidget(code);
    }
    if (slide.table.empty()) return;
    QGridLayout* grid = card();
    for (int i = 0; i < std::ssize(slide.table); ++i) {
      for (int j = 0; j < std::ssize(slide.table[i]); ++j) {
        grid->addWidget(label(slide.table[i][j], i == 0, 0.88), i, j, Qt::AlignTop);
        grid->setColumnStretch(j, 1);
      }
    }
  }

  /// A button's own text would not wrap.
  QPushButton* addChoice(const std::string& text) {
    auto* button = new Choice;
    button->setAccessibleName(toQt(text));
    QLabel* words = label(text, false, 1);
    words->setAttribute(Qt::WA_TransparentForMouseEvents);
    (new QVBoxLayout(button))->addWidget(words);
    button->layout()->setContentsMargins(8, 4, 8, 4);
    add(button);
    return button;
  }

  void addQuestion(LessonPlayer& player) {
    const LessonStep& step = player.step();
    const bool open = !player.answered();
    addText(step.question, open)->setProperty("role", open ? "question" : "note");
    for (Index choice = 0; open && choice < std::ssize(step.choices); ++choice) {
      const bool chosen = !step.answer && player.reply().choice == step.choices[choice];
      QPushButton* button = addChoice((chosen ? "✓ " : "") + step.choices[choice]);
      button->setObjectName(QString("lesson-choice-%1").arg(choice + 1));
      connect(button, &QPushButton::clicked, this, [&player, choice] { player.predict(choice); });
    }
    if (step.written) {
      auto* box = new QPlainTextEdit(toQt(player.reply().text));
      box->setObjectName("lesson-reply");
      box->setPlaceholderText(tr("Your answer"));
      box->setTabChangesFocus(true);
      box->setFixedHeight(6 * fontMetrics().height());
      connect(box, &QPlainTextEdit::textChanged, this, [&player, box] {
        player.changeReply(
            [box](StudentWork::Reply& reply) { reply.text = box->toPlainText().toStdString(); });
      });
      add(box);
    }
    if (open || !step.rightChoice) return;
    const QString verdict = !player.prediction() ? QString()
                            : player.prediction() == step.rightChoice
                                ? tr("Right: ")
                                : tr("Not quite. The answer: ");
    QLabel* words = addText(verdict.toStdString() + step.choices[*step.rightChoice], true);
    words->setObjectName("lesson-verdict");
    words->setProperty("role", "question");
  }

  void add(QWidget* widget) { layout_->insertWidget(layout_->count() - 1, widget); }

 private:
  class Choice : public QPushButton {
   public:
    Choice() { setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred); }
    QSize sizeHint() const override { return layout()->sizeHint(); }
  };

  QLabel* label(const std::string& text, bool bold, double size) const {
    QLabel* words = plainLabel(toQt(text));

    QFont font = words->font();
    font.setPointSizeF(size * points_);
    font.setBold(bold);
    words->setFont(font);
    words->setWordWrap(true);
    if (text.empty()) words->hide();
    words->setMinimumWidth(1);
    words->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return words;
  }

  QGridLayout* card() {
    auto* frame = new QFrame;
    frame->setProperty("role", "card");
    auto* grid = new QGridLayout(frame);
    grid->setContentsMargins(7, 5, 5, 5);
    grid->setVerticalSpacing(3);
    add(frame);
    return grid;
  }

  double points_;
  QVBoxLayout* layout_;
};

}  // namespace

LessonPanel::LessonPanel(Workspace& workspace, LessonPlayer& lessonPlayer, const PlotBoard& board)
    : workspace_(workspace), lessonPlayer_(lessonPlayer), board_(board), place_(noteLabel()) {
  setObjectName("lesson");
  auto* reset = new QPushButton(tr("Reset"));
  auto* leave = new QPushButton(tr("Leave"));
  reset->setToolTip(tr("Put the controls back as this step has them."));
  leave->setToolTip(tr("End the lesson, and go back to your own work."));
  forward_->setObjectName("lesson-forward");
  back_->setObjectName("lesson-back");
  leave->setObjectName("lesson-leave");
  for (QPushButton* button : {back_, reset, leave})
    button->setFixedWidth(fontMetrics().horizontalAdvance(button->text()) + 18);
  place_->setMinimumWidth(1);
  scroll_->setWidgetResizable(true);
  scroll_->setFocusPolicy(Qt::NoFocus);
  scroll_->setFrameShape(QFrame::NoFrame);
  scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  QHBoxLayout* top = row({place_, leave});
  QHBoxLayout* bottom = row({back_, reset, forward_});
  bottom->setStretch(2, 1);
  for (QLayout* strip : {top, bottom}) strip->setContentsMargins(12, 6, 12, 4);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addLayout(top);
  layout->addWidget(scroll_, 1);
  layout->addWidget(tools_);
  layout->addLayout(bottom);
  connect(&lessonPlayer, &LessonPlayer::answerDue, this, &LessonPanel::keepEarlierPlot);

  connect(back_, &QPushButton::clicked, &lessonPlayer, &LessonPlayer::back);
  connect(reset, &QPushButton::clicked, &lessonPlayer, &LessonPlayer::showSlide);
  connect(leave, &QPushButton::clicked, &lessonPlayer, &LessonPlayer::leave);
  connect(forward_, &QPushButton::clicked, this,
          [this] { lessonPlayer_.atEnd() ? lessonPlayer_.leave() : lessonPlayer_.forward(); });
  connect(&lessonPlayer, &LessonPlayer::changed, this, &LessonPanel::refresh);
  connect(&lessonPlayer.homework(), &Homework::merged, this, &LessonPanel::showMergedReplies);
  refresh();
}

void LessonPanel::setTypeScale(double scale) {
  scale_ = scale;
  refresh();
}

void LessonPanel::keepEarlierPlot() {
  const PlotView* plot = plotsInSight(board_).value(lessonPlayer_.step().keptPlot - 1);
  if (plot == nullptr || plot->isStale()) return;
  Figure& figure = earlier_.emplace(plot->figure());
  figure.title.insert(0, "Before: ");
}

void LessonPanel::keepFigure() {
  const NamedSheet named{{}, sheetInSight(board_), board_.caption()};
  if (named.sheet.empty()) return workspace_.setProblem(tr("This page has no plot to keep yet."));
  const std::string png =
      pageFile(named, {.width = 7, .dotsPerInch = 170, .textPoints = 7, .captioned = true},
               FigureFormat::Png);
  lessonPlayer_.changeReply([&](StudentWork::Reply& reply) { reply.figures.push_back(png); });
  showTools();
}

/// In Present, the main controls are already along the foot.
void LessonPanel::showTools() {
  auto* tools = new QWidget;
  auto* stack = new QVBoxLayout(tools);
  stack->setContentsMargins({});
  std::vector<std::string> keys =
      lessonPlayer_.step().controls.value_or(std::vector<std::string>());
  std::erase_if(keys, [this](const std::string& key) {
    return scale_ > 1 && std::ranges::count(mainControls(), key) > 0;
  });
  stack->addWidget(quickControls(workspace_, keys, QBoxLayout::TopToBottom));
  if (lessonPlayer_.lesson()->homework) {
    const std::size_t kept = lessonPlayer_.reply().figures.size();
    QHBoxLayout* buttons = row({});
    buttons->setContentsMargins(12, 0, 12, 0);
    const auto addButton = [&](const QString& text, const char* name, const QString& help,
                               const std::function<void()>& action) {
      auto* button = new QPushButton(text);
      button->setObjectName(name);
      button->setToolTip(help);
      connect(button, &QPushButton::clicked, this, action);
      buttons->addWidget(button);
    };
    addButton(tr("Keep figure"), "lesson-keep",
              tr("Add the plots in sight to your answer to this step."), [this] { keepFigure(); });
    if (kept > 0)
      addButton(
          tr("Clear %1").arg(kept), "lesson-clear",
          tr("Drop the figures that you kept in this step."), [this] {
            lessonPlayer_.changeReply([](StudentWork::Reply& reply) { reply.figures.clear(); });
            showTools();
          });
    addButton(tr("Hand in…"), "lesson-hand-in", tr("Write all your answers as a PDF and as JSON."),
              [this] { handInWork(workspace_, lessonPlayer_, window()); });
    stack->addLayout(buttons);
  }
  delete layout()->replaceWidget(tools_, tools);
  tools_->hide();
  std::exchange(tools_, tools)->deleteLater();
}

void LessonPanel::showMergedReplies() {
  const auto* before = scroll_->findChild<QPlainTextEdit*>("lesson-reply");
  const bool typing = before != nullptr && window()->focusWidget() == before;
  const int position = typing ? before->textCursor().position() : 0;
  refresh();
  auto* box = scroll_->findChild<QPlainTextEdit*>("lesson-reply");
  if (!typing || box == nullptr) return;
  QTextCursor cursor = box->textCursor();
  cursor.setPosition(std::min(position, box->document()->characterCount() - 1));
  box->setTextCursor(cursor);
  box->setFocus();
}

void LessonPanel::refresh() {
  setVisible(lessonPlayer_.lesson() != nullptr);
  if (lessonPlayer_.lesson() == nullptr) return;
  const LessonStep& step = lessonPlayer_.step();
  setFixedWidth(static_cast<int>(scale_ * 47 * fontMetrics().averageCharWidth()));
  place_->setText(tr("%1 · step\u00a0%2\u00a0of\u00a0%3")
                      .arg(toQt(lessonPlayer_.lesson()->title),
                           QString::number(lessonPlayer_.position() + 1),
                           QString::number(lessonPlayer_.lesson()->steps.size())));
  back_->setEnabled(lessonPlayer_.position() > 0 || lessonPlayer_.answered());
  forward_->setText(lessonPlayer_.atEnd()                      ? tr("Finish")
                    : step.answer && !lessonPlayer_.answered() ? tr("Show answer")
                                                               : tr("Next step"));

  auto* page = new StepPage(scale_ * QApplication::font().pointSizeF());
  page->addText(step.title, true)->setObjectName("lesson-title");
  if (!lessonPlayer_.answered()) page->addSlide(step.before);
  page->addQuestion(lessonPlayer_);
  if (!lessonPlayer_.answered()) earlier_.reset();
  if (lessonPlayer_.answered()) page->addSlide(step.answer.value());
  if (earlier_) {
    auto* plot = new PlotView;
    plot->setObjectName("lesson-earlier");
    plot->setFixedHeight(width() * 7 / 8);
    plot->show(*earlier_, Theme::of(workspace_.appearance().dark));
    page->add(plot);
  }
  showTools();
  // The old page may hold the button that is being clicked.
  if (QWidget* old = scroll_->takeWidget()) old->deleteLater();
  scroll_->setWidget(page);
}

}  // namespace bochner
