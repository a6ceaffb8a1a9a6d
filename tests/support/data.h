#pragma once

#include <QByteArray>
#include <QString>
#include <string_view>

#include "core/analyses/fits.h"
#include "core/data/data_source.h"
#include "core/features/feature_map.h"
#include "core/settings/method.h"
#include "core/settings/settings.h"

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

/// Few points and few draws, with everyRidge().
Document smallDocument(const char* generator = "moons");

const KernelShape& shapeOf(std::string_view id);

Setup setupOf(const Document& document, RowUse rowUse = RowUse::Labelled);

/// The scores of one method of a run on its test rows.
Matrix testScores(const Fits& run, const Method& method);

/// Writes a file in a folder that lasts as long as the process, and returns its path.
QString writeFile(const QString& name, const QByteArray& content);

}  // namespace bochner::test
