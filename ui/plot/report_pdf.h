#pragma once

#include "core/io/reports/model_report.h"

namespace bochner {

/// The bytes of a PDF of A4 pages, whose text and plots are vectors. It needs the GUI thread.
std::string reportPdf(const ModelReport& report);

}  // namespace bochner
