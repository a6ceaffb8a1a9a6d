#include "core/base/dates.h"

#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>

namespace bochner {

std::string momentText(double unixSeconds) {
  using namespace std::chrono;
  const sys_seconds moment{seconds(std::llround(unixSeconds))};
  const year_month_day date(floor<days>(moment));
  const auto second = static_cast<int>((moment - floor<days>(moment)).count());
  std::array<char, 48> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02u %02d:%02d:%02d",
                static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                static_cast<unsigned>(date.day()), second / 3600, second / 60 % 60, second % 60);
  return text.data();
}

}  // namespace bochner
