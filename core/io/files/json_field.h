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

/// A value in a JSON file that anyone may have written. Asking for it as what it is not throws
/// DataError, naming its place: "FILE: steps[2].text should be text."
class JsonField {
 public:
  /// `file` begins every message. A fault of syntax is given with its line.
  static JsonField parse(std::string_view text, const std::string& file);

  JsonField operator[](std::string_view key) const;
  std::vector<std::string> keys() const;
  std::vector<JsonField> items() const;
  std::vector<JsonField> items(Index fewest, Index most) const;

  /// Null, or not there.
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

  /// Two numbers, the second the larger.
  Interval interval() const;

  /// The enumerator at its text's position among `ids`.
  template <class Enum>
  Enum oneOf(std::span<const std::string_view> ids) const {
    return static_cast<Enum>(positionIn(ids));
  }

  [[noreturn]] void refuse(const std::string& fault) const;

  /// For a value that a setting did not take.
  [[noreturn]] void refuse(const SettingsError& error) const;

 private:
  JsonField(QJsonValue value, std::string file, std::string place);
  std::size_t positionIn(std::span<const std::string_view> ids) const;

  QJsonValue value_;
  std::string file_;
  std::string place_;
};

/// The reverse of JsonField::texts.
QJsonArray toArray(const std::vector<std::string>& texts);

/// The reverse of JsonField::oneOf.
template <class Enum>
QString idAmong(std::span<const std::string_view> ids, Enum value) {
  return QString::fromStdString(std::string(ids[static_cast<std::size_t>(value)]));
}

}  // namespace bochner
