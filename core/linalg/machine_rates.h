#pragma once

namespace bochner {

/// What one core does in a second, of each kind of Work.
struct MachineRates {
  double flops = 0;
  double scatters = 0;
};

/// This machine's rates. They are measured at the first call, in a few hundredths of a second.
const MachineRates& machineRates();

}  // namespace bochner
