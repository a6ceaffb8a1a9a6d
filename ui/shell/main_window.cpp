#include "ui/shell/main_window.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QHBoxLayout>
#include <QIcon>
#include <QKeySequence>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QPalette>
#include <QStackedWidget>
#include <QTabWidget>
#include <QToolButton>

#include "core/io/files/qt_text.h"
#include "ui/dialogs/animation_dialog.h"
#include "ui/dialogs/reproduction_dialog.h"
#include "ui/dialogs/save_prompts.h"
#include "ui/lessons/lesson_menu.h"
#include "ui/lessons/lesson_panel.h"
#include "ui/lessons/lesson_player.h"
#include "ui/plot/plot_set.h"
#include "ui/shell/doubt_banner.h"
#include "ui/shell/export_menu.h"
#include "ui/shell/presenter.h"
#include "ui/shell/problem_banner.h"
#include "ui/shell/shortcuts_first.h"
#include "ui/shell/status_bar.h"
#include "ui/sidebar/sections.h"
#include "ui/state/advisor.h"
#include "ui/state/pinboard.h"
#include "ui/state/sweeper.h"
#include "ui/tabs/tab_widget.h"
#include "ui/widgets/file_dialogs.h"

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
  putShortcutsFirst(*this);
  followTheme();
  connect(&workspace_, &Workspace::appearanceChanged, this, &MainWindow::followTheme);

  menuBar()->addMenu(files_);
  QAction* newDraw = addEditMenu();
  addTrainingMenu();
  QTabWidget* tabs = makeTabs();
  QWidget* settings = settingsPanel(
      workspace_, loader_, animator_,
      {files_->openAction(), files_->optionsAction(), *newDraw, *findBest_, *fitByEvidence_});
  auto* lesson = new LessonPanel(workspace_, *lessonPlayer_, *tabs);
  auto* presenter =
      new Presenter(workspace_, *lessonPlayer_, animator_, {*this, *tabs, *settings, *lesson});
  addViewMenu(*presenter);
  menuBar()->addMenu(new LessonMenu(workspace_, *store_, loader_, *lessonPlayer_, *this));
  auto* exports = new ExportMenu(workspace_, *store_, *tabs, *this);
  menuBar()->addMenu(exports);
  connect(&loader_, &Loader::modelChosen, exports, &ExportMenu::applyModel, Qt::QueuedConnection);
  addHelpMenu();

  auto* paper = new QWidget;
  paper->setBackgroundRole(QPalette::Base);
  paper->setAutoFillBackground(true);
  auto* stack = new QVBoxLayout(paper);
  stack->setContentsMargins({});
  stack->setSpacing(0);
  stack->addWidget(new ProblemBanner(workspace_));
  stack->addWidget(new DoubtBanner(workspace_, loader_, *lessonPlayer_, *tune_));
  stack->addWidget(tabs, 1);

  stack->addWidget(presenter);

  setCentralWidget(new QWidget);
  auto* sides = new QGridLayout(centralWidget());
  sides->setContentsMargins({});
  sides->setSpacing(0);
  sides->addWidget(settings, 0, 0);
  sides->addWidget(paper, 0, 1);
  sides->addWidget(lesson, 0, 2);
  sides->addWidget(&presenter->controls(), 1, 0, 1, 3);
  sides->setColumnStretch(1, 1);
  sides->setRowStretch(0, 1);
  setMinimumSize(900, 480);
}

// The panels refer to the members, so they go first.
MainWindow::~MainWindow() {
  workspace_.jobs().cancelAll();
  workspace_.jobs().disconnect();
  workspace_.disconnect();
  delete findChild<ExportMenu*>();
  delete takeCentralWidget();
  delete files_;
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(findChild<LessonMenu*>()->mayClose() && mayDiscardWork(*store_, this));
}

QTabWidget* MainWindow::makeTabs() {
  auto* tabs = new QTabWidget;
  tabs->setObjectName("tabs");
  for (const Tab* tab : kTabs) {
    TabWidget* widget = makeTabWidget(
        *tab, {workspace_, loader_, drawing_, *sweeper_, *pins_, *advisor_, *train_, *reproduce_});
    const int position = tabs->addTab(widget, toQt(tab->name));
    connect(&widget->plots(), &PlotSet::readOutChanged, static_cast<StatusBar*>(statusBar()),
            &StatusBar::setReadOut);
    addAction(toQt(tab->name), QKeySequence(QString("Ctrl+%1").arg(position + 1)), tabs,
              [tabs, position] { tabs->setCurrentIndex(position); });
    connect(&workspace_, &Workspace::tabChanged, tabs, [this, tabs, tab, position] {
      if (workspace_.shows(*tab)) tabs->setCurrentIndex(position);
    });
  }
  connect(tabs, &QTabWidget::currentChanged, &workspace_,
          [this](int position) { workspace_.setTab(*kTabs.at(position)); });
  return tabs;
}

