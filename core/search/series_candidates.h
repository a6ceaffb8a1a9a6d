#pragma once

#include "core/search/contest.h"

namespace bochner {

/// If the data is one series, enters forecasts from its time alone. Each is a sum of a trend,
/// seasons and a local term. The evidence fits it to the earliest rows, and the later ones judge
/// it.
void enterForecasts(Contest& contest);

/// If the winner is such a forecast, fits its kernel again, to all the training rows.
void refitForecast(Leaderboard& board, Contest& contest);

}  // namespace bochner
