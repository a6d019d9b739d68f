#include "explain/Findings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gyre {
namespace {

class Reader {
public:
  Reader(const Compilation &compilation, StringRef headers) : compilation(compilation) {
    userHeaders.insert_range(split(headers, '\n'));
  }

  Error read(const remarks::Remark &remark);

  Findings findings;

private:
  /// A `#line` directive or a precompiled header may name the user's files without listing them.
  [[nodiscard]] bool inLibrary(const Place &place) const {
    return sys::path::is_absolute(place.file) && !userHeaders.contains(place.file) &&
           !StringRef(place.file).starts_with(sys::path::parent_path(compilation.file).str() + "/");
  }
  Place shown(Place place);
  void addCopy(const Place &start, LoopCopyRecord record);

  const Compilation &compilation;
  StringSet<> userHeaders;
  StringMap<std::string> paths;
};

Place Reader::shown(Place place) {
  std::string &path = paths[place.file];
  if (path.empty())
    path = shownPath(place.file.empty() ? compilation.file : place.file, compilation.directory);
  place.file = path;
  return place;
}

// The loops of containers' own upkeep would bury the user's, unless they have something to show.
void Reader::addCopy(const Place &start, LoopCopyRecord record) {
  Findings::LoopCopy copy{shown(start), sys::path::filename(start.file).str(), std::nullopt, {}};
  Verdict &verdict = record.verdict;
  if (inLibrary(start)) {
    const auto call = find_if(record.calls, [&](const InlinedCall &each) { return !inLibrary(each.place); });
    if (call == record.calls.end() || (call->method && verdict.outcome != outcomes::vectorized))
      return;
    copy.library = {std::exchange(copy.place, shown(call->place)), call->callee};
  }
  for (Note &note : verdict.notes)
    note.place = shown(note.place);
  if (verdict.partOf)
    verdict.partOf = shown(*verdict.partOf);
  copy.record = std::move(record);
  findings.copies.push_back(std::move(copy));
}

Error Reader::read(const remarks::Remark &remark) {
  Place place;
  if (remark.Loc)
    place = {remark.Loc->SourceFilePath.str(), remark.Loc->SourceLine, remark.Loc->SourceColumn};
  const std::string text = remark.getArgsAsMsg();
  if (remark.PassName == explainPass && remark.RemarkName == LoopCopyRecord::remark) {
    Expected<LoopCopyRecord> record = json::parse<LoopCopyRecord>(text);
    if (record)
      addCopy(place, std::move(*record));
    return record.takeError();
  }
  if (place.line == 0 || inLibrary(place))
    return Error::success();
  if (remark.PassName == explainPass) {
    Expected<SourceLoopRecord> record = json::parse<SourceLoopRecord>(text);
    if (!record)
      return record.takeError();
    record->end = shown(record->end.line > 0 ? record->end : place);
    findings.loops.push_back({shown(place), sys::path::filename(place.file).str(), *record});
  } else if (remark.RemarkType != remarks::Type::Passed || remark.PassName == "gyre-nest") {
    return Error::success();
  } else if (remark.PassName == "loop-idiom") {
    findings.idioms.push_back(
        {shown(place), formatv("LLVM replaced its stores by {0}",
                               StringRef(text).contains("memset") ? "memset" : "a block copy")});
  } else if (remark.PassName == "gyre-simplify" || remark.PassName == "gyre-reduce" ||
             is_contained<StringRef>({"NoWrap", "UnsignedTest", "NoOverflow"}, remark.RemarkName)) {
    findings.routine.push_back({shown(place), text});
  } else {
    findings.transforms.push_back({shown(place), remark.PassName == "loop-delete"
                                                     ? "deleted it, as nothing was left to repeat"
                                                     : text});
  }
  return Error::success();
}

} // namespace

Expected<Findings> readFindings(const Compilation &compilation, StringRef remarks, StringRef headers) {
  if (remarks.empty())
    return Findings();
  Expected<std::unique_ptr<remarks::RemarkParser>> parser =
      remarks::createRemarkParser(remarks::Format::Bitstream, remarks);
  if (!parser)
    return parser.takeError();
  Reader reader(compilation, headers);
  while (true) {
    Expected<std::unique_ptr<remarks::Remark>> remark = (*parser)->next();
    if (remark.errorIsA<remarks::EndOfFileError>()) {
      consumeError(remark.takeError());
      return std::move(reader.findings);
    }
    if (Error failure = remark ? reader.read(**remark) : remark.takeError())
      return createStringError("cannot read the remarks on " + compilation.file + ": " +
                               toString(std::move(failure)));
  }
}

} // namespace gyre
