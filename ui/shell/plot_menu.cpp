#include "ui/shell/plot_menu.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>

#include "core/io/files/qt_text.h"
#include "core/io/reports/figure_csv.h"
#include "core/views/plot_table.h"
#include "ui/dialogs/plot_help.h"
#include "ui/shell/export_menu.h"
#include "ui/state/drawing.h"
#include "ui/widgets/widgets.h"

namespace bochner {

PlotMenu::PlotMenu(const PageParts& parts, PageArea& pages, ExportMenu& exports, QWidget& window)
    : QObject(&pages),
      parts_(parts),
      workspace_(parts.workspace),
      board_(pages.board()),
      exports_(exports),
      window_(window) {
  makeTools();
  QToolButton* button = &pages.menuButton();
  connect(button, &QToolButton::clicked, this, [this, button] {
    QMenu* menu = newMenu(window_);
    addPageActions(*menu);
    menu->addAction(&parts_.exportPage);
    menu->addAction(&parts_.pin);
    if (std::ranges::count(workspace_.plots(), Plot::Follows::Drawing, &Plot::follows) > 0)
      addMapOptions(*menu);
    menu->popup(button->mapToGlobal(button->rect().bottomRight()) -
                QPoint(menu->sizeHint().width(), 0));
  });
  connect(&board_, &PlotBoard::arranged, this, [this] { showTools(nullptr); });
  // Plots also come and go with dialogs and lessons, so their events are caught on the way.
  QCoreApplication::instance()->installEventFilter(this);
}

void PlotMenu::makeTools() {
  auto* tools = new QFrame(&board_);
  tools_ = tools;
  tools->setProperty("role", "card");
  QToolButton* what = linkButton("plot-what", tr("What is this?"),
                                 tr("Say what this plot shows, and how to read it."));
  enlarge_ = linkButton("plot-enlarge", {}, tr("Fill the page with this plot, or go back."));
  QToolButton* more =
      linkButton("plot-more", "⋯", tr("Export this plot, remove it, or choose what it shows."));
  tools->setLayout(row({what, enlarge_, more}));
  tools->layout()->setContentsMargins(3, 1, 3, 1);
  // The keyboard reaches the same actions through the plot's own keys.
  for (QToolButton* button : {what, enlarge_, more}) button->setFocusPolicy(Qt::NoFocus);
  connect(what, &QToolButton::clicked, this,
          [this] { showPlotHelp(*pointedAt_.value().plot, &window_); });
  connect(enlarge_, &QToolButton::clicked, this,
          [this] { toggleEnlarged(Place(pointedAt_.value())); });
  connect(more, &QToolButton::clicked, this, [this, more] {
    const Place place = pointedAt_.value();
    popUp(&place, qobject_cast<PlotView*>(place.widget),
          more->mapToGlobal(more->rect().bottomLeft()));
  });
  tools->hide();
}

void PlotMenu::showTools(const Place* place) {
  pointedAt_ = place != nullptr ? std::optional(*place) : std::nullopt;
  if (!tools_) return;
  tools_->setVisible(place != nullptr);
  if (place == nullptr) return;
  enlarge_->setText(workspace_.view().enlarged ? tr("Back") : tr("Enlarge"));
  enlarge_->setVisible(workspace_.view().enlarged || board_.places().size() > 1);
  tools_->adjustSize();
  const QRect room = place->widget->geometry();
  tools_->move(room.right() - tools_->width() - 4, room.bottom() - tools_->height());
  tools_->raise();
}

bool PlotMenu::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::Leave && watched == &board_) showTools(nullptr);
  if (type != QEvent::Enter && type != QEvent::KeyPress && type != QEvent::ContextMenu)
    return false;
  auto* widget = qobject_cast<QWidget*>(watched);
  if (widget == nullptr) return false;
  const Place* place = widget->window() == &window_ ? board_.placeOf(widget) : nullptr;
  if (type == QEvent::Enter && place != nullptr) showTools(place);
  auto* view = qobject_cast<PlotView*>(widget);
  // The canvas inside a plot passes no click on to it.
  if (view == nullptr) view = qobject_cast<PlotView*>(widget->parent());
  if (view == nullptr || !window_.findChildren<PlotView*>().contains(view)) return false;
  if (type == QEvent::ContextMenu) {
    popUp(place, view, static_cast<QContextMenuEvent*>(event)->globalPos());
    return true;
  }
  const QString key = type == QEvent::KeyPress && place != nullptr
                          ? static_cast<QKeyEvent*>(event)->text()
                          : QString();
  if (key == "?") showPlotHelp(*place->plot, &window_);
  if (key == "e") toggleEnlarged(Place(*place));
  return key == "?" || key == "e";
}

QMenu* PlotMenu::newMenu(QWidget& parent) {
  auto* menu = new QMenu(&parent);
  menu->setObjectName("plot-menu");
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->setToolTipsVisible(true);
  return menu;
}

void PlotMenu::popUp(const Place* place, PlotView* view, QPoint position) {
  QMenu* menu = newMenu(view != nullptr ? *view->window() : window_);
  if (place != nullptr) addPlotActions(*menu, *place);
  if (view != nullptr && !view->figure().x.label.empty()) {
    const NamedSheet named = exports_.sheetOf(*view);
    menu->addSeparator();
    menu->addAction(tr("E&xport…"), view, [this, view] { exports_.exportPlot(*view); });
    menu->addAction(tr("Copy &image"), this, [this, named] { exports_.copyImage(named); });
    menu->addAction(tr("Copy &numbers"), this, [this, named] {
      QApplication::clipboard()->setText(toQt(sheetAsCsv(named.sheet)));
      emit workspace_.announced(tr("Copied the numbers, as CSV."));
    });
  }
  if (place != nullptr && place->plot->follows == Plot::Follows::Drawing) addMapOptions(*menu);
  menu->popup(position);
}

