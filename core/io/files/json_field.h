#pragma once

#include <QJsonArray>
#include <QJsonValue>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/errors.h"
#include "core/base/geometry.h"
#include "core/base/index.h"

namespace bochner {

/// A value in a JSON file that cannot be trusted to be well formed. Reading it as the wrong type
/// throws a DataError that names its place: "FILE: steps[2].text should be text."
class JsonField {
 public:
  /// Parses a whole file. `file` is the name that begins every error message. A syntax error is
  /// reported with its line.
  static JsonField parse(std::string_view text, const std::string& file);

  JsonField operator[](std::string_view key) const;
  std::vector<std::string> keys() const;
  std::vector<JsonField> items() const;
  std::vector<JsonField> items(Index fewest, Index most) const;

  /// Whether the value is null, or is not there.
  bool absent() const { return value_.isNull() || value_.isUndefined(); }
  const QJsonValue& value() const { return value_; }

  /// The same place in the same file, holding another value.
  JsonField withValue(QJsonValue value) const { return {std::move(value), file_, place_}; }

  bool flag() const;
  double number() const;
  Index whole(Index low, Index high) const;
  std::string text() const;
  std::vector<std::string> texts() const;
  std::optional<double> optionalNumber() const {
    return absent() ? std::nullopt : std::optional(number());
  }
  std::optional<std::string> optionalText() const {
    return absent() ? std::nullopt : std::optional(text());
  }

  /// Reads a list of two numbers, of which the second must be the larger.
  Interval interval() const;

  /// Reads a text that must be one of `ids`, and returns the enumerator at its position.
  template <class Enum>
  Enum oneOf(std::span<const std::string_view> ids) const {
    return static_cast<Enum>(positionIn(ids));
  }

  /// Throws the DataError "FILE: PLACE FAULT."
  [[noreturn]] void refuse(const std::string& fault) const;

  /// Throws a DataError that reports `error` at this place, for a value that a setting rejected.
  [[noreturn]] void refuse(const SettingsError& error) const;

 private:
  JsonField(QJsonValue value, std::string file, std::string place);
  std::size_t positionIn(std::span<const std::string_view> ids) const;

  QJsonValue value_;
  std::string file_;
  std::string place_;
};

/// Writes texts as JsonField::texts() reads them.
QJsonArray toArray(const std::vector<std::string>& texts);

/// The id of an enumerator, as JsonField::oneOf() reads it.
template <class Enum>
QString idAmong(std::span<const std::string_view> ids, Enum value) {
  return QString::fromStdString(std::string(ids[static_cast<std::size_t>(value)]));
}

}  // namespace bochner
