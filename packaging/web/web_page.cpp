#include "packaging/web/web_page.h"

#include <QApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QWidget>

using bochner::WebPage;

extern "C" {

// These are defined in library.js.
bool pageChoose(bool folder, const char* endings);
void pagePaste();
void pageSetTitle(const char* title);
void pageSetFragment(const char* fragment);
void pageSetLesson(const char* name, std::size_t step);
void pageSetFullScreen(bool on);
void pageSetSlide(const char* fragment);
void pageKeepOnly(const char* pathsAsJson);
void pageKeepSpareWorkers();

// The page calls these.
void onChosen(const char* path) {
  emit WebPage::instance().chosen(path);
}

void onDropped(const char* path) {
  emit WebPage::instance().dropped(path);
}

void onLink(const char* fragment) {
  emit WebPage::instance().linkFollowed(fragment);
}

void onProblem(const char* message) {
  emit WebPage::instance().failed(message);
}

void onFullScreenEnded() {
  emit WebPage::instance().fullScreenEnded();
}

// Text goes to a box that takes it, unless that box has one line and the text has several.
bool pastesAsTable(bool severalLines) {
  if (QApplication::activeModalWidget() != nullptr) return false;
  const QWidget* focus = QApplication::focusWidget();
  if (focus == nullptr || !focus->testAttribute(Qt::WA_InputMethodEnabled)) return true;
  return severalLines && !focus->inputMethodHints().testFlag(Qt::ImhMultiLine);
}

// A hidden page may be ended without notice, which is what Qt means by suspended.
void onHidden() {
  emit qGuiApp->applicationStateChanged(Qt::ApplicationSuspended);
}

}  // extern "C"

namespace bochner {

WebPage& WebPage::instance() {
  static WebPage page;
  return page;
}

bool WebPage::choose(Choice choice, const QStringList& endings) {
  return pageChoose(choice == Choice::Folder, qUtf8Printable(endings.join(',')));
}

void WebPage::paste() {
  pagePaste();
}

void WebPage::setTitle(const QString& title) {
  pageSetTitle(qUtf8Printable(title));
}

void WebPage::setFragment(const QString& fragment) {
  pageSetFragment(qUtf8Printable(fragment));
}

void WebPage::setFullScreen(bool on) {
  pageSetFullScreen(on);
}

void WebPage::setLesson(const QString& name, std::size_t step) {
  pageSetLesson(qUtf8Printable(name), step);
}

void WebPage::setSlide(const QString& fragment) {
  pageSetSlide(qUtf8Printable(fragment));
}

void WebPage::keepOnly(const QStringList& paths) {
  pageKeepOnly(QJsonDocument(QJsonArray::fromStringList(paths)).toJson().constData());
}

void WebPage::keepSpareWorkers() {
  pageKeepSpareWorkers();
}

}  // namespace bochner
