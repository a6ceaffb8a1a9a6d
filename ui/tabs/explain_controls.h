#pragma once

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "core/explain/explanation.h"

namespace bochner {

class Workspace;

/// The top of the Explain tab: its pages, and the choices that the page in sight has.
class ExplainControls : public QWidget {
 public:
  explicit ExplainControls(Workspace& workspace);

 private:
  QWidget* thresholdControls();
  void connectChoices();
  void chooseClass(int position);
  void findRecall();
  void showChoices(const Explanation& found);
  void refresh();

  Workspace& workspace_;
  QComboBox* method_;
  QComboBox* class_;
  QComboBox* column_;
  QComboBox* second_;
  QComboBox* metric_;
  QWidget* choices_ = new QWidget;
  QWidget* threshold_ = nullptr;
  QLineEdit* recall_ = new QLineEdit;
  QLabel* finding_;
  QPushButton* holdOut_ = new QPushButton(tr("Hold out 20% of the rows"));
};

}  // namespace bochner
