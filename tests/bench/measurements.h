#pragma once

#include <QJsonObject>
#include <QStringList>

/// Bochner's side of the benchmarks that `bochner train` cannot report. bench.py runs them.
namespace bochner::bench {

/// OpenBLAS's kernels and best rate, and the Gram update's rate.
QJsonObject blasRates(const QStringList& none);

/// Exact ridge's time, and its scores on the test file.
QJsonObject exactRidge(const QStringList& trainTestLengthLambda);

/// The rate of the fused pass over 4,096 Fourier columns.
QJsonObject fusedPass(const QStringList& dataFile);

/// The time to climb the evidence from one start, and its height there.
QJsonObject evidenceFit(const QStringList& dataKernelLambda);

/// The times from a move of a bump to the Design page, and from one of ℓ to the Fit tab's maps.
QJsonObject dragBump(const QStringList& dataKernel);

/// The time to read a data file.
QJsonObject load(const QStringList& dataFile);

/// The time to find every column's importance to 256 Fourier draws, and the importances.
QJsonObject importance(const QStringList& dataFile);

/// From opening the Explain tab to its first bars.
QJsonObject firstBars(const QStringList& dataFile);

/// From moving a control in the real window to repainted maps.
QJsonObject redraw(const QStringList& dataFile);

/// From opening the Compare tab to its first cells and to its last, and the longest stall
/// meanwhile.
QJsonObject heatMap(const QStringList& none);

/// From the click on Compare, beside ℓ, to five fits of each method.
QJsonObject sideBySide(const QStringList& none);

/// Measures nothing, but writes the manual's pictures of the window.
QJsonObject pictures(const QStringList& folder);

/// The frames a second of Animate D on the opening data: over the whole play, and over its last
/// ten.
/// With "frozen" or "learning", it is gradient descent that plays.
QJsonObject animation(const QStringList& descent);

/// Kernel PCA's time from prepared rows to five components at D = 512, and its ℓ.
QJsonObject components(const QStringList& dataFile);

/// From opening a very wide file to its being read and to its first map; then as for the next.
QJsonObject wideWindow(const QStringList& dataFile);

/// The GUI thread's longest stall, and the time to cancel and to quit, during heavy jobs.
QJsonObject responsiveness(const QStringList& largeDataFile);

}  // namespace bochner::bench
