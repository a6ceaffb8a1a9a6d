#include "core/settings/kernel_text.h"

#include <set>

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/kernels/kernel_table.h"
#include "core/settings/fields.h"

namespace bochner {
namespace {

/// Reads a sum of terms. Every view that it makes lies in the text, which gives a fault its place.
class KernelParser {
 public:
  explicit KernelParser(std::string_view text) : text_(text) {}

  /// Adds the key of each value that the text gives to `given`, as "2.period".
  Kernel parse(std::set<std::string>& given) const {
    std::vector<KernelTerm> terms;
    std::size_t begin = 0;
    bool bracketed = false;
    for (std::size_t end = 0; end <= text_.size(); ++end) {
      if (end < text_.size() && (bracketed || text_[end] != '+')) {
        bracketed = text_[end] == '(' || (bracketed && text_[end] != ')');
        continue;
      }
      const std::string_view part = trimmed(text_.substr(begin, end - begin));
      if (terms.size() == kMostTerms)
        refuse(part, "a sum has at most " + counted(kMostTerms, "term"));
      terms.push_back(termOf(part, std::to_string(terms.size() + 1) + ".", given));
      begin = end + 1;
    }
    return Kernel(terms);
  }

 private:
  [[noreturn]] void refuse(std::string_view part, const std::string& fault) const {
    const std::string place = part.size() == text_.size()
                                  ? ""
                                  : " The fault is at character " +
                                        formatCount(part.data() - text_.data() + 1) +
                                        (part.empty() ? "" : ": " + inQuotes(part)) + ".";
    throw SettingsError("kernel is " + inQuotes(text_) + ", but " + fault + "." + place);
  }

  KernelTerm termOf(std::string_view part, const std::string& prefix,
                    std::set<std::string>& given) const {
    const std::size_t bracket = std::min(part.find('('), part.size());
    const std::string_view id = trimmed(part.substr(0, bracket));
    const KernelShape* shape = findKernelShape(id);
    if (shape == nullptr)
      refuse(id, "must be one of " + join(kernelIds(), ", ") + ", or several joined by +");
    KernelTerm term = Kernel(*shape).terms()[0];
    std::string_view list = part.substr(bracket);
    if (list.empty()) return term;
    const std::string form = "parameters are given as " + std::string(id) + "(NAME=VALUE)";
    if (list.find(')') != list.size() - 1) refuse(list, form);
    list = trimmed(list.substr(1, list.size() - 2));
    if (list.empty()) return term;

    for (const std::string_view assignment : split(list, ',')) {
      const std::vector<std::string_view> sides = split(assignment, '=');
      if (sides.size() != 2) refuse(trimmed(assignment), form);
      const std::string_view key = trimmed(sides[0]);
      if (!given.insert(prefix + std::string(key)).second)
        refuse(key, std::string(key) + " is given twice");
      assign(term, key, trimmed(sides[1]));
    }
    return term;
  }

  void assign(KernelTerm& term, std::string_view key, std::string_view value) const {
    const std::vector<std::string_view> keys = term.keys();
    if (term.find(key) == nullptr)
      refuse(key, std::string(term.shape->id) + " has no parameter " + inQuotes(key) +
                      "; it takes " +
                      join(std::vector<std::string>(keys.begin(), keys.end()), ", "));
    try {
      term.set(key, fields::findNumber(key)->parse(value));
    } catch (const SettingsError& error) {
      const std::string fault = error.what();
      refuse(value, fault.substr(0, fault.size() - 1));
    }
  }

  std::string_view text_;
};

}  // namespace

std::string kernelText(const Kernel& kernel) {
  std::vector<std::string> parts;
  for (const KernelTerm& term : kernel.terms()) {
    std::vector<std::string> values;
    for (const std::string_view key : term.keys()) {
      const std::optional<double> value = term.get(key);
      if (value && (key != KernelTerm::kAmplitudeKey || *value != 1))
        values.push_back(std::string(key) + "=" + formatExact(*value));
    }
    const std::string id(term.shape->id);
    parts.push_back(values.empty() ? id : id + "(" + join(values, ", ") + ")");
  }
  return join(parts, " + ");
}

Kernel parseKernel(std::string_view text) {
  std::set<std::string> given;
  return KernelParser(text).parse(given);
}

std::set<std::string> keysGivenIn(std::string_view text) {
  std::set<std::string> given;
  KernelParser(text).parse(given);
  return given;
}

std::vector<std::string> kernelIds() {
  std::vector<std::string> ids;
  for (const KernelShape* shape : kernelShapes()) ids.emplace_back(shape->id);
  return ids;
}

}  // namespace bochner
