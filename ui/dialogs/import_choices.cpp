#include "ui/dialogs/import_choices.h"

#include <QLabel>
#include <QLineEdit>

#include "core/io/files/qt_text.h"
#include "ui/widgets/widgets.h"

namespace bochner {

ImportChoices::ImportChoices(ImportOptions& options,
                             std::function<void(const ImportField&)> onChange)
    : options_(options), onChange_(std::move(onChange)) {
  for (const ImportField& field : importFields()) {
    if (field.part == ImportField::Part::Layout) add(field);
  }
  show({});
}

void ImportChoices::place(const QString& label, QWidget* control) {
  constexpr int kPerRow = 4;
  const int position = QGridLayout::count() / 2;
  const int line = position / kPerRow * 2;
  addWidget(plainLabel(label), line, position % kPerRow);
  addWidget(control, line + 1, position % kPerRow);
  setColumnStretch(position % kPerRow, 1);
}

void ImportChoices::add(const ImportField& field) {
  const ImportField::Control& control = field.control;
  QComboBox* combo = combos_[&field] =
      compactCombo("import-" + toQt(control.label), toQt(control.tip));
  place(toQt(control.label), combo);
  const auto choose = [this, &field](const ImportField::Texts& texts) {
    if (texts == field.get(options_, {})) return;
    field.set(options_, texts);
    onChange_(field);
  };
  connect(combo, &QComboBox::activated, this, [combo, choose](int index) {
    choose(index == 0 ? ImportField::Texts()
                      : ImportField::Texts{combo->itemText(index).toStdString()});
  });
  if (control.typed) {
    combo->setEditable(true);
    combo->setCompleter(nullptr);
    combo->setInsertPolicy(QComboBox::NoInsert);
    connect(combo->lineEdit(), &QLineEdit::editingFinished, this, [combo, choose] {
      const QString text = combo->currentText().trimmed();
      choose(text.isEmpty() || text == combo->itemText(0) ? ImportField::Texts()
                                                          : ImportField::Texts{text.toStdString()});
    });
  }
}

void ImportChoices::show(const ImportReport& shown) {
  for (const auto& [field, combo] : combos_) {
    const ImportField::Control& control = field->control;
    const ImportField::Texts given = field->get(options_, shown);
    const bool applies = control.applies == nullptr || control.applies(shown);
    const std::optional<std::string> found =
        applies && control.found != nullptr && given.empty() && !shown.columns.empty()
            ? control.found(shown)
            : std::nullopt;
    QStringList entries{found ? tr("automatic (%1)").arg(toQt(*found)) : tr("automatic")};
    for (const std::string& choice :
         control.choicesIn != nullptr ? control.choicesIn(shown) : control.choices)
      entries << toQt(choice);
    if (!given.empty() && entries.indexOf(toQt(given[0]), 1) < 0) entries << toQt(given[0]);
    setEntries(combo, entries, given.empty() ? 0 : entries.indexOf(toQt(given[0]), 1));
    combo->setEnabled(applies || !given.empty());
  }
}

}  // namespace bochner
