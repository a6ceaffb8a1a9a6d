#include "ui/shell/main_window.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QHBoxLayout>
#include <QIcon>
#include <QKeySequence>
#include <QMenuBar>
#include <QMimeData>
#include <QPalette>

#include "core/io/files/qt_text.h"
#include "ui/dialogs/animation_dialog.h"
#include "ui/dialogs/manual.h"
#include "ui/dialogs/reproduction_dialog.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/lessons/lesson_menu.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/lessons/lesson_player.h"
#include "ui/pages/page_area.h"
#include "ui/plot/plot_set.h"
#include "ui/shell/doubt_banner.h"
#include "ui/shell/export_menu.h"
#include "ui/shell/focus_order.h"
#include "ui/shell/plot_menu.h"
#include "ui/shell/presenter.h"
#include "ui/shell/problem_banner.h"
#include "ui/shell/shortcuts_first.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/touch_scrolling.h"
#include "ui/shell/welcome_bar.h"
#include "ui/sidebar/sections.h"
#include "ui/state/advisor.h"
#include "ui/state/pinboard.h"
#include "ui/state/sweeper.h"
#include "ui/widgets/accessibility.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/questions.h"
#include "ui/widgets/quick_controls.h"
#include "ui/widgets/widgets.h"

namespace bochner {

MainWindow::MainWindow()
    : sweeper_(std::make_unique<Sweeper>(workspace_)),
      pins_(std::make_unique<Pinboard>(workspace_)),
      advisor_(std::make_unique<Advisor>(workspace_, trainer_)),
      store_(std::make_unique<WorkspaceStore>(workspace_, *pins_, *sweeper_, loader_)),
      lessonPlayer_(std::make_unique<LessonPlayer>(workspace_, *store_, loader_)),
      files_(new FileMenu(workspace_, loader_, *store_, *this)) {
  setWindowTitle("Bochner");
  setWindowIcon(QIcon(":/desktop/bochner.ico"));
  setAcceptDrops(true);
  makeAccessible();
  putShortcutsFirst(*this);
  scrollByTouch(*this);
  followTheme();
  connect(&workspace_, &Workspace::appearanceChanged, this, &MainWindow::followTheme);

  menuBar()->addMenu(files_);
  QAction* newDraw = addEditMenu();
  addTrainingMenu();
  auto* exportPage = new QAction(tr("Export &plots…"), this);
  exportPage->setShortcut(Qt::CTRL | Qt::Key_E);
  const PageParts parts{workspace_, loader_, drawing_, animator_,   *sweeper_,  *pins_,
                        *advisor_,  *train_, *pin_,    *reproduce_, *exportPage};
  auto* pages = new PageArea(parts);
  connect(&pages->board().plotSet(), &PlotSet::readOutChanged, static_cast<StatusBar*>(statusBar()),
          &StatusBar::setReadOut);
  auto* welcome = new QWidget;  // Present hides this, whatever the bar itself does.
  welcome->setLayout(row({new WelcomeBar(workspace_, *lessonPlayer_)}));
  QWidget* settings = settingsPanel(
      workspace_, loader_, animator_,
      {files_->openAction(), files_->optionsAction(), *newDraw, *findBest_, *fitByEvidence_});
  auto* lesson = new LessonPanel(workspace_, *lessonPlayer_, pages->board());
  presenter_ = new Presenter(workspace_, *lessonPlayer_, animator_,
                             {*this, *pages, *welcome, *settings, *lesson});
  auto* editorPlace = new QWidget;
  editorPlace->setLayout(row({}));
  lessons_ = new LessonMenu(workspace_, *store_, loader_, *lessonPlayer_, *editorPlace, *this);
  exports_ = new ExportMenu(workspace_, *store_, *advisor_, pages->board(), *exportPage, *this);
  addViewMenu(*pages, *new PlotMenu(parts, *pages, *exports_, *this), *presenter_);
  menuBar()->addMenu(lessons_);
  menuBar()->addMenu(exports_);
  connect(&loader_, &Loader::modelChosen, exports_, &ExportMenu::applyModel);
  addHelpMenu();

  auto* paper = new QWidget;
  paper->setBackgroundRole(QPalette::Base);
  paper->setAutoFillBackground(true);
  auto* stack = new QVBoxLayout(paper);
  stack->setContentsMargins({});
  stack->setSpacing(0);
  pages->addBanner(welcome);
  pages->addBanner(new ProblemBanner(workspace_));
  pages->addBanner(new DoubtBanner(workspace_, loader_, *lessonPlayer_, *tune_));
  stack->addWidget(pages, 1);

  stack->addWidget(presenter_);

  setCentralWidget(new QWidget);
  auto* sides = new QGridLayout(centralWidget());
  sides->setContentsMargins({});
  sides->setSpacing(0);
  sides->addWidget(settings, 0, 0);
  sides->addWidget(paper, 0, 1);
  sides->addWidget(lesson, 0, 2);
  sides->addWidget(editorPlace, 0, 3);
  sides->addWidget(&presenter_->controls(), 1, 0, 1, 4);
  sides->setColumnStretch(1, 1);
  sides->setRowStretch(0, 1);
  columns_ = {settings, paper, lesson, editorPlace, statusBar()};
  setMinimumSize(900, 480);
}

// The panels refer to the members, so they go first.
MainWindow::~MainWindow() {
  workspace_.jobs().cancelAll();
  workspace_.jobs().disconnect();
  workspace_.disconnect();
  delete findChild<PlotMenu*>();
  delete exports_;
  delete takeCentralWidget();
  delete files_;
}

void MainWindow::closeEvent(QCloseEvent* event) {
  // If there is nothing to ask, the callback comes at once, and this event closes the window.
  const auto asking = std::make_shared<bool>(false);
  const auto proceed = [this, asking] {
    mayClose_ = true;
    if (*asking) close();
  };
  if (!mayClose_)
    lessons_->beforeClosing([this, proceed] { beforeDiscardingWork(*store_, this, proceed); });
  *asking = true;
  event->setAccepted(std::exchange(mayClose_, false));
}

bool MainWindow::focusNextPrevChild(bool next) {
  moveFocus(columns_, next);
  return true;
}

void MainWindow::reproducePaper(const QString& folder) {
  workspace_.jobs().cancelAll();  // Times are measured alone.
  openOnce(new ReproductionDialog(folder, Theme::of(workspace_.appearance().dark),
                                  workspace_.jobs(), this));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->hasUrls() || event->mimeData()->hasText()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  loader_.open(*event->mimeData());
  event->acceptProposedAction();
}

QAction* MainWindow::addEditMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Edit"));
  QAction* undo = workspace_.undoStack().createUndoAction(this, tr("&Undo"));
  QAction* redo = workspace_.undoStack().createRedoAction(this, tr("&Redo"));
  undo->setShortcut(QKeySequence::Undo);
  redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
  menu->addActions({undo, redo});
  QAction* paste = menu->addAction(tr("&Paste table"), QKeySequence::Paste, this, [this] {
    if (const QMimeData* content = QApplication::clipboard()->mimeData()) loader_.open(*content);
  });
  paste->setObjectName("paste-table");
  menu->addSeparator();
  QAction* newDraw = menu->addAction(tr("&New draw"), Qt::CTRL | Qt::Key_D, this, [this] {
    workspace_.edit(tr("New draw"), [](Settings& settings) { ++settings.seed; });
  });
  newDraw->setToolTip(tr("Draw other random features, to see how much is chance."));
  menu->addAction(tr("Reset &settings"), this, [this] {
    workspace_.edit(tr("Reset settings"),
                    [](Settings& settings) { settings = Document::opening().settings; });
  });
  return newDraw;
}

