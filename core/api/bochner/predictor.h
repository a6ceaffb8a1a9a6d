#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace bochner {

/// As the flags of `bochner train`, whose ids the names are.
struct TrainingOptions {
  std::string method = "fourier";
  std::string kernel = "gaussian";
  std::string scaling = "standard";
  std::optional<double> lengthScale{};  ///< Absent: auto.
  std::int64_t features = 256;
  double lambda = 0.1;
  double cost = 1;
  double epsilon = 0.1;
  std::uint32_t seed = 0;
};

/// A trained model. It is constant and cheap to copy, and may be used from several threads at once.
/// Failures throw std::runtime_error, with a message that names the cause.
///
/// `rows` holds one row after another, each with a number for each of columns(), unscaled. NaN is a
/// missing value. For a column of categories, the number is a position in categories(column).
class [[gnu::visibility("default")]] Predictor {
 public:
  static Predictor load(const std::filesystem::path& modelFile);

  /// Both train on every row. There is a target or label for each.
  static Predictor regression(std::span<const double> rows, std::span<const double> targets,
                              const TrainingOptions& options = {});
  static Predictor classification(std::span<const double> rows, std::span<const std::string> labels,
                                  const TrainingOptions& options = {});

  /// By the ending: ONNX, Python or, for any other, a model file.
  void save(const std::filesystem::path& file) const;

  std::vector<std::string> columns() const;
  std::vector<std::string> categories(std::size_t column)
      const;                                 ///< Empty for a column of numbers.
  std::vector<std::string> classes() const;  ///< Empty for regression.

  /// For each row, its value or the position of its class.
  std::vector<double> predict(std::span<const double> rows) const;

  /// Row after row: one for regression and for two classes, else one per class.
  std::vector<double> scores(std::span<const double> rows) const;

 private:
  struct State;
  explicit Predictor(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace bochner
