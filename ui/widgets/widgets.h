#pragma once

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTableView>
#include <QTableWidget>
#include <QToolButton>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Small pieces that every panel is built from. Their text is plain, as it may be a user's.
namespace bochner {

QLabel* plainLabel(const QString& text = {});

/// Small, muted and wrapped.
QLabel* noteLabel();

/// Sets the text, and hides the label while it is empty.
void setNote(QLabel* label, const QString& text);

/// A combo box that long entries cannot widen.
QComboBox* compactCombo(const QString& objectName, const QString& help);

/// Replaces the entries if they differ, and selects one, without `activated` being sent.
void setEntries(QComboBox* combo, const QStringList& entries, qsizetype current);

/// For a button or a menu, where & would mark a shortcut.
QString buttonText(const std::string& text);

/// Gives a table rows of one fixed height, with no numbers beside them.
void makeCompact(QTableView& table);

/// The first row of `cells` is the headings.
void fillTable(QTableWidget& table, const std::vector<std::vector<std::string>>& cells);

/// A button that triggers the action, and takes its words.
QPushButton* buttonFor(QAction& action);

/// A small button that looks like a link.
QToolButton* linkButton(const QString& objectName, const QString& text, const QString& help);

/// A control after the words that name it. Showing or hiding the result does so to both.
QWidget* labelled(const QString& words, QWidget* control);

/// Wrapped, and never read as markup.
QString toolTipText(const QString& text);

/// The first widget takes the spare width.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets);

}  // namespace bochner