void MainWindow::reproducePaper() {
  const QString folder = chooseFolder(this, tr("The folder with the paper's data sets"));
  if (folder.isEmpty()) return;
  workspace_.jobs().cancelAll();  // Times are measured alone.
  auto* dialog = new ReproductionDialog(folder, Theme::of(workspace_.appearance().dark),
                                        workspace_.jobs(), this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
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
  menu->addAction(tr("&Paste table"), QKeySequence::Paste, this, [this] {
    if (const QMimeData* content = QApplication::clipboard()->mimeData()) loader_.open(*content);
  });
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
  QAction* cancel = menu->addAction(tr("&Cancel"), Qt::Key_Escape, this, [this] {
    animator_.pause();
    workspace_.jobs().cancel();
  });
  cancel->setToolTip(tr("Stop the work, and keep the pictures as they are."));
  menu->addAction(tr("&Animate D, or pause"), Qt::Key_F6, &animator_, &Animator::playOrPause);
  menu->addAction(tr("&Step D"), Qt::Key_F7, &animator_, &Animator::step);
  menu->addAction(tr("Animate a s&etting…"), this, [this] {
    auto* dialog = new AnimationDialog(workspace_, animator_, centralWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
  });
  addAction(train_);  // For Present, which hides the menus.
  menu->addSeparator();
  auto* pin = new QToolButton;
  pin->setObjectName("pin");
  pin->setAutoRaise(true);
  pin->setDefaultAction(addPinAction(*menu));
  menuBar()->setCornerWidget(pin);
  tune_ = menu->addAction(tr("T&une"), Qt::CTRL | Qt::Key_T, this, [this] {
    // The leaderboard's page has no place for the answer.
    if (workspace_.appearance().compare.page == CompareView::Page::Leaderboard)
      workspace_.changeAppearance(
          [](Appearance& appearance) { appearance.compare.page = CompareView::Page::Sweep; });
    workspace_.setTab(kCompareTab);
    advisor_->tune();
  });
  fitByEvidence_ = menu->addAction(tr("Fit by e&vidence"), advisor_.get(), &Advisor::fitByEvidence);
  fitByEvidence_->setToolTip(
      tr("Move λ and every parameter of the kernel to where the training rows are likeliest."));
  findBest_ = menu->addAction(tr("Find the &best model"), Qt::CTRL | Qt::Key_B, this, [this] {
    workspace_.changeAppearance(
        [](Appearance& appearance) { appearance.compare.page = CompareView::Page::Leaderboard; });
    workspace_.setTab(kCompareTab);
    if (!advisor_->isSearching()) advisor_->findBestModel();
  });
  findBest_->setToolTip(
      tr("Search kernels, methods, scalings and a scale per input, on the training rows alone."));
  reproduce_ = menu->addAction(tr("&Reproduce the paper…"), this, &MainWindow::reproducePaper);
  reproduce_->setToolTip(
      tr("Make Rahimi and Recht's Table 1 and Figure 3 from a folder of their data sets."));
  auto* status = new StatusBar(trainer_, workspace_.jobs(), *cancel, *train_);
  connect(&workspace_, &Workspace::announced, status, &StatusBar::setReadOut);
  setStatusBar(status);
}

QAction* MainWindow::addPinAction(QMenu& menu) {
  QAction* pin = menu.addAction(tr("&Pin run"), Qt::CTRL | Qt::Key_K, this, [this] {
    pins_->pinPresentRun();
    workspace_.changeAppearance(
        [](Appearance& appearance) { appearance.compare.page = CompareView::Page::Pins; });
    emit workspace_.announced(tr("Pinned. The Compare tab has %1 now.").arg(pins_->pins().size()));
  });
  pin->setToolTip(tr("Keep the present fits, to set beside others on the Compare tab."));
  const auto enable = [this, pin] { pin->setEnabled(!pins_->pinnable().empty()); };
  connect(&workspace_, &Workspace::resultChanged, pin, enable);
  connect(pins_.get(), &Pinboard::pinsChanged, pin, enable);
  return pin;
}

void MainWindow::addViewMenu(Presenter& presenter) {
  QMenu* menu = menuBar()->addMenu(tr("&View"));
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
  menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Bochner"), this, [this] {
    QMessageBox::about(
        this, tr("About Bochner"),
        tr("<h3>Bochner %1</h3><p>Explores random features for kernel machines, after A. Rahimi "
           "and B. Recht, <i>Random Features for Large-Scale Kernel Machines</i>, NIPS 2007.</p>"
           "<p>Drag a map to pan, turn the wheel to zoom, and double-click to go back.</p>"
           "<p>Free software under the GNU General Public License, version 3 or later.</p>")
            .arg(QApplication::applicationVersion()));
  });
}

void MainWindow::followTheme() {
  const bool dark = workspace_.appearance().dark;
  if (std::exchange(dark_, dark) != dark) applyTheme(Theme::of(dark));
}

}  // namespace bochner
