#include "core/io/columns/category_column.h"

#include <QHash>

#include "core/data/dataset.h"
#include "core/io/files/qt_text.h"

namespace bochner {
namespace {

/// Whether the cell is known by its value, so that 7 and 007 are one category.
std::optional<double> valueAsCategory(const Cell& cell, const ColumnReader& reader) {
  if (cell.kind == Cell::Kind::Date && cell.date.standard &&
      reader.reading().options.rules == Rules::First)
    return cell.date.in(DateOrder::YearFirst);
  const bool number = cell.kind == Cell::Kind::Number && cell.unit.empty() &&
                      std::abs(cell.number.value) <= WrittenNumber::kLargest;
  return number ? std::optional(cell.number.value) : std::nullopt;
}

/// The category of each of the column's texts, by its code.
std::map<std::int32_t, std::string> nameTexts(const ColumnReader& reader,
                                              std::vector<Message>& notes) {
  const bool present = reader.reading().options.rules != Rules::First;
  const bool ignoresCase = present && !reader.raw().details().wordsOnly;
  const std::vector<std::string> none;
  const std::vector<std::string>& trained =
      present && reader.trained() != nullptr ? reader.trained()->categories : none;

  std::map<std::string, std::pair<std::string, Index>> commonest;
  for (const std::string& category : trained)
    commonest[categoryKey(category, ignoresCase)] = {category, PTRDIFF_MAX};
  std::map<std::int32_t, std::string> names;
  reader.forEachText([&](std::int32_t code, std::string_view text, const Cell& cell, Index uses) {
    if (cell.kind == Cell::Kind::Missing || valueAsCategory(cell, reader)) return;
    auto& [spelling, most] = commonest[categoryKey(text, ignoresCase)];
    names[code] = tidySpelling(text);
    if (most == 0 || (present && uses > most))
      std::tie(spelling, most) = std::pair(names[code], uses);
  });
  for (auto& [code, name] : names) {
    const std::string& chosen = commonest.at(categoryKey(name, ignoresCase)).first;
    if (name == chosen || std::find(trained.begin(), trained.end(), name) != trained.end())
      continue;
    if (notes.empty() && present)
      notes.emplace_back(inQuotes(name) + " and " + inQuotes(chosen) + " in " +
                         inQuotes(reader.name()) +
                         " differ only in case, so they are one category.");
    name = chosen;
  }
  return names;
}

void noteNearTwins(CategoryColumn& read) {
  QHash<QString, const std::string*> seen;
  for (const std::string& category : read.column.categories) {
    QString loose = toQt(category).normalized(QString::NormalizationForm_KC).toCaseFolded();
    if (loose.endsWith('.')) loose.chop(1);
    if (const std::string* twin = seen.value(loose)) {
      read.notes.emplace_back(inQuotes(*twin) + " and " + inQuotes(category) + " in " +
                              inQuotes(read.column.name) +
                              " are spelled differently, so they count as two categories.");
      return;
    }
    seen.insert(loose, &category);
  }
}

std::string nameAt(const ColumnReader& reader, Index row,
                   const std::map<std::int32_t, std::string>& names) {
  const auto found = names.find(reader.codeAt(row));
  return found != names.end() ? found->second : reader.textAt(row);
}

void noteRespelling(const ColumnReader& reader, Index row, double number, const std::string& first,
                    std::vector<Message>& notes) {
  const std::string text = reader.textAt(row);
  if (text == formatExact(number) || text == first) return;
  notes.emplace_back("the label " + inQuotes(text) + " on line " +
                     formatCount(nearestWhole(reader.reading().table.lines[row])) +
                     " is the same number as an earlier one, so they are one class.");
}

}  // namespace

std::optional<CategoryColumn> readCategories(const ColumnReader& reader, bool labels) {
  constexpr Index kMostSpellings = 3 * kMostClasses;
  if (reader.distinct(kMostSpellings) == kMostSpellings) return std::nullopt;
  const Reading& reading = reader.reading();
  CategoryColumn read{{reader.name()}};
  const std::map<std::int32_t, std::string> names = nameTexts(reader, read.notes);

  std::vector<std::string>& categories = read.column.categories;
  std::map<std::string, double> ofName;
  std::map<double, double> ofNumber;
  const auto enlist = [&](const std::string& name) {
    const auto [entry, added] = ofName.try_emplace(name, categories.size());
    if (added) categories.push_back(name);
    return entry->second;
  };
  const auto categoryAt = [&](Index row) -> double {
    if (reader.isMissing(row)) return NAN;
    const std::optional<double> number = valueAsCategory(reader.cellAt(row), reader);
    if (!number) return enlist(nameAt(reader, row, names));
    const auto [entry, added] = ofNumber.try_emplace(*number);
    if (added) entry->second = enlist(labels ? reader.textAt(row) : formatExact(*number));
    if (labels && read.notes.empty())
      noteRespelling(reader, row, *number, categories[static_cast<std::size_t>(entry->second)],
                     read.notes);
    return entry->second;
  };

  NumberList values;
  const WrittenCells* written = reader.raw().details().written.get();
  std::vector<std::optional<double>> ofText(written != nullptr ? written->texts->size() : 0);
  for (Index k = 0; k < reading.size(); ++k) {
    const Index row = reading.rowAt(k);
    const std::int32_t code = reader.codeAt(row);
    if (code != WrittenCells::kNone && !ofText[code]) ofText[code] = categoryAt(row);
    values.append(code != WrittenCells::kNone ? ofText[code].value() : categoryAt(row));
  }
  if (std::ssize(categories) > kMostClasses) return std::nullopt;
  read.column.values = Numbers(std::move(values));
  noteNearTwins(read);
  return read;
}

}  // namespace bochner
