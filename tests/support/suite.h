#pragma once

#include <QTest>
#include <cmath>
#include <filesystem>
#include <functional>
#include <memory>

#include "core/base/geometry.h"
#include "core/io/files/qt_text.h"

namespace bochner {

/// For Qt Test's messages.
inline char* toString(const Interval& interval) {
  return qstrdup(qPrintable(QString::asprintf("[%.17g, %.17g]", interval.low, interval.high)));
}

}  // namespace bochner

namespace bochner::test {

/// Makes a test class runnable as `EXECUTABLE FILE_STEM [Qt Test arguments]`.
bool addSuite(const std::filesystem::path& file, std::function<std::unique_ptr<QObject>()> make);

/// The message of the `Thrown` that `action` throws; empty if it throws nothing.
template <class Thrown, class Action>
QString messageOf(const Action& action) {
  try {
    action();
  } catch (const Thrown& error) {
    return toQt(error.what());
  }
  return {};
}

}  // namespace bochner::test

#define BOCHNER_SUITE(Class)                  \
  [[maybe_unused]] const bool kAdded##Class = \
      ::bochner::test::addSuite(__FILE__, [] { return std::make_unique<Class>(); });

/// These fail on NaN too.
#define VERIFY_BELOW(value, limit) \
  QCOMPARE_LT(static_cast<double>(value), static_cast<double>(limit))
#define VERIFY_NEAR(value, expected, tolerance) \
  VERIFY_BELOW(std::abs((value) - (expected)), tolerance)

#define VERIFY_CONTAINS(text, part)                                       \
  do {                                                                    \
    const QString& whole_ = (text);                                       \
    QVERIFY2(whole_.contains(part), qPrintable("in \"" + whole_ + "\"")); \
  } while (false)
