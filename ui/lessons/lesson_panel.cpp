#include "ui/lessons/lesson_panel.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTimer>
#include <utility>

#include "core/figures/captions.h"
#include "core/io/files/qt_text.h"
#include "ui/lessons/hand_in.h"
#include "ui/lessons/lesson_player.h"
#include "ui/lessons/step_page.h"
#include "ui/plot/page.h"
#include "ui/plot/plot_view.h"
#include "ui/state/workspace.h"
#include "ui/widgets/quick_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

/// The last few of the kept figures, side by side.
QWidget* thumbnailsOf(const std::vector<std::string>& figures, int width) {
  constexpr std::size_t kMostShown = 3;
  auto* strip = new QWidget;
  strip->setObjectName("lesson-thumbnails");
  strip->setLayout(row({}));
  strip->layout()->setContentsMargins(12, 0, 12, 0);
  for (const std::string& png : std::span(figures).last(std::min(figures.size(), kMostShown))) {
    auto* picture = new QLabel;
    picture->setAccessibleName(QObject::tr("A kept figure"));
    picture->setPixmap(QPixmap::fromImage(
        QImage::fromData(QByteArray::fromStdString(png), "PNG")
            .scaled(width / 3 - 4, width / 4, Qt::KeepAspectRatio, Qt::SmoothTransformation)));
    strip->layout()->addWidget(picture);
  }
  return strip;
}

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
  connect(&workspace, &Workspace::appearanceChanged, this,
          [this, dark = workspace.appearance().dark]() mutable {
            if (std::exchange(dark, workspace_.appearance().dark) != dark) refreshWhileTyping();
          });
  connect(&lessonPlayer.homework(), &Homework::merged, this, &LessonPanel::refreshWhileTyping);
  refresh();
}

void LessonPanel::setPresented(bool presented) {
  presented_ = presented;
  refresh();
}

double LessonPanel::typeScale() const {
  const double grown = std::min(window()->width() / 940.0, window()->height() / 700.0);
  return std::round(10 * std::clamp((presented_ ? 1.15 : 1) * grown, presented_ ? 1.15 : 1, 2.2)) /
         10;
}

void LessonPanel::resizeEvent(QResizeEvent* /*event*/) {
  if (typeScale() != scale_) QTimer::singleShot(0, this, &LessonPanel::refreshWhileTyping);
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
    return presented_ && std::ranges::count(mainControls(), key) > 0;
  });
  stack->addWidget(quickControls(workspace_, keys, QBoxLayout::TopToBottom));
  if (lessonPlayer_.lesson()->homework) {
    const std::size_t kept = lessonPlayer_.reply().figures.size();
    if (kept > 0) stack->addWidget(thumbnailsOf(lessonPlayer_.reply().figures, width() - 24));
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
    addButton(tr("Hand in…"), "lesson-hand-in", tr("Write all your answers as one PDF."),
              [this] { handInWork(workspace_, lessonPlayer_, window()); });
    stack->addLayout(buttons);
  }
  delete layout()->replaceWidget(tools_, tools);
  tools_->hide();
  std::exchange(tools_, tools)->deleteLater();
}

void LessonPanel::refreshWhileTyping() {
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
  scale_ = typeScale();
  setFixedWidth(static_cast<int>(scale_ * 47 * fontMetrics().averageCharWidth()));
  // A lesson's title often holds the answer to one of its questions, so it waits in a tip.
  place_->setText(tr("Step %1 of %2")
                      .arg(lessonPlayer_.position() + 1)
                      .arg(lessonPlayer_.lesson()->steps.size()));
  place_->setToolTip(toolTipText(toQt(lessonPlayer_.lesson()->title)));
  back_->setEnabled(lessonPlayer_.position() > 0 || lessonPlayer_.answered());
  forward_->setText(lessonPlayer_.atEnd()                      ? tr("Finish")
                    : step.answer && !lessonPlayer_.answered() ? tr("Show answer")
                                                               : tr("Next step"));

  const int margins = 28 + style()->pixelMetric(QStyle::PM_ScrollBarExtent);
  auto* page =
      new StepPage(lessonPlayer_, {scale_ * QApplication::font().pointSizeF(), width() - margins,
                                   &Theme::of(workspace_.appearance().dark)});
  if (!lessonPlayer_.answered()) earlier_.reset();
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
  // The step's own text stays above its answer, for whoever scrolls back to a definition.
  if (lessonPlayer_.answered())
    QTimer::singleShot(0, page, [this, page] {
      const int top = page->question().y() - 4;
      if (scroll_->verticalScrollBar()->maximum() == 0) return;
      // With room below, the question can reach the top, and no line above it is cut in half.
      page->setMinimumHeight(std::max(page->height(), top + scroll_->viewport()->height()));
      scroll_->verticalScrollBar()->setMaximum(page->minimumHeight() -
                                               scroll_->viewport()->height());
      scroll_->verticalScrollBar()->setValue(top);
    });
}

}  // namespace bochner
