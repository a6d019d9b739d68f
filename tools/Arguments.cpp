#include "Arguments.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace gyre {
namespace {

bool isGyreOption(StringRef word) { return word.starts_with("-gyre-") || word.starts_with("--gyre-"); }

/// The words of a response file; any other argument, or an unreadable file, stands for itself.
Words expand(const char *argument, cl::TokenizerCallback tokenizer) {
  BumpPtrAllocator storage;
  SmallVector<const char *> words{argument};
  if (errorToBool(cl::ExpansionContext(storage, tokenizer).expandResponseFiles(words)))
    return {argument};
  return {words.begin(), words.end()};
}

/// A response file may be too long for a command line, so clang should read it itself. It cannot if we
/// have drained a pipe, and must not if Gyre's options are inside.
bool canStayInFile(StringRef argument, const Words &words) {
  return argument.consume_front("@") && sys::fs::is_regular_file(argument) &&
         none_of(words, [](StringRef word) {
           word.consume_front("-mllvm=");
           return isGyreOption(word);
         });
}

void noteFlag(Arguments &arguments, StringRef word) {
  if (word == "-c")
    arguments.compilesOnly = true;
  else if (word == "-w")
    arguments.silencesWarnings = true;
  else if (word == "-flto" || word.starts_with("-flto="))
    arguments.usesLto = true;
  else if (word == "-fno-lto")
    arguments.usesLto = false;
  else if (word.starts_with("-fuse-ld=") || word.starts_with("--ld-path="))
    arguments.namesLinker = true;
  else if (word.consume_front("-fpass-plugin="))
    arguments.passPlugins.emplace_back(word);
}

void separateGyreOptions(Arguments &arguments, ArrayRef<std::string> words) {
  // `-mllvm -gyre-limit -mllvm 3` gives an option its value in a word of its own.
  bool valueMayFollow = false;
  while (!words.empty() && words.front() != "--") {
    StringRef value = words.front();
    const bool twoWords = value == "-mllvm" && words.size() > 1;
    if (twoWords)
      value = words[1];
    const size_t length = twoWords ? 2 : 1;
    const bool forLlvm = twoWords || value.consume_front("-mllvm=");
    if (forLlvm && (isGyreOption(value) || (valueMayFollow && !value.starts_with("-"))))
      arguments.gyreOptions.emplace_back(value);
    else
      append_range(arguments.forClang, words.take_front(length));
    if (forLlvm)
      valueMayFollow = isGyreOption(value) && !value.contains('=');
    words = words.drop_front(length);
  }
  append_range(arguments.forClang, words);
}

} // namespace

Arguments readArguments(ArrayRef<const char *> commandLine) {
  const cl::TokenizerCallback tokenizer = is_contained(commandLine, StringRef("--rsp-quoting=windows"))
                                              ? cl::TokenizeWindowsCommandLine
                                              : cl::TokenizeGNUCommandLine;
  Words expanded;
  Words passedOn;
  for (const char *argument : commandLine) {
    const Words words = expand(argument, tokenizer);
    append_range(expanded, words);
    append_range(passedOn, canStayInFile(argument, words) ? Words{argument} : words);
  }

  Arguments arguments;
  if (!expanded.empty() && expanded.front().starts_with("-cc1"))
    arguments.internalTool = expanded.front();
  for (const std::string &word : make_range(expanded.begin(), find(expanded, "--")))
    noteFlag(arguments, word);
  separateGyreOptions(arguments, passedOn);
  return arguments;
}

} // namespace gyre
