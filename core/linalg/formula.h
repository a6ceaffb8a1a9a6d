#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace bochner {

/// A function of one number v, kept as a list of steps so that it is written once and can be
/// evaluated both by SIMD code and by exported models:
///
///     const Formula v = Formula::variable();
///     const Formula decay = pow(1 + v, -alpha);
class Formula {
 public:
  /// The steps are in postfix order: each takes its operands from a stack, and pushes its result.
  enum class Operation { Variable, Constant, Add, Subtract, Multiply, Divide, Sqrt, Exp, Log };
  static constexpr std::array<std::string_view, 9> kOperationIds{
      "v", "constant", "add", "subtract", "multiply", "divide", "sqrt", "exp", "log"};

  struct Step {
    Operation operation = Operation::Variable;
    double constant = 0;
  };

  static Formula variable() { return Formula(Step{}); }
  Formula(double constant) : Formula(Step{Operation::Constant, constant}) {}

  const std::vector<Step>& steps() const { return steps_; }

  friend Formula operator+(Formula a, const Formula& b) { return a.then(Operation::Add, b); }
  friend Formula operator-(Formula a, const Formula& b) { return a.then(Operation::Subtract, b); }
  friend Formula operator*(Formula a, const Formula& b) { return a.then(Operation::Multiply, b); }
  friend Formula operator/(Formula a, const Formula& b) { return a.then(Operation::Divide, b); }
  friend Formula sqrt(Formula a) { return a.then(Operation::Sqrt); }
  friend Formula exp(Formula a) { return a.then(Operation::Exp); }
  friend Formula log(Formula a) { return a.then(Operation::Log); }

  /// `base` must be positive.
  friend Formula pow(const Formula& base, const Formula& exponent) {
    return exp(exponent * log(base));
  }

 private:
  explicit Formula(Step step) : steps_{step} {}

  Formula& then(Operation operation) {
    steps_.push_back({operation});
    return *this;
  }
  Formula& then(Operation operation, const Formula& operand) {
    steps_.insert(steps_.end(), operand.steps_.begin(), operand.steps_.end());
    return then(operation);
  }

  std::vector<Step> steps_;
};

}  // namespace bochner
