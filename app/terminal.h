#pragma once

#include <string>
#include <vector>

#include "core/base/execution.h"
#include "core/base/message.h"

namespace bochner {

/// Shows progress on one line of standard error, if that is a terminal. Whatever is printed next
/// clears the line.
Execution terminalExecution();

void printWarning(const Message& message);

/// Prints rows in columns, the first aligned left and the others right.
void printTable(const std::vector<std::vector<std::string>>& rows);

}  // namespace bochner
