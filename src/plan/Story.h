// A plan's actions in the user's terms.
#pragma once

#include "nest/Nest.h"
#include "transform/Plan.h"

namespace gyre {

std::string inWords(const Reshaping &reshaping, const Block &loop);
std::string inWords(const Widening &widening, const Block &loop, const Nest &nest);

} // namespace gyre
