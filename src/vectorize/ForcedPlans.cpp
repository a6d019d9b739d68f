#include "vectorize/ForcedPlans.h"

#include "support/Options.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gyre {
namespace {

/// `[inner: | LINE: | FILE:LINE: | FILE:LINE:COLUMN:]PLAN`
struct Request {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
  bool innermostOnly = false;
  std::optional<Plan> plan;

  [[nodiscard]] bool appliesTo(const Loop &loop) const {
    if (line == 0)
      return !innermostOnly || loop.isInnermost();
    const DebugLoc position = loop.getStartLoc();
    return position && position.getLine() == line && (column == 0 || position.getCol() == column) &&
           (file.empty() || namesFile(*position));
  }

  /// The name may be any ending of the path. clang cuts paths at whatever they share with its directory.
  [[nodiscard]] bool namesFile(const DILocation &position) const {
    SmallString<128> path = position.getFilename();
    sys::path::make_absolute(position.getDirectory(), path);
    return file == position.getFilename() || file == path || path.ends_with("/" + file);
  }
};

class RequestParser : public cl::basic_parser<Request> {
public:
  using basic_parser::basic_parser;

  static bool parse(cl::Option &option, StringRef /*name*/, StringRef text, Request &request) {
    const size_t colon = text.rfind(':');
    const StringRef plan = text.drop_front(colon + 1);
    if (colon != StringRef::npos) {
      const StringRef where = text.take_front(colon);
      const size_t second = where.rfind(':');
      request.innermostOnly = where == "inner";
      request.file = second == StringRef::npos ? "" : where.take_front(second);
      if (!request.innermostOnly &&
          (where.drop_front(second + 1).getAsInteger(10, request.line) || request.line == 0))
        return option.error("'" + where + "' is not 'inner', a line, or FILE:LINE");
      const auto [file, line] = StringRef(request.file).rsplit(':');
      if (unsigned number = 0; !line.getAsInteger(10, number) && number > 0) {
        request.column = std::exchange(request.line, number);
        request.file = file.str();
      }
    }
    if (plan == "none")
      return false;
    OrRefusal<Plan> parsed = Plan::parse(plan);
    if (!parsed)
      return option.error(parsed.refusal().cause);
    request.plan = *parsed;
    return false;
  }

  [[nodiscard]] StringRef getValueName() const override { return "[[FILE:]LINE:]PLAN"; }
};

cl::list<Request, bool, RequestParser>
    requests("gyre-plan", cl::cat(optionCategory()),
             cl::desc("Force a plan on the loop at a line, or on every loop"));
cl::opt<uint64_t> seedOption("gyre-random-plans", cl::cat(optionCategory()), cl::value_desc("SEED"),
                             cl::desc("Give each nest a random legal plan"));

} // namespace

std::optional<ForcedPlan> forcedPlanFor(const Loop &loop) {
  std::optional<ForcedPlan> found;
  for (const Request &request : requests)
    if (request.appliesTo(loop) && (request.line > 0 || !found || !found->located))
      found = {request.plan, request.line > 0};
  return found;
}

std::optional<uint64_t> randomPlanSeed() {
  return seedOption.getNumOccurrences() > 0 ? std::optional<uint64_t>(seedOption) : std::nullopt;
}

} // namespace gyre
