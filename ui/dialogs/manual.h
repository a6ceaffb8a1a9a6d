#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QTextBrowser>

namespace bochner {

/// The Markdown of docs/, with a list of its sections that can be searched. It stays open beside
/// the window.
class Manual : public QDialog {
  Q_OBJECT

 public:
  explicit Manual(QWidget* parent);

  /// Shows a page, such as "window.md", at a heading, which may be given as a link to it would.
  void showSection(const QString& page, const QString& heading = {});

  /// A heading as a link to it spells it: "see-a-fit".
  static QString anchorOf(const QString& heading);

 private:
  struct Section {
    QString page;
    QString pageTitle;
    QString heading;  ///< Empty for the start of the page.
    QString text;
  };

  void listSections();
  void followLink(const QUrl& link);
  void fitPictures();
  void markMatches();

  std::vector<Section> sections_;
  QString page_;
  QLineEdit* search_ = new QLineEdit;
  QListWidget* list_ = new QListWidget;
  QTextBrowser* text_ = new QTextBrowser;
};

}  // namespace bochner
