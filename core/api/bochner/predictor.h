#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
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

/// How one call runs. None of it changes the result.
struct RunOptions {
  std::optional<int> threads{};  ///< From 1 to 64. Absent: all cores.
  std::stop_token stop{};        ///< A request to stop makes the call throw Predictor::Cancelled.
  /// Is told what is being done, and the share of that which is done. Calls come one at a time, but
  /// from any of the call's threads.
  std::function<void(const std::string& activity, double fraction)> progress{};
};

/// The same choices as TrainingOptions, by type, and some more.
struct FitOptions {
  enum class Method {
    Fourier,
    Binning,
    FourierPhase,
    Orthogonal,
    Quasi,
    Nystroem,
    Exact,
    Svm,
    Cvm
  };
  enum class Kernel { Gaussian, Laplacian, Cauchy, Hat, Matern12, Matern32, Matern52, Rational };
  enum class Scaling { Standard, MinMax, Log, None, Rank };
  enum class Solver { Auto, Direct, Iterative };

  Method method = Method::Fourier;
  std::optional<Kernel> kernel{};  ///< Absent: the Gaussian or, for binning, the Laplacian.
  double alpha = 1;                ///< Of the rational kernel.
  Scaling scaling = Scaling::Standard;
  std::optional<double> lengthScale{};  ///< Absent: auto.
  std::int64_t features = 256;
  double lambda = 0.1;
  double cost = 1;
  double epsilon = 0.1;
  std::uint32_t seed = 0;
  Solver solver = Solver::Auto;
  /// With more rows than this, a method that holds the kernel matrix trains on a sample. Absent: it
  /// trains on every row, or throws if memory is too short.
  std::optional<std::int64_t> exactRows{};
  /// A factor for each column, by which it is multiplied after scaling. With none, all are 1.
  std::vector<double> inputScales{};
  bool learnInputScales = false;  ///< They are then learned, and none may be given.
};

/// How a model's training went.
struct FitSummary {
  std::int64_t rowsGiven = 0;
  std::int64_t rowsUsed = 0;
  double lengthScale = 0;
  bool converged = true;
  std::int64_t iterations = 0;  ///< Of conjugate gradients; 0 if there were none.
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

  /// There is a target or label for each row, and no row is held out.
  static Predictor fitRegression(std::span<const double> rows, std::span<const double> targets,
                                 const FitOptions& options = {}, const RunOptions& run = {});
  static Predictor fitClassification(std::span<const double> rows,
                                     std::span<const std::string> labels,
                                     const FitOptions& options = {}, const RunOptions& run = {});

  /// The same with choices by name, and with `exactRows` at 10,000.
  static Predictor regression(std::span<const double> rows, std::span<const double> targets,
                              const TrainingOptions& options = {});
  static Predictor classification(std::span<const double> rows, std::span<const std::string> labels,
                                  const TrainingOptions& options = {});

  /// By the ending: ONNX, Python or, for any other, a model file.
  void save(const std::filesystem::path& file) const;
  /// Whether the float32 input of save()'s ONNX would change the predictions, as it does for times
  /// and other large numbers that differ little.
  bool needsDoubleInput() const;
  /// An ONNX model whose input is float64.
  void saveOnnxDouble(const std::filesystem::path& file) const;

  /// A loaded model has the summary of the run that made it.
  FitSummary summary() const;

  std::vector<std::string> columns() const;
  /// Empty for a column of numbers.
  std::vector<std::string> categories(std::size_t column) const;
  std::vector<std::string> classes() const;  ///< Empty for regression.

  /// For each row, its value or the position of its class.
  std::vector<double> predict(std::span<const double> rows) const;
  std::vector<double> predictWith(std::span<const double> rows, const RunOptions& run) const;

  /// Row after row: one for regression and for two classes, else one per class.
  std::vector<double> scores(std::span<const double> rows) const;
  std::vector<double> scoresWith(std::span<const double> rows, const RunOptions& run) const;
  /// Row after row, one per class, for a loaded model that was saved with probabilities. Its
  /// predictions go by these, and by its threshold.
  std::vector<double> probabilities(std::span<const double> rows, const RunOptions& run = {}) const;

 private:
  struct State;
  explicit Predictor(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

}  // namespace bochner
