#include <cmath>
#include <deque>

#include "core/base/errors.h"
#include "core/base/execution.h"
#include "core/base/parse_number.h"
#include "core/base/text.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"

namespace bochner {
namespace {

using Kind = NumberField::Kind;
using Spacing = NumberField::Spacing;

constexpr Interval kSeeds{0, 4294967295.0};

std::string refusal(const NumberField& field, const std::string& value) {
  return std::string(field.key) + " is " + value + ", but must be " +
         (field.mayBeAuto ? "auto or " : "") +
         (field.kind == Kind::Whole ? "a whole number" : "a number") + " from " +
         formatExact(field.allowed.low) + " to " + formatExact(field.allowed.high) + ".";
}

/// `Path` is the members that lead from Settings to the value.
template <auto... Path>
std::optional<double> readMember(const NumberField& /*self*/, const Settings& settings) {
  const std::optional value = (settings.*....*Path);
  return value ? std::optional(static_cast<double>(*value)) : std::nullopt;
}

template <class T>
void assign(T& member, std::optional<double> value) {
  member = static_cast<T>(value.value());
}

template <class T>
void assign(std::optional<T>& member, std::optional<double> value) {
  member = value ? std::optional(static_cast<T>(*value)) : std::nullopt;
}

template <auto... Path>
void writeMember(const NumberField& /*self*/, Settings& settings, std::optional<double> value) {
  assign((settings.*....*Path), value);
}

template <auto... Path>
constexpr NumberField field(Field names, Kind kind, Interval allowed, Interval usual = {},
                            Spacing spacing = Spacing::Linear) {
  using Member = decltype((std::declval<Settings&>().*....*Path));
  constexpr bool kOptional = requires(Member member) {
    member.has_value();
  };
  return {
      names, kind, allowed, usual, spacing, kOptional, readMember<Path...>, writeMember<Path...>};
}

NumberField parameterField(const KernelParameter& parameter) {
  return {{parameter.key, parameter.label, parameter.help},
          parameter.whole ? Kind::Whole : Kind::Real,
          parameter.allowed,
          parameter.usual,
          Spacing::Logarithmic,
          false,
          [](const NumberField& self, const Settings& settings) {
            return settings.kernel.parameter(self.key);
          },
          [](const NumberField& self, Settings& settings, std::optional<double> value) {
            settings.kernel.setParameter(self.key, value);
          }};
}

constexpr KernelParameter kAmplitudeParameter{
    .key = KernelTerm::kAmplitudeKey,
    .label = "Amplitude a",
    .help = "How large this term's part of the fit may be. The term is multiplied by a².",
    .allowed = {1e-12, 1e12},
    .usual = {0.001, 10}};

}  // namespace

std::string_view Field::symbol() const {
  const std::string_view last = split(label, ' ').back();
  return last.size() == 1 || static_cast<unsigned char>(last[0]) > 127 ? last : key;
}

std::optional<std::string> NumberField::objection(double value) const {
  if (allowed.contains(value) && (kind == Kind::Real || value == std::floor(value))) return {};
  return refusal(*this, formatExact(value));
}

std::optional<double> NumberField::parse(std::string_view text) const {
  if (mayBeAuto && text == "auto") return std::nullopt;
  const std::optional<double> value = parseNumber(text);
  if (!value) throw SettingsError(refusal(*this, inQuotes(text)));
  if (const auto message = objection(*value)) throw SettingsError(*message);
  return value;
}

namespace fields {

constinit const NumberField kPoints = field<&Settings::generated, &GeneratorSettings::points>(
    {"points", "Points",
     "How many points to generate. Exact ridge slows with their cube; random features, in "
     "proportion."},
    Kind::Whole, {2, 1e7}, {20, 1e5}, Spacing::Logarithmic);

constinit const NumberField kNoise = field<&Settings::generated, &GeneratorSettings::noise>(
    {"noise", "Noise",
     "Standard deviation of the noise in generated data. More of it raises the error that no "
     "model can avoid."},
    Kind::Real, {0, 1e6}, {0, 0.8});

constinit const NumberField kTestFraction = field<&Settings::data, &DataSettings::testFraction>(
    {"test-fraction", "Test fraction",
     "Share of the rows held out to measure test error. With 0, every row trains."},
    Kind::Real, {0, 0.99});

constinit const NumberField kSplitSeed = field<&Settings::data, &DataSettings::splitSeed>(
    {"split-seed", "Split seed", "Another seed holds out other rows for testing."}, Kind::Whole,
    kSeeds);

constinit const NumberField kLengthScale = field<&Settings::lengthScale>(
    {"length-scale", "Length scale ℓ",
     "How far apart two scaled points can be and still count as alike. Small fits detail and "
     "noise; large is smooth. With auto, the median kernel value is 1/e."},
    Kind::Real, {1e-30, 1e30}, {0.01, 100}, Spacing::Logarithmic);

constinit const NumberField kDraws = field<&Settings::draws>(
    {"features", "Features D",
     "Number of random draws. The kernel error falls as 1/√D, and training takes longer."},
    Kind::Whole, {1, 1e12}, {1, 4096}, Spacing::Logarithmic);

constinit const NumberField kSeed = field<&Settings::seed>(
    {"seed", "Feature seed", "Another seed draws other random features, and changes nothing else."},
    Kind::Whole, kSeeds);

constinit const NumberField kLambda = field<&Settings::lambda>(
    {"lambda", "Ridge λ",
     "Penalty on the weights (scikit-learn's alpha). Small follows the training rows closely; "
     "large flattens the fit."},
    Kind::Real, {0, 1e30}, {1e-6, 1e3}, Spacing::Logarithmic);

constinit const NumberField kSteps = field<&Settings::fitting, &Fitting::steps>(
    {"steps", "Steps t",
     "Stop after this many steps of gradient descent from zero, in place of solving. Few steps "
     "give a smooth fit, as a large λ does."},
    Kind::Whole, {0, 1e9}, {1, 1e4}, Spacing::Logarithmic);

constinit const NumberField kStepSize = field<&Settings::fitting, &Fitting::stepSize>(
    {"step-size", "Step size",
     "The length of each step of gradient descent, in units of one over the largest curvature. "
     "Above 2, the descent diverges."},
    Kind::Real, {1e-9, 1e3}, {0.01, 3}, Spacing::Logarithmic);

constinit const NumberField kCost =
    field<&Settings::cost>({"cost", "Cost C",
                            "What the SVM and CVM pay for a row on the wrong side of the margin. "
                            "Large follows the training rows closely, and takes longer."},
                           Kind::Real, {1e-30, 1e30}, {1e-2, 1e4}, Spacing::Logarithmic);

constinit const NumberField kEpsilon = field<&Settings::epsilon>(
    {"epsilon", "Tube ε",
     "In regression, the SVM and CVM ignore errors under this many standard deviations of the "
     "target. Wider means fewer support vectors."},
    Kind::Real, {0, 1e6}, {0, 1});

constinit const NumberField kThreshold = field<&Settings::judging, &Judging::threshold>(
    {"threshold", "Threshold",
     "Of two classes, predict the second from this probability up. Lower finds more of it, with "
     "more false alarms. It turns probabilities on."},
    Kind::Real, {0, 1}, {0.01, 0.99});

constinit const NumberField kExactRows = field<&Settings::exactRows>(
    {"exact-rows", "Exact's row limit",
     "With more training rows than this, exact ridge trains on a sample of this size; so does the "
     "SVM, unless its kernel is the Gaussian. With auto, ridge takes every row if it can solve "
     "them in about forty seconds, and otherwise at least 10,000."},
    Kind::Whole, {2, 1e9});

constinit const NumberField kThreads = field<&Settings::threads>(
    {"threads", "Threads", "Threads to train on; auto is all cores. Only the times change."},
    Kind::Whole, {1, kMostThreads});

constinit const NumberField kComponents =
    field<&Settings::unlabelled, &UnlabelledSettings::components>(
        {"components", "Components",
         "How many directions of most variance kernel PCA finds. The window draws the last over "
         "the inputs."},
        Kind::Whole, {1, 256}, {1, 16}, Spacing::Logarithmic);

constinit const NumberField kClusters = field<&Settings::unlabelled, &UnlabelledSettings::clusters>(
    {"clusters", "Clusters", "How many groups kernel k-means makes."}, Kind::Whole, {1, 256},
    {2, 16}, Spacing::Logarithmic);

constinit const NumberField kLabelledFraction =
    field<&Settings::unlabelled, &UnlabelledSettings::labelledFraction>(
        {"labelled-fraction", "Labels kept",
         "Share of each class's training labels that a semi-supervised fit sees; at least one."},
        Kind::Real, {0, 1}, {0.001, 1}, Spacing::Logarithmic);

constinit const NumberField kSmoothness =
    field<&Settings::unlabelled, &UnlabelledSettings::smoothness>(
        {"smoothness", "Graph γ",
         "Penalty on a semi-supervised fit for differing between neighbouring rows. With 0, only "
         "the labels count."},
        Kind::Real, {0, 1e12}, {1e-4, 100}, Spacing::Logarithmic);

std::span<const NumberField> kernelParameters() {
  static const std::vector<NumberField> all = [] {
    std::vector<NumberField> found;
    for (const KernelShape* shape : kernelShapes()) {
      for (const KernelParameter& parameter : shape->parameters) {
        const auto same = [&](const NumberField& other) { return other.key == parameter.key; };
        if (std::none_of(found.begin(), found.end(), same))
          found.push_back(parameterField(parameter));
      }
    }
    found.push_back(parameterField(kAmplitudeParameter));
    return found;
  }();
  return all;
}

const NumberField& ofTerm(std::size_t position, std::string_view key) {
  return *findNumber(std::to_string(position + 1) + "." + std::string(key));
}

std::span<const NumberField> termParameters() {
  static std::deque<std::string> keys;
  static const std::vector<NumberField> all = [] {
    std::vector<NumberField> shared(kernelParameters().begin(), kernelParameters().end());
    shared.push_back(
        parameterField({kLengthScale.key, kLengthScale.label, "This term's own length scale.", 1,
                        kLengthScale.allowed, kLengthScale.usual}));
    std::vector<NumberField> numbered;
    for (std::size_t term = 1; term <= kMostTerms; ++term) {
      for (NumberField parameter : shared) {
        parameter.key = keys.emplace_back(std::to_string(term) + "." + std::string(parameter.key));
        numbered.push_back(parameter);
      }
    }
    return numbered;
  }();
  return all;
}

bool isKernelParameter(const Field& field) {
  const auto same = [&](const Field& parameter) { return &parameter == &field; };
  return std::any_of(kernelParameters().begin(), kernelParameters().end(), same) ||
         std::any_of(termParameters().begin(), termParameters().end(), same);
}

std::vector<const NumberField*> variableNumbers() {
  std::vector<const NumberField*> all(kNumbers.begin(), kNumbers.end());
  for (const NumberField& parameter : kernelParameters()) all.push_back(&parameter);
  return all;
}

std::vector<const NumberField*> numbersOfMode(LearningMode mode) {
  if (mode == LearningMode::Supervised) return {};
  if (mode == LearningMode::SemiSupervised) return {&kLabelledFraction, &kSmoothness};
  return {mode == LearningMode::Clusters ? &kClusters : &kComponents};
}

std::vector<const NumberField*> allNumbers() {
  std::vector<const NumberField*> all(kNumbers.begin(), kNumbers.end());
  all.insert(all.end(), kUnlabelled.begin(), kUnlabelled.end());
  return all;
}

const NumberField* findNumber(std::string_view key) {
  for (const NumberField* field : variableNumbers()) {
    if (field->key == key) return field;
  }
  for (const NumberField& field : termParameters()) {
    if (field.key == key) return &field;
  }
  return nullptr;
}

}  // namespace fields
}  // namespace bochner
