#pragma once

#include <QJsonObject>

#include "core/io/files/json_field.h"
#include "core/io/migration/earlier_view.h"
#include "core/io/workspaces/lesson_file.h"

namespace bochner {

/// A slide as JSON, which is what a step of a lesson and a link both hold. Readers throw DataError
/// with the place of a fault.

constexpr std::size_t kMostPins = 24;

/// Whatever the JSON leaves out stays as in `earlier`, but for the words. `otherKeys` are those
/// that the caller reads from the same object.
Slide slideFromJson(const JsonField& json, const Slide& earlier, std::vector<std::string> otherKeys,
                    EarlierPlace& place, const Execution& execution);

/// It leaves out data that is the same as `known`.
QJsonObject slideToJson(const Slide& slide, const DataSource* known);

/// Reads a list of the keys of settings that have a control of their own.
std::vector<std::string> controlsFromJson(const JsonField& json);

/// Reads text that may also be given as a list of its paragraphs or lines.
std::string joined(const JsonField& json, std::string_view separator);

}  // namespace bochner
