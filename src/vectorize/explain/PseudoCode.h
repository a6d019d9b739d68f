// Nests and guards for readers of the source: its names, infix operators, and subscripts in elements.
#pragma once

#include "depend/Guard.h"

#include <string>
#include <vector>

namespace gyre {

/// If the nest is `guarded`, its first test is not spelt out.
std::string pseudoCode(const Nest &nest, bool guarded);

/// Each test of a guard's condition, which may be null.
std::vector<std::string> testsInWords(Node *guard, const Nest &nest);

/// The variable that a carried value stands for; empty if there is none.
std::string carriedName(const Node &carried);

} // namespace gyre