void PlotMenu::addPlotActions(QMenu& menu, const Place& place) {
  const Plot* plot = place.plot;
  menu.addAction(tr("&What is this?\t?"), this, [this, plot] { showPlotHelp(*plot, &window_); });
  menu.addAction(workspace_.view().enlarged ? tr("&Back to all the plots\tE") : tr("&Enlarge\tE"),
                 this, [this, place] { toggleEnlarged(place); });
  if (workspace_.plots().size() > 1 && std::ranges::count(board_.places(), plot, &Place::plot) > 1)
    menu.addAction(tr("Enlarge the whole &row"), this, [this, plot] {
      workspace_.changeView([&](View& view) { view.enlarged = {plot}; });
    });
  if (plotsOn(workspace_.page(), workspace_.view(), workspace_.subject()).size() > 1)
    menu.addAction(tr("Re&move from this page"), this, [this, plot] {
      changeList([&](PlotList& plots) { std::erase(plots, plot); });
      if (!board_.places().empty()) board_.places()[0].widget->setFocus();
    });
  if (plot->id != "test-predictions") return;
  menu.addSeparator();
  for (const Method* method : workspace_.settings().methods)
    menu.addAction(tr("Show %1").arg(toQt(method->name)), this, [this, method] {
      workspace_.changeAppearance([method](Appearance& look) { look.inspected = method; });
    });
}

void PlotMenu::addMapOptions(QMenu& menu) {
  const auto add = [&](const QString& text, const QString& help, bool on,
                       const std::function<void(View&)>& toggle) {
    QAction* action = menu.addAction(text, this, [this, toggle] { workspace_.changeView(toggle); });
    action->setToolTip(help);
    action->setCheckable(true);
    action->setChecked(on);
  };
  const View& now = workspace_.view();
  const MapStyle& style = now.appearance.maps;
  const Subject subject = workspace_.subject();
  menu.addSeparator();
  if (findPlot("difference")->applies(subject)) {
    add(tr("Exact boundary"), tr("Dash the boundary of the exact method over each map."),
        style.exactBoundary, [](View& view) { view.appearance.maps.exactBoundary ^= true; });
    add(tr("Difference from exact"), tr("Show each method's score minus the exact method's."),
        style.difference, [](View& view) { view.appearance.maps.difference ^= true; });
  }
  if (subject.tested)
    add(tr("Test points"), tr("Also show the held-out rows, with a rim."), style.testPoints,
        [](View& view) { view.appearance.maps.testPoints ^= true; });
  if (findPlot("uncertainty")->applies(subject)) {
    add(tr("Uncertainty"), toQt(findPlot("uncertainty")->help.shows), now.maps.uncertainty,
        [](View& view) { view.maps.uncertainty ^= true; });
    add(tr("Samples"), toQt(findPlot("samples")->help.shows), now.maps.samples,
        [](View& view) { view.maps.samples ^= true; });
  }
  if (parts_.drawing.obstacle().isEmpty())
    add(tr("Draw points"), tr("Add, move and erase points on the maps."), parts_.drawing.active(),
        [](View& view) { view.appearance.pen.inHand ^= true; });
}

void PlotMenu::addPageActions(QMenu& menu) {
  QMenu* add = menu.addMenu(tr("&Add a plot"));
  const PlotList& present = listOf(workspace_.page(), workspace_.view());
  const Subject subject = workspace_.subject();
  std::map<Tab, QMenu*> groups;
  // A plot that no page has is offered with the one before it in the table.
  Tab tab = Tab::Fit;
  for (const Plot& plot : allPlots()) {
    if (const Page& home = homeOf(plot); std::ranges::count(home.plots, &plot) > 0) tab = home.tab;
    if (!plot.applies(subject) || std::ranges::count(present, &plot) > 0) continue;
    QMenu*& group = groups[tab];
    if (group == nullptr) group = add->addMenu(toQt(kTabNames.at(static_cast<std::size_t>(tab))));
    group->setToolTipsVisible(true);
    group
        ->addAction(toQt(plot.title), this,
                    [this, &plot] { changeList([&](PlotList& plots) { plots.push_back(&plot); }); })
        ->setToolTip(toolTipText(toQt(plot.help.shows)));
  }
  if (workspace_.view().changedPages.contains(&workspace_.page()))
    menu.addAction(tr("&Reset this page"), this, [this] {
      changeList([this](PlotList& plots) { plots = workspace_.page().plots; });
    });
}

void PlotMenu::toggleEnlarged(const Place& place) {
  const bool hadFocus = place.widget->hasFocus();
  workspace_.changeView([&](View& view) {
    view.enlarged =
        view.enlarged ? std::nullopt : std::optional(Enlarged{place.plot, place.figure});
  });
  if (hadFocus) place.widget->setFocus();
}

void PlotMenu::changeList(const std::function<void(PlotList&)>& change) {
  const Page& page = workspace_.page();
  workspace_.changeView([&](View& view) {
    PlotList plots = listOf(page, view);
    change(plots);
    view.page = &page;
    view.enlarged.reset();
    view.changedPages[&page] = plots;
    if (plots == page.plots) view.changedPages.erase(&page);
  });
}

}  // namespace bochner
