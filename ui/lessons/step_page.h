#pragma once

#include <QGridLayout>
#include <QLabel>
#include <QVBoxLayout>

#include "ui/lessons/lesson_player.h"
#include "ui/plot/theme.h"

namespace bochner {

/// The present step's words, from top to bottom: its text, its question and, once that is answered,
/// the answer.
class StepPage : public QWidget {
 public:
  struct Style {
    double points = 10;  ///< The size of the type.
    int width = 0;       ///< The room for a line of it, in pixels.
    const Theme* theme = nullptr;
  };

  StepPage(LessonPlayer& player, Style style);

  /// Adds a widget at the foot.
  void add(QWidget* widget) { layout_->insertWidget(layout_->count() - 1, widget); }

  const QLabel& question() const { return *question_; }

 private:
  enum class Markup { Plain, Markdown };

  QLabel* label(const QString& text, bool bold = false, double size = 1) const;
  /// A label whose formulas are set in type. `ink` must be the label's own colour.
  QLabel* prose(const std::string& text, Markup markup, bool bold, const QColor& ink) const;
  QGridLayout* addCard();
  void addSlide(const Slide& slide, const char* name);
  void addChoices();
  void addNumberBox();
  void addReplyBox();
  void addVerdict();

  LessonPlayer& player_;
  Style style_;
  QVBoxLayout* layout_;
  QLabel* question_ = nullptr;
};

}  // namespace bochner
