#include "core/io/data_file.h"

#include <cstring>
#include <fstream>
#include <unordered_map>
#include <utility>

#include <csv.h>

#include "core/base/errors.h"
#include "core/base/text.h"

namespace bochner {
namespace {

using Record = std::vector<std::string>;

class DatasetBuilder {
 public:
  explicit DatasetBuilder(std::string name) : data_{std::move(name)} {}

  void add(const Record& record, Index line) {
    if (data_.inputs.empty() && nameColumns(record, line)) return;
    if (record.size() != data_.inputs.size() + 1) {
      fail(line, "has " + counted(std::ssize(record), "field") + ", but the first row has " +
                     formatCount(std::ssize(data_.inputs) + 1));
    }
    for (std::size_t j = 0; j < data_.inputs.size(); ++j) {
      const double value = parseNumber(record[j]).value_or(NAN);
      if (!std::isfinite(value)) {
        fail(line, "has " + inQuotes(record[j]) + " in column " + inQuotes(data_.inputs[j].name) +
                       ", where a finite number is needed");
      }
      data_.inputs[j].values.append(value);
    }
    if (record.back().empty()) fail(line, "has no target");
    labels_.push_back(record.back());
  }

  Dataset finish() {
    if (labels_.empty()) throw DataError(data_.name + " has no rows of data.");
    const bool numeric = std::all_of(labels_.begin(), labels_.end(), [](const std::string& label) {
      return std::isfinite(parseNumber(label).value_or(NAN));
    });
    std::unordered_map<std::string, double> codes;
    for (const std::string& label : labels_) {
      if (numeric) {
        const double value = parseNumber(label).value();
        if (std::ssize(data_.targetSpellings) <= kMostClasses)
          data_.targetSpellings.emplace(value, label);
        data_.target.values.append(value);
      } else {
        const auto [entry, added] = codes.emplace(label, codes.size());
        if (added) data_.target.categories.push_back(label);
        data_.target.values.append(entry->second);
      }
    }
    return std::move(data_);
  }

  [[noreturn]] void fail(Index line, const std::string& fault) const {
    throw DataError(data_.name + ": line " + formatCount(line) + " " + fault + ".");
  }

 private:
  /// True if the first record is a header.
  bool nameColumns(const Record& record, Index line) {
    if (record.size() < 2)
      fail(line, "has one field; inputs and a target, between commas, are needed");
    const bool header = std::any_of(record.begin(), record.end() - 1,
                                    [](const std::string& field) { return !parseNumber(field); });
    for (std::size_t j = 0; j < record.size(); ++j) {
      Column& column = j + 1 < record.size() ? data_.inputs.emplace_back() : data_.target;
      column.name = header ? record[j] : "column " + std::to_string(j + 1);
    }
    return header;
  }

  Dataset data_;
  std::vector<std::string> labels_;
};

}  // namespace

Dataset readDataFile(const std::filesystem::path& path, const Execution& execution) {
  std::ifstream file(path);
  if (!file) throw DataError("Cannot open " + path.string() + ": " + std::strerror(errno) + ".");

  struct Parsed {
    Record current;
    std::vector<Record> finished;
  } parsed;
  const auto onField = [](void* text, std::size_t size, void* state) {
    static_cast<Parsed*>(state)->current.emplace_back(size > 0 ? static_cast<char*>(text) : "",
                                                      size);
  };
  const auto onRecord = [](int, void* state) {
    auto& to = *static_cast<Parsed*>(state);
    to.finished.push_back(std::exchange(to.current, {}));
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> cleanUp(&parser, csv_free);

  DatasetBuilder builder(path.filename().string());
  Index line = 0;
  for (std::string text; std::getline(file, text);) {
    execution.checkStop();
    if (++line == 1 && text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    text += '\n';
    if (csv_parse(&parser, text.data(), text.size(), onField, onRecord, &parsed) != text.size()) {
      builder.fail(line, "has a misplaced quotation mark");
    }
    for (const Record& record : std::exchange(parsed.finished, {})) builder.add(record, line);
  }
  if (csv_fini(&parser, onField, onRecord, &parsed) != 0)
    builder.fail(line, "ends inside quotation marks");
  return builder.finish();
}

void requireSameInputs(const Dataset& train, const Dataset& test) {
  if (train.inputs.size() == test.inputs.size()) return;
  throw DataError(test.name + " has " + counted(std::ssize(test.inputs), "input") + ", but " +
                  train.name + " has " + formatCount(std::ssize(train.inputs)) + ".");
}

}  // namespace bochner
