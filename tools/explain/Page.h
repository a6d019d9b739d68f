#pragma once

#include "explain/Report.h"

namespace gyre {

/// One web page that needs no other file.
void writePage(const Report &report, llvm::raw_ostream &out);

} // namespace gyre
