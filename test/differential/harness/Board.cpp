#include "Board.h"

#include "Messages.h"
#include "Require.h"
#include "Scene.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <spawn.h>
#include <stdexcept>
#include <sys/wait.h>
#include <unistd.h>

namespace harness {
namespace {

static_assert(ArenaBytes == Arena::capacity);

/// The emulator, with a pipe to each of its standard input and output.
class Connection {
public:
  explicit Connection(std::span<const std::string> command);
  Connection(const Connection &) = delete;
  Connection &operator=(const Connection &) = delete;
  ~Connection() {
    kill(process, SIGKILL);
    waitpid(process, nullptr, 0);
  }

  template <typename T> void send(std::span<T> items) {
    std::fwrite(items.data(), sizeof(T), items.size(), requests);
  }

  template <typename T> void receive(std::span<T> items) {
    std::fflush(requests);
    if (std::fread(items.data(), sizeof(T), items.size(), answers) != items.size())
      throw std::runtime_error("the board stopped: it hung, or could not recover from a fault");
  }

  template <typename T> T receive() {
    T item{};
    receive(std::span(&item, 1));
    return item;
  }

private:
  pid_t process = 0;
  std::FILE *requests;
  std::FILE *answers;
};

Connection::Connection(std::span<const std::string> command) {
  std::array<int, 2> toBoard{};
  std::array<int, 2> fromBoard{};
  require(pipe(toBoard.data()) == 0 && pipe(fromBoard.data()) == 0, "pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, toBoard[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fromBoard[1], STDOUT_FILENO);
  posix_spawn_file_actions_addclose(&actions, toBoard[1]);
  std::vector<std::string> words(command.begin(), command.end());
  std::vector<char *> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string &word) { return word.data(); });
  errno = posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  require(errno == 0, "posix_spawnp");
  posix_spawn_file_actions_destroy(&actions);
  close(toBoard[0]);
  close(fromBoard[1]);
  requests = fdopen(toBoard[1], "w");
  answers = fdopen(fromBoard[0], "r");
  std::signal(SIGPIPE, SIG_IGN);
}

/// Where the board keeps a byte of the argument's arena. The arenas lie in one array, a parameter to each.
uint32_t mirrorOf(const Scene &scene, const Argument &argument, const std::byte *byte) {
  const Arena *first = std::ranges::min(scene.arguments, {}, &Argument::arena).arena;
  return FirstArena + (argument.arena - first) * ArenaSpacing + (byte - argument.arena->writable);
}

/// The harness's own address for one on the board, or null if it is near no buffer.
const std::byte *originalOf(const Scene &scene, uint32_t address) {
  for (const Argument &argument : scene.arguments) {
    const int64_t offset = int64_t{address} - mirrorOf(scene, argument, argument.data());
    if (argument.isBuffer() && std::abs(offset) < Arena::capacity)
      return argument.address() + offset;
  }
  return nullptr;
}

class BoardKernel : public Kernel {
public:
  BoardKernel(std::shared_ptr<Connection> connection, std::string name)
      : board(std::move(connection)), name(std::move(name)) {
    ask(Describe);
    messages.resize(board->receive<int32_t>());
    board->receive(std::span(messages));
    for (const ParameterMessage &message : messages)
      described.push_back({message.name,
                           {static_cast<Kind>(message.kind), message.size, message.alignment},
                           static_cast<Role>(message.role),
                           message.mayOverlap != 0});
  }

  [[nodiscard]] std::span<const Parameter> parameters() const override { return described; }

  [[nodiscard]] AllLimits limits(const Scene &scene) const override {
    ask(Limit);
    sendArguments(scene, false);
    return board->receive<AllLimits>();
  }

  [[nodiscard]] Outcome call(Build build, const Scene &scene) const override {
    ask(build == Build::Reference ? CallReference : CallSubject);
    sendArguments(scene, true);
    const auto result = board->receive<CallResult>();
    for (const Argument &argument : scene.arguments)
      if (argument.isBuffer() && !argument.readOnly)
        board->receive(argument.surroundings());
    if (result.trapped != 0)
      return {.ending = Ending::Trapped, .signal = SIGILL};
    if (result.crashed != 0)
      return {.ending = Ending::Crashed,
              .signal = SIGSEGV,
              .faultAddress = originalOf(scene, result.faultAddress)};
    return {.inexact = result.inexact != 0};
  }

private:
  void ask(Action action) const {
    Request request{.action = action, .kernel = {}};
    name.copy(request.kernel, NameBytes - 1);
    board->send(std::span(&request, 1));
  }

  void sendArguments(const Scene &scene, bool withBuffers) const {
    for (const Argument &argument : scene.arguments) {
      std::span<std::byte> bytes(argument.data(), argument.isBuffer() ? 0 : argument.parameter->type.size);
      Access access = ScalarAccess;
      if (argument.isBuffer() && withBuffers) {
        bytes = argument.surroundings();
        access = argument.readOnly ? ReadAccess : WriteAccess;
      }
      const Placement placement{access, mirrorOf(scene, argument, argument.data()),
                                mirrorOf(scene, argument, bytes.data()), static_cast<uint32_t>(bytes.size())};
      board->send(std::span(&placement, 1));
      board->send(bytes);
    }
  }

  std::shared_ptr<Connection> board;
  std::string name;
  /// They hold the names that `described` points to.
  std::vector<ParameterMessage> messages;
  std::vector<Parameter> described;
};

} // namespace

KernelFinder startBoard(std::span<const std::string> emulator) {
  return [board = std::make_shared<Connection>(emulator)](const std::string &name) {
    return std::make_unique<BoardKernel>(board, name);
  };
}

} // namespace harness
