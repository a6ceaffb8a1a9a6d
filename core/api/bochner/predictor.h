#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

namespace bochner {

/// What to train. Each choice has the name and the meaning that it has in `bochner train`.
struct TrainingOptions {
  std::string method = "fourier";
  /// Any kernel or sum, such as "rational(alpha=2) + linear". If it is empty, the kernel is the
  /// Gaussian or, for a method that cannot use that, the first that it can.
  std::string kernel{};
  std::string scaling = "standard";
  std::optional<double> lengthScale{};  ///< If it is absent, ℓ is automatic.
  std::int64_t features = 256;
  double lambda = 0.1;
  double cost = 1;
  double epsilon = 0.1;
  std::uint32_t seed = 0;
  /// Any other setting, by the name and the text of its flag: {{"input-scales", "learn"},
  /// {"exact-rows", "50000"}, {"probabilities", "true"}}.
  std::map<std::string, std::string> settings{};
};

/// How one call runs. None of it changes the result.
struct RunOptions {
  std::optional<int> threads{};  ///< From 1 to 64. If it is absent, all cores are used.
  std::stop_token stop{};        ///< A request to stop makes the call throw Predictor::Cancelled.
  /// This is told what is being done, and the share of that which is done. Calls come one at a
  /// time, but from any of the call's threads.
  std::function<void(const std::string& activity, double fraction)> progress{};
};

/// How a model's training went.
struct FitSummary {
  std::int64_t rowsGiven = 0;
  std::int64_t rowsUsed = 0;
  double lengthScale = 0;
  bool converged = true;
  std::int64_t iterations = 0;  ///< The steps of conjugate gradients, or 0 if there were none.
  std::vector<std::string> warnings{};
  double featureSeconds = 0;
  double solveSeconds = 0;
  std::vector<double> inputScales{};  ///< Empty for a model that was saved before there were any.
};

/// A trained model. It is constant and cheap to copy, and may be used from several threads at once.
/// Failures throw std::runtime_error, with a message that names the cause. A call starts no process
/// and handles no signal. When it returns, its threads have ended and OpenBLAS's thread count is as
/// it was. Training an SVM resets LIBSVM's print function, as LIBSVM cannot say what it was.
///
/// `rows` holds one row after another, each with a number for each of columns(), unscaled. NaN is a
/// missing value. For a column of categories, the number is a position in categories(column).
class [[gnu::visibility("default")]] Predictor {
 public:
  class Cancelled : public std::runtime_error {
   public:
    Cancelled() : std::runtime_error("Cancelled.") {}
  };

  static Predictor load(const std::filesystem::path& modelFile);

  /// These train a model. There is a target or a label for each row, and by default no row is
  /// held out.
  static Predictor regression(std::span<const double> rows, std::span<const double> targets,
                              const TrainingOptions& options = {}, const RunOptions& run = {});
  static Predictor classification(std::span<const double> rows, std::span<const std::string> labels,
                                  const TrainingOptions& options = {}, const RunOptions& run = {});

  /// Saves the model as ONNX if the name ends in .onnx, as Python if it ends in .py, and otherwise
  /// as a model file.
  void save(const std::filesystem::path& file) const;
  /// Whether the float32 input of save()'s ONNX would change the predictions, as it does for times
  /// and other large numbers that differ little.
  bool needsDoubleInput() const;
  /// Saves an ONNX model whose input is float64.
  void saveOnnxDouble(const std::filesystem::path& file) const;

  /// A loaded model has the summary of the run that made it.
  FitSummary summary() const;

  std::vector<std::string> columns() const;
  /// Empty for a column of numbers.
  std::vector<std::string> categories(std::size_t column) const;
  std::vector<std::string> classes() const;  ///< Empty for regression.

  /// For each row, its value or the position of its class.
  std::vector<double> predict(std::span<const double> rows, const RunOptions& run = {}) const;

  /// Each row's scores, row after row. A row has one for regression and for two classes, and
  /// otherwise one for each class.
  std::vector<double> scores(std::span<const double> rows, const RunOptions& run = {}) const;
  /// Each row's probability of each class, row after row, for a model that was trained with
  /// probabilities. Such a model's predictions go by these, and by its threshold.
  std::vector<double> probabilities(std::span<const double> rows, const RunOptions& run = {}) const;

 private:
  struct State;
  explicit Predictor(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace bochner
