#include "ui/lessons/lesson_panel.h"

#include <QApplication>
#include <QFontDatabase>
#include <QGridLayout>

#include "core/io/files/qt_text.h"
#include "ui/lessons/lesson_player.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// A step's words, top to bottom.
class Page : public QWidget {
 public:
  explicit Page(double points) : points_(points), layout_(new QVBoxLayout(this)) {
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
    for (const QString& paragraph : toQt(slide.text).split("\n\n"))
      addText(paragraph.toStdString());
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

  void add(QWidget* widget) { layout_->insertWidget(layout_->count() - 1, widget); }

  double points_;
  QVBoxLayout* layout_;
};

}  // namespace

LessonPanel::LessonPanel(LessonPlayer& lessonPlayer)
    : lessonPlayer_(lessonPlayer), place_(noteLabel()) {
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
  layout->addLayout(bottom);

  connect(back_, &QPushButton::clicked, &lessonPlayer, &LessonPlayer::back);
  connect(reset, &QPushButton::clicked, &lessonPlayer, &LessonPlayer::showSlide);
  connect(leave, &QPushButton::clicked, &lessonPlayer, &LessonPlayer::leave);
  connect(forward_, &QPushButton::clicked, this,
          [this] { lessonPlayer_.atEnd() ? lessonPlayer_.leave() : lessonPlayer_.forward(); });
  connect(&lessonPlayer, &LessonPlayer::changed, this, &LessonPanel::refresh);
  refresh();
}

void LessonPanel::setTypeScale(double scale) {
  scale_ = scale;
  refresh();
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

  auto* page = new Page(scale_ * QApplication::font().pointSizeF());
  page->addText(step.title, true)->setObjectName("lesson-title");
  if (!lessonPlayer_.answered()) page->addSlide(step.before);
  page->addText(step.question, !lessonPlayer_.answered())
      ->setProperty("role", lessonPlayer_.answered() ? "note" : "question");
  for (Index choice = 0; !lessonPlayer_.answered() && choice < std::ssize(step.choices); ++choice) {
    QPushButton* button = page->addChoice(step.choices[choice]);
    button->setObjectName(QString("lesson-choice-%1").arg(choice + 1));
    connect(button, &QPushButton::clicked, this, [this, choice] { lessonPlayer_.predict(choice); });
  }
  if (lessonPlayer_.answered() && step.rightChoice) {
    const QString verdict = !lessonPlayer_.prediction() ? QString()
                            : lessonPlayer_.prediction() == step.rightChoice
                                ? tr("Yes: ")
                                : tr("Not quite. The answer: ");
    QLabel* label = page->addText(verdict.toStdString() + step.choices[*step.rightChoice], true);
    label->setObjectName("lesson-verdict");
    label->setProperty("role", "question");
  }
  if (lessonPlayer_.answered()) page->addSlide(step.answer.value());
  // The old page may hold the button that is being clicked.
  if (QWidget* old = scroll_->takeWidget()) old->deleteLater();
  scroll_->setWidget(page);
}

}  // namespace bochner
