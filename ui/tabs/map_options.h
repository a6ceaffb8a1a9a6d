#pragma once

#include <QCheckBox>
#include <QComboBox>

#include "ui/state/drawing.h"

namespace bochner {

/// The strip above the decision maps: which slice they show, and what is drawn on them.
class MapOptions : public QWidget {
 public:
  MapOptions(Workspace& workspace, const Drawing& drawing);

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { wrap(); }

 private:
  void wrap();
  QCheckBox* toggle(const QString& text, const QString& help, bool MapStyle::*option);
  void chooseSlice();
  void refresh();

  Workspace& workspace_;
  const Drawing& drawing_;
  QCheckBox* uncertainty_ = new QCheckBox(tr("uncertainty"));
  QCheckBox* samples_ = new QCheckBox(tr("samples"));
  QCheckBox* draw_ = new QCheckBox(tr("draw points"));
  std::vector<Index> firstInputs_;  ///< Of each column in the lists.
  QComboBox* across_;
  QComboBox* up_;
  QCheckBox* exactBoundary_;
  QCheckBox* difference_;
  QCheckBox* testPoints_;
};

}  // namespace bochner