void MainWindow::addTrainingMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Run"));
  train_ = menu->addAction(tr("&Train"), Qt::Key_F5, &trainer_, &Trainer::train);
  train_->setToolTip(
      tr("Start the long fits that wait, or go on from where the work was cancelled."));
  QAction* cancel = menu->addAction(tr("&Cancel"), this, [this] {
    animator_.pause();
    workspace_.jobs().cancel();
  });
  menu->addAction(tr("Leave an enlarged plot, or cancel"), Qt::Key_Escape, this, [this, cancel] {
    workspace_.view().enlarged ? workspace_.showPage(workspace_.page()) : cancel->trigger();
  });
  cancel->setToolTip(tr("Stop the work, and keep the pictures as they are."));
  menu->addAction(tr("&Animate, or pause"), Qt::Key_F6, &animator_, &Animator::playOrPause);
  menu->addAction(tr("&Step one frame"), Qt::Key_F7, &animator_, &Animator::step);
  menu->addAction(tr("&Watch gradient descent"), this, [this] {
    setDescending(workspace_, true);
    animator_.play();
  });
  menu->addAction(tr("Animate a s&etting…"), this, [this] {
    openOnce(new AnimationDialog(workspace_, animator_, centralWidget()));
  });
  addAction(train_);  // For Present, which hides the menus.
  menu->addSeparator();
  pin_ = menu->addAction(tr("&Pin this run"), Qt::CTRL | Qt::Key_K, this, [this] {
    if (!workspace_.shows("pinned-maps")) workspace_.showPage(pageOf("pins"));
    pins_->pinPresentRun();
  });
  pin_->setToolTip(tr("Keep the present fits, to set beside others."));
  tune_ = menu->addAction(tr("T&une"), Qt::CTRL | Qt::Key_T, this, [this] {
    workspace_.showPage(pageOf("sweep"));
    advisor_->tune();
  });
  fitByEvidence_ = menu->addAction(tr("Fit by e&vidence"), advisor_.get(), &Advisor::fitByEvidence);
  fitByEvidence_->setToolTip(
      tr("Move λ and every parameter of the kernel to where the training rows are likeliest."));
  findBest_ = menu->addAction(tr("Find the &best model"), Qt::CTRL | Qt::Key_B, this, [this] {
    workspace_.showPage(pageOf("leaderboard"));
    if (!advisor_->isSearching()) advisor_->findBestModel();
  });
  findBest_->setToolTip(
      tr("Search kernels, methods, scalings and a scale per input, on the training rows alone."));
  reproduce_ = menu->addAction(tr("&Reproduce the paper…"), this, [this] {
    chooseFolder(this, tr("The folder with the paper's data sets"),
                 [this](const QString& folder) { reproducePaper(folder); });
  });
  reproduce_->setToolTip(
      tr("Make Rahimi and Recht's Table 1 and Figure 3 from a folder of their data sets."));
  auto* status = new StatusBar(trainer_, workspace_.jobs(), *cancel, *train_);
  connect(&workspace_, &Workspace::announced, status, &StatusBar::setReadOut);
  setStatusBar(status);
}

