#pragma once

#include <QByteArray>
#include <QString>

#include "core/training/engine.h"

namespace bochner::test {

/// Seeded, and uniform on (−1, 1).
Matrix randomMatrix(Index rows, Index columns, std::uint32_t seed);

double largestDifference(const Matrix& a, const Matrix& b);

/// The whole of a symmetric matrix, from its lower triangle.
Matrix mirrored(const Matrix& lower);

/// Z itself.
Matrix featuresOf(const FeatureMap& map, const Matrix& rows);

DataSource sourceOf(const Matrix& inputs, const Vector& targets);

/// A smooth function of the inputs, as a regression target.
Vector smoothTarget(const Matrix& inputs);

/// The Laplacian kernel, with exact ridge and every feature map that can use it.
Settings everyRidge();

/// The scores of one method of a run on its test rows.
Matrix testScores(const RunResult& run, const Method& method);

/// Writes a file in a folder that lasts as long as the process, and returns its path.
QString writeFile(const QString& name, const QByteArray& content);

}  // namespace bochner::test
