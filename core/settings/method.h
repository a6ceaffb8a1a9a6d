#pragma once

#include <span>
#include <string_view>

namespace bochner {

struct Family;
struct KernelMachine;

/// A way to train: ridge on a family of random features, or a kernel machine.
struct Method {
  std::string_view id;
  std::string_view name;
  std::string_view help;
  const Family* family = nullptr;          ///< Either this is set…
  const KernelMachine* machine = nullptr;  ///< …or this.
  bool margin = false;                     ///< It has support vectors, and C and ε in place of λ.
  int position = 0;                        ///< In allMethods(). It fixes the method's colour.
};

/// One for each family, then exact ridge and its two rivals.
std::span<const Method> allMethods();

const Method& methodOf(const Family& family);
const Method& methodOf(const KernelMachine& machine);
const Method& exactMethod();

}  // namespace bochner
