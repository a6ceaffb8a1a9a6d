#include "ui/dialogs/manual.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

#include "ui/widgets/widgets.h"

namespace bochner {
namespace {

QString manualPath(const QString& page) {
  return QDir::cleanPath(":/manual/docs/" + page);
}

QString manualText(const QString& page) {
  QFile file(manualPath(page));
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// The pages that a user needs first come first.
QStringList manualPages() {
  QStringList pages{"window.md", "glossary.md", "lessons.md",
                    "data.md",   "new-data.md", "methods.md"};
  pages << QDir(":/manual/docs").entryList({"*.md"});
  pages.removeDuplicates();
  return pages;
}

}  // namespace

Manual::Manual(QWidget* parent) : QDialog(parent) {
  setWindowTitle(tr("Manual"));
  for (const QString& page : manualPages()) {
    const QStringList parts = manualText(page).split("\n## ");
    const QString title = parts[0].section('\n', 0, 0).mid(2);
    sections_.push_back({page, title, {}, parts[0]});
    for (const QString& part : parts.mid(1))
      sections_.push_back({page, title, part.section('\n', 0, 0).remove('`'), part});
  }
  search_->setObjectName("manual-search");
  search_->setPlaceholderText(tr("Search the manual"));
  search_->setAccessibleName(search_->placeholderText());
  search_->setClearButtonEnabled(true);
  list_->setObjectName("manual-sections");
  list_->setAccessibleName(tr("Sections"));
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  text_->setObjectName("manual-text");
  text_->setAccessibleName(tr("Manual"));
  text_->setOpenLinks(false);
  text_->setSearchPaths({":/manual/docs"});
  auto* left = new QVBoxLayout;
  left->addWidget(search_);
  left->addWidget(list_);
  auto* layout = new QHBoxLayout(this);
  layout->addLayout(left, 1);
  layout->addWidget(text_, 3);
  resize(QSize(1040, 720).boundedTo(parent->size()));

  connect(search_, &QLineEdit::textChanged, this, [this] {
    listSections();
    if (!search_->text().trimmed().isEmpty()) list_->setCurrentRow(0);
  });
  connect(list_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
    if (item == nullptr) return;
    const Section& section = sections_.at(item->data(Qt::UserRole).toInt());
    showSection(section.page, section.heading);
    markMatches();
  });
  connect(text_, &QTextBrowser::anchorClicked, this, &Manual::followLink);
  listSections();
}

QString Manual::anchorOf(const QString& heading) {
  static const QRegularExpression punctuation(R"([^\w\- ])",
                                              QRegularExpression::UseUnicodePropertiesOption);
  return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// A search lists the sections that have all its words, with those that have them in a heading
/// first.
void Manual::listSections() {
  const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
  const auto hasAll = [&](const QString& text) {
    return std::ranges::all_of(
        words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
  };
  list_->clear();
  for (int k = 0, inHeadings = 0; k < std::ssize(sections_); ++k) {
    const Section& section = sections_[k];
    if (!hasAll(section.text)) continue;
    const QString before = words.isEmpty() ? "    " : section.pageTitle + ": ";
    auto* item = new QListWidgetItem(section.heading.isEmpty() ? section.pageTitle
                                                               : before + section.heading);
    QFont type = font();
    type.setBold(section.heading.isEmpty());
    item->setFont(type);
    item->setData(Qt::UserRole, k);
    list_->insertItem(hasAll(item->text()) ? inHeadings++ : list_->count(), item);
  }
}

void Manual::showSection(const QString& page, const QString& heading) {
  show();
  if (std::exchange(page_, page) != page) {
    text_->document()->setMarkdown(
        manualText(page), {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    text_->document()->setDocumentMargin(14);
    fitPictures();
  }
  QTextBlock block = text_->document()->begin();
  while (!heading.isEmpty() && block.isValid() &&
         (block.blockFormat().headingLevel() == 0 || anchorOf(block.text()) != anchorOf(heading)))
    block = block.next();
  if (!block.isValid()) block = text_->document()->begin();
  text_->setTextCursor(QTextCursor(block));
  QAbstractTextDocumentLayout& layout = *text_->document()->documentLayout();
  layout.documentSize();  // This lays out the whole page, so that it can be scrolled that far.
  text_->verticalScrollBar()->setValue(static_cast<int>(layout.blockBoundingRect(block).top()) -
                                       10);
}

/// Qt's Markdown sets pictures at their full size, and leaves no room in tables or above headings.
void Manual::fitPictures() {
  QTextDocument& document = *text_->document();
  QTextCursor cursor(&document);
  cursor.beginEditBlock();
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    cursor.setPosition(block.position());
    QTextBlockFormat spacing = block.blockFormat();
    spacing.setTopMargin(spacing.headingLevel() > 1 ? 20 : spacing.topMargin());
    cursor.setBlockFormat(spacing);
    cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    if (QTextImageFormat picture = cursor.charFormat().toImageFormat();
        picture.isValid() && block.length() == 2) {
      const int width = text_->viewport()->width() - 50;
      document.addResource(
          QTextDocument::ImageResource, picture.name(),
          QImage(manualPath(picture.name())).scaledToWidth(width, Qt::SmoothTransformation));
    }
  }
  for (QTextFrame* frame : document.rootFrame()->childFrames()) {
    auto* table = qobject_cast<QTextTable*>(frame);
    if (table == nullptr) continue;
    QTextTableFormat format = table->format();
    format.setCellPadding(4);
    format.setBorderCollapse(true);
    format.setBorderBrush(palette().mid());
    table->setFormat(format);
  }
  cursor.endEditBlock();
}

void Manual::markMatches() {
  QList<QTextEdit::ExtraSelection> marks;
  QTextCharFormat marked;
  marked.setBackground(palette().highlight());
  marked.setForeground(palette().highlightedText());
  const QStringList words = search_->text().split(' ', Qt::SkipEmptyParts);
  for (const QString& word : words) {
    for (QTextCursor found = text_->document()->find(word); !found.isNull() && word.size() > 1;
         found = text_->document()->find(word, found))
      marks.push_back({found, marked});
  }
  text_->setExtraSelections(marks);
  if (words.isEmpty()) return;
  if (const QTextCursor first = text_->document()->find(words[0], text_->textCursor());
      !first.isNull())
    text_->setTextCursor(first);
}

void Manual::followLink(const QUrl& link) {
  if (!link.isRelative()) return void(QDesktopServices::openUrl(link));
  showSection(link.path().isEmpty() ? page_ : link.path(), link.fragment());
}

}  // namespace bochner
