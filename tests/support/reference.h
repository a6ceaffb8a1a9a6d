#pragma once

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/linalg/matrix.h"

namespace bochner::test {

/// A fixture that make_reference.py wrote; empty if it cannot be read.
inline QJsonObject readReference(const QString& name) {
  QFile file(FIXTURES + name);
  return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object()
                                        : QJsonObject();
}

inline Matrix matrixOf(const QJsonValue& rows) {
  return Matrix::NullaryExpr(rows.toArray().size(), rows[0].toArray().size(),
                             [&](Index i, Index j) { return rows[i][j].toDouble(); });
}

}  // namespace bochner::test
