#pragma once

#include <QByteArray>
#include <QStringList>
#include <cmath>

#include "core/base/text.h"
#include "core/data/dataset.h"
#include "core/io/tables/data_file.h"
#include "tests/support/suite.h"

namespace bochner::test {

inline DataOrigin inMemory(const QByteArray& content, const char* name = "data") {
  return DataOrigin::memory(name, content.toStdString());
}

inline Dataset read(const QByteArray& content, const ImportOptions& options = {}) {
  return *readData({inMemory(content), {}, options}).dataset();
}

inline QString refusalOf(const QByteArray& content, const ImportOptions& options = {}) {
  return messageOf<DataError>([&] { read(content, options); });
}

inline QString notesOf(const Dataset& data) {
  return toQt(linesOf(data.notes));
}

/// The values, such as "1 2.5 ?" or "[a] [b] ?".
inline QString valuesOf(const Column& column) {
  QStringList values;
  for (Index i = 0; i < column.values.size(); ++i) {
    const double value = column.values[i];
    values << toQt(std::isnan(value) ? "?"
                   : column.categorical()
                       ? "[" + column.categories.at(static_cast<Index>(value)) + "]"
                       : formatExact(value));
  }
  return values.join(' ');
}

/// The whole data set, such as "x: 1 2 | y: 3 4 → label: [a] [b]".
inline QString contentOf(const Dataset& data, bool withNames = true) {
  const auto describe = [&](const Column& c) {
    return (withNames ? toQt(c.name) + ": " : "") + valuesOf(c);
  };
  QStringList inputs;
  for (const Column& column : data.inputs) inputs << describe(column);
  return inputs.join(" | ") + " → " + describe(data.target);
}

}  // namespace bochner::test