void MainWindow::addViewMenu(PageArea& pages, PlotMenu& plots, Presenter& presenter) {
  QMenu* menu = menuBar()->addMenu(tr("&View"));
  for (int tab = 0; const std::string_view name : kTabNames) {
    addAction(toQt(name), QKeySequence(QString("Ctrl+%1").arg(tab + 1)), &pages,
              [&pages, tab] { pages.showTab(static_cast<Tab>(tab)); });
    ++tab;
  }
  QMenu* page = menu->addMenu(tr("P&lots"));
  page->setObjectName("plots");
  page->setToolTipsVisible(true);
  connect(page, &QMenu::aboutToShow, &plots, [page, &plots] {
    page->clear();
    qDeleteAll(page->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    plots.addPageActions(*page);
    plots.addMapOptions(*page);
  });
  menu->addAction(tr("&Present"), Qt::Key_F11, &presenter,
                  [&presenter] { presenter.setPresenting(true); });
  menu->addAction(tr("Reset &zoom"), Qt::CTRL | Qt::Key_0, this,
                  [this] { workspace_.showWhole(workspace_.maps().slice); });
  QAction* dark = menu->addAction(tr("&Dark theme"), this, [this](bool on) {
    workspace_.changeAppearance([on](Appearance& appearance) { appearance.dark = on; });
  });
  dark->setCheckable(true);
  connect(&workspace_, &Workspace::appearanceChanged, dark,
          [this, dark] { dark->setChecked(workspace_.appearance().dark); });
}

void MainWindow::addHelpMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Help"));
  addAction(menu->addAction(tr("&Manual, at this page"), Qt::Key_F1, this, [this] {
    lessonPlayer_->lesson() != nullptr ? showManual("lessons.md", {})
                                       : showManual("window.md", toQt(workspace_.page().section));
  }));
  menu->addAction(tr("&Glossary"), this, [this] { showManual("glossary.md", {}); });
  menu->addAction(tr("&Keys"), this, [this] { showManual("window.md", "Keys"); });
  menu->addSeparator();
  menu->addAction(tr("&About Bochner"), this, [this] {
    ask(this,
        tr("Bochner %1 explores random features for kernel machines, after A. Rahimi and B. Recht, "
           "“Random Features for Large-Scale Kernel Machines”, NIPS 2007.\n\nIt is free software "
           "under the GNU General Public License, version 3 or later.")
            .arg(QApplication::applicationVersion()),
        {cancelReply(tr("Close"))});
  });
}

void MainWindow::showManual(const QString& page, const QString& heading) {
  if (manual_ == nullptr) manual_ = new Manual(this);
  manual_->showSection(page, heading);
  manual_->activateWindow();
}

void MainWindow::followTheme() {
  const bool dark = workspace_.appearance().dark;
  if (std::exchange(dark_, dark) != dark) applyTheme(Theme::of(dark));
}

}  // namespace bochner
