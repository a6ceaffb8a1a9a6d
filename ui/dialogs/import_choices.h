#pragma once

#include <QComboBox>
#include <QGridLayout>
#include <functional>
#include <map>

#include "core/io/tables/import_fields.h"

namespace bochner {

/// A grid of labelled controls, which begins with one for each option of a file's layout.
class ImportChoices : public QGridLayout {
 public:
  /// `onChange` is called after a control has changed the options.
  ImportChoices(ImportOptions& options, std::function<void(const ImportField&)> onChange);

  /// Adds another control.
  void place(const QString& label, QWidget* control);
  /// Shows the options, and what was found in the file where they leave it to decide.
  void show(const ImportReport& shown);

 private:
  void add(const ImportField& field);

  ImportOptions& options_;
  std::function<void(const ImportField&)> onChange_;
  std::map<const ImportField*, QComboBox*> combos_;
};

}  // namespace bochner
