#include "explain/Compilation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

#include <set>

using namespace llvm;

namespace gyre {
namespace {

/// An entry of compile_commands.json.
struct Command {
  std::string directory;
  std::string file;
  Words words;
};

bool fromJSON(const json::Value &value, Command &command, json::Path path) {
  json::ObjectMapper mapper(value, path);
  std::string line;
  if (!mapper || !mapper.map("directory", command.directory) || !mapper.map("file", command.file) ||
      !mapper.mapOptional("arguments", command.words) || !mapper.mapOptional("command", line))
    return false;
  if (command.words.empty()) {
    BumpPtrAllocator storage;
    StringSaver saver(storage);
    SmallVector<const char *> words;
    cl::TokenizeGNUCommandLine(line, saver, words);
    command.words.assign(words.begin(), words.end());
  }
  if (command.words.empty())
    path.report("expected 'arguments' or 'command'");
  return !command.words.empty();
}

std::string absolute(StringRef path, StringRef directory = ".") {
  SmallString<128> whole = path;
  if (!sys::path::is_absolute(path)) {
    whole = directory;
    sys::path::append(whole, path);
    std::ignore = sys::fs::make_absolute(whole);
  }
  sys::path::remove_dots(whole);
  return std::string(whole);
}

Error requireFile(const std::string &path) {
  sys::fs::file_status status;
  if (const std::error_code failure = sys::fs::status(path, status))
    return createFileError(path, failure);
  return sys::fs::is_directory(status)
             ? createFileError(path, std::make_error_code(std::errc::is_a_directory))
             : Error::success();
}

Expected<Words> expanded(const Words &words, StringRef directory) {
  BumpPtrAllocator storage;
  SmallVector<const char *> all;
  for (const std::string &word : words)
    all.push_back(word.c_str());
  if (Error failure = cl::ExpansionContext(storage, cl::TokenizeGNUCommandLine)
                          .setCurrentDir(directory)
                          .expandResponseFiles(all))
    return failure;
  return Words(all.begin(), all.end());
}

/// Gyre's clang stands in for whichever compiler the command names, for the same language and target.
Expected<Compilation> compilationOf(const Command &command, const Words &moreFlags) {
  static const Regex launcher("^(ccache|sccache|distcc|icecc)$");
  static const Regex crossCompiler(R"(^(.+-.+)-(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(-[0-9.]+)?$)");
  ArrayRef<std::string> words = command.words;
  while (words.size() > 1 && launcher.match(sys::path::filename(words.front())))
    words = words.drop_front();
  const StringRef compiler = sys::path::filename(words.front());
  Words arguments;
  if (SmallVector<StringRef> parts; crossCompiler.match(compiler, &parts))
    arguments.push_back("--target=" + parts[1].str());
  append_range(arguments, words.drop_front());
  arguments.insert(find(arguments, "--"), moreFlags.begin(), moreFlags.end());
  Expected<Words> all = expanded(arguments, command.directory);
  if (!all)
    return all.takeError();
  return Compilation{command.directory, command.file, compiler.contains("++") ? "clang++" : "clang", *all};
}

Expected<std::vector<Command>> readDatabase(const std::string &path) {
  const auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return createFileError(path, buffer.getError());
  StringRef text = (*buffer)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  Expected<std::vector<Command>> commands = json::parse<std::vector<Command>>(text, "entries");
  if (!commands)
    return createStringError(path + " is not a compilation database: " + toString(commands.takeError()));
  for (Command &command : *commands) {
    command.directory = absolute(command.directory, sys::path::parent_path(path));
    command.file = absolute(command.file, command.directory);
  }
  return commands;
}

} // namespace

std::string shownPath(StringRef file, StringRef directory) {
  static const std::string here = [] {
    SmallString<128> current;
    std::ignore = sys::fs::real_path(".", current);
    return std::string(current) + "/";
  }();
  const std::string whole = absolute(file, directory);
  SmallString<128> real;
  StringRef shown = sys::fs::real_path(whole, real) ? StringRef(whole) : StringRef(real);
  shown.consume_front(here);
  return shown.str();
}

Expected<std::vector<Compilation>> compilationsOf(const Words &files, const Words &flags) {
  if (files.empty())
    return createStringError("explain needs a source file, or -p BUILD-DIR; see 'gyre explain --help'");
  std::vector<Compilation> compilations;
  for (const std::string &file : files) {
    if (Error failure = requireFile(file))
      return failure;
    Words words{"clang", "-O2"};
    append_range(words, flags);
    words.push_back(file);
    Expected<Compilation> compilation = compilationOf({absolute("."), absolute(file), words}, {});
    if (!compilation)
      return compilation.takeError();
    compilations.push_back(std::move(*compilation));
  }
  return compilations;
}

Expected<std::vector<Compilation>> compilationsInDatabase(std::string database, const Words &files,
                                                          const Words &moreFlags) {
  if (sys::fs::is_directory(database))
    database = StringRef(database).rtrim('/').str() + "/compile_commands.json";
  Expected<std::vector<Command>> commands = readDatabase(database);
  if (!commands)
    return commands.takeError();

  std::set<std::string> wanted;
  for (const std::string &file : files) {
    if (Error failure = requireFile(file))
      return failure;
    wanted.insert(shownPath(file, "."));
  }
  std::set<std::string> missing = wanted;
  static const Regex source(R"(\.(c|cc|cp|cpp|cxx|c\+\+|i|ii)$)", Regex::IgnoreCase);
  std::vector<Compilation> compilations;
  for (const Command &command : *commands) {
    const std::string file = shownPath(command.file, ".");
    // CMake makes a source file for each precompiled header.
    if (files.empty() ? !source.match(file) || is_contained(command.words, "-emit-pch")
                      : !wanted.contains(file))
      continue;
    missing.erase(file);
    if (Error failure = requireFile(command.file))
      return failure;
    Expected<Compilation> compilation = compilationOf(command, moreFlags);
    if (!compilation)
      return compilation.takeError();
    compilations.push_back(std::move(*compilation));
  }
  if (!missing.empty())
    return createStringError(database + " has no command for " + *missing.begin());
  if (compilations.empty())
    return createStringError(database + " lists no C or C++ file");
  return compilations;
}

} // namespace gyre
