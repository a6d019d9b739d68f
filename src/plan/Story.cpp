#include "plan/Story.h"

#include "support/Check.h"
#include "transform/reshape/Reshape.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gyre {
namespace {

std::string nameOf(const Block &loop) {
  const DebugLoc position = loop.origin->getStartLoc();
  return position && position.getLine() > 0 ? "the loop on line " + utostr(position.getLine()) : "a loop";
}

std::string stepInWords(WideStep step) {
  return formatv("{0} {1}lanes{2}{3}", step.lanes, step.masked ? "masked " : "",
                 step.parts > 1 ? " x " + utostr(step.parts) : "", step.packs ? " with a packed panel" : "");
}

} // namespace

std::string inWords(const Reshaping &reshaping, const Block &loop) {
  switch (reshaping.kind) {
  case Reshaping::Kind::Interchange:
    return "swapped " + nameOf(loop) + " with " + nameOf(*perfectlyNested(loop));
  case Reshaping::Kind::Jam:
    return "jammed " + nameOf(loop) + " by " + utostr(reshaping.copies) +
           (reshaping.lag > 0 ? ", skewed by " + utostr(reshaping.lag) : "");
  case Reshaping::Kind::Hold:
    return "kept cells in registers across " + nameOf(loop);
  case Reshaping::Kind::Release:
    return "left in memory the value that " + nameOf(loop) + " carries";
  case Reshaping::Kind::Forward:
    return "carried stored values to the next iteration of " + nameOf(loop);
  case Reshaping::Kind::Distribute:
    return "distributed " + nameOf(loop);
  case Reshaping::Kind::Laps:
    return "split " + nameOf(loop) + " where its index wraps";
  case Reshaping::Kind::Reroll:
    return "rolled up " + nameOf(loop);
  case Reshaping::Kind::Tile:
    return "tiled " + nameOf(loop) + " by " + utostr(reshaping.copies);
  case Reshaping::Kind::Strip:
    return "cut " + nameOf(loop) + " into strips of " + utostr(reshaping.copies);
  case Reshaping::Kind::Corner:
    return "cut the corner off " + nameOf(*growingLoopIn(loop));
  case Reshaping::Kind::Expand:
    return "distributed " + nameOf(loop) + " through scratch space";
  case Reshaping::Kind::Wave:
    return "ran " + utostr(reshaping.copies) + " steps of " + nameOf(loop) + " in one wave";
  case Reshaping::Kind::Collapse:
    return "joined the rows of " + nameOf(loop) + " into one";
  case Reshaping::Kind::Rows:
    return "tested each row for overlap";
  case Reshaping::Kind::Edges:
    return "split the edges off " + nameOf(loop);
  case Reshaping::Kind::Crossing:
    return "split " + nameOf(loop) + " where its accesses cross";
  case Reshaping::Kind::Search:
    return "vectorized the search for the exit (" + stepInWords(reshaping.step) + ")";
  }
  broken("a reshaping has a kind");
}

std::string inWords(const Widening &widening, const Block &loop, const Nest &nest) {
  const std::string own = loop.isInnermost() ? "loop" : "outer loop";
  return "vectorized " + (&loop == nest.root ? own : nameOf(loop)) + " (" +
         join(map_to_vector(widening.steps, stepInWords), ", then ") + ")";
}

} // namespace gyre
