#include "core/io/files/json_field.h"

#include <QByteArray>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonParseError>
#include <cmath>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/io/files/qt_text.h"

namespace bochner {

JsonField::JsonField(QJsonValue value, std::string file, std::string place)
    : value_(std::move(value)), file_(std::move(file)), place_(std::move(place)) {}

JsonField JsonField::parse(std::string_view text, const std::string& file) {
  QJsonParseError error;
  const QJsonDocument document =
      QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), std::ssize(text)), &error);
  if (error.error != QJsonParseError::NoError) {
    const std::string_view before = text.substr(0, std::max(error.offset - 1, 0));
    throw DataError(file + ", line " +
                    formatCount(1 + std::count(before.begin(), before.end(), '\n')) +
                    ": not JSON (" + error.errorString().toStdString() + ").");
  }
  return {document.isObject() ? QJsonValue(document.object()) : QJsonValue(), file, {}};
}

void JsonField::refuse(const std::string& fault) const {
  throw DataError(file_ + ": " + (place_.empty() ? "the whole" : place_) + " " +
                  (value_.isUndefined() ? "is missing" : fault) + ".");
}

void JsonField::refuse(const SettingsError& error) const {
  const std::string& sentence = error.message().text();
  refuse("is wrong: " + sentence.substr(0, sentence.size() - 1));
}

JsonField JsonField::operator[](std::string_view key) const {
  if (!value_.isObject()) refuse("should be an object");
  return {value_[toQt(key)], file_, place_ + (place_.empty() ? "" : ".") + std::string(key)};
}

std::vector<std::string> JsonField::keys() const {
  if (!value_.isObject()) refuse("should be an object");
  std::vector<std::string> names;
  for (const QString& key : value_.toObject().keys()) names.push_back(key.toStdString());
  return names;
}

std::vector<JsonField> JsonField::items() const {
  if (!value_.isArray()) refuse("should be a list");
  std::vector<JsonField> fields;
  const QJsonArray array = value_.toArray();
  fields.reserve(array.size());
  for (Index i = 0; i < array.size(); ++i)
    fields.push_back({array[i], file_, place_ + "[" + std::to_string(i) + "]"});
  return fields;
}

std::vector<JsonField> JsonField::items(Index fewest, Index most) const {
  const Index count = value_.toArray().size();
  if (count < fewest || count > most)
    refuse("should be a list of " + (fewest < most ? formatCount(fewest) + " to " : "") +
           counted(most, "item"));
  return items();
}

bool JsonField::flag() const {
  if (!value_.isBool()) refuse("should be true or false");
  return value_.toBool();
}

double JsonField::number() const {
  if (!value_.isDouble()) refuse("should be a number");
  return value_.toDouble();
}

Index JsonField::whole(Index low, Index high) const {
  const double given = value_.toDouble(NAN);
  if (given != std::floor(given) || given < static_cast<double>(low) ||
      given > static_cast<double>(high))
    refuse("should be a whole number from " + formatCount(low) + " to " + formatCount(high));
  return static_cast<Index>(given);
}

std::string JsonField::text() const {
  if (!value_.isString()) refuse("should be text");
  return value_.toString().toStdString();
}

std::vector<std::string> JsonField::texts() const {
  std::vector<std::string> all;
  for (const JsonField& item : items()) all.push_back(item.text());
  return all;
}

Interval JsonField::interval() const {
  const std::vector<JsonField> ends = items(2, 2);
  const Interval range{ends[0].number(), ends[1].number()};
  if (range.low >= range.high || !std::isfinite(range.length()))
    refuse("should rise from its first number to its second");
  return range;
}

std::size_t JsonField::positionIn(std::span<const std::string_view> ids) const {
  const auto found = std::find(ids.begin(), ids.end(), text());
  if (found == ids.end()) refuse("should be one of " + join({ids.begin(), ids.end()}, ", "));
  return found - ids.begin();
}

QJsonArray toArray(const std::vector<std::string>& texts) {
  QJsonArray array;
  for (const std::string& text : texts) array.append(QString::fromStdString(text));
  return array;
}

}  // namespace bochner
