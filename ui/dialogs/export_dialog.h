#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QTimer>
#include <deque>
#include <functional>
#include <vector>

#include "core/figures/figure.h"
#include "ui/plot/page.h"
#include "ui/state/job_list.h"
#include "ui/state/job_runner.h"

namespace bochner {

/// Previews a figure as it will be written, and writes it, copies it, or writes them all.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  /// Runs on another thread.
  using GatherAll = std::function<std::vector<NamedSheet>(const Execution&)>;

  /// Something that can be exported, under the words that offer it.
  struct Choice {
    QString label;
    NamedSheet named;
  };

  ExportDialog(std::vector<Choice> choices, int chosen, GatherAll gatherAll, JobList& jobs,
               QWidget* parent);

  /// Asks for a folder, and writes every figure of every page there, each with its numbers.
  void exportAll();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  QLayout* controls();
  QLayout* buttons();
  void applySize();
  PageStyle pageStyle() const;
  FigureFormat format() const { return static_cast<FigureFormat>(format_->currentIndex()); }
  NamedSheet namedSheet() const;
  void showPreview();
  void save();
  void writeFolder(const QString& folder, const std::vector<NamedSheet>& sheets);
  /// False if it throws, which is then shown.
  bool attempt(const std::function<void()>& action);

  std::vector<Choice> choices_;
  GatherAll gatherAll_;
  QComboBox* what_;
  QComboBox* format_;
  QComboBox* size_;
  QDoubleSpinBox* width_ = new QDoubleSpinBox;
  QDoubleSpinBox* height_ = new QDoubleSpinBox;
  QDoubleSpinBox* resolution_ = new QDoubleSpinBox;
  QCheckBox* dark_ = new QCheckBox(tr("Dark"));
  QCheckBox* caption_ = new QCheckBox(tr("Caption of the settings"));
  QLabel* preview_ = new QLabel;
  QLabel* measures_;
  QLabel* message_;
  QTimer previewDue_;
  std::deque<std::function<void()>> writes_;  ///< One is made per turn of the event loop.
  QTimer nextWrite_;
  JobRunner runner_{JobRunner::Priority::Background};
  QLineEdit* title_ = new QLineEdit;
  QLineEdit* xLabel_ = new QLineEdit;
  QLineEdit* yLabel_ = new QLineEdit;
  QCheckBox* plain_ = new QCheckBox(tr("Plain"));
};

}  // namespace bochner
