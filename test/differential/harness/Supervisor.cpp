#include "Supervisor.h"

#include "Arena.h"

#include <cfenv>
#include <csetjmp>
#include <csignal>
#include <sys/mman.h>
#include <sys/time.h>

namespace harness {
namespace {

sigjmp_buf escape;
Outcome outcome;
std::byte *volatile watched;
volatile std::sig_atomic_t calling;
volatile std::sig_atomic_t ticksInCall;

void stopWatching() {
  if (watched)
    mprotect(watched, pageSize(), PROT_READ | PROT_WRITE);
  watched = nullptr;
}

[[noreturn]] void abandonCall(Ending ending) {
  outcome.ending = ending;
  siglongjmp(escape, 1);
}

void onTick(int /*signal*/, siginfo_t * /*details*/, void * /*context*/) {
  ticksInCall = ticksInCall + 1;
  if (calling && ticksInCall >= 2)
    abandonCall(Ending::Hung);
}

/// QEMU 7.2 takes the element at which a vector store stopped to hold for the instructions after it too, and
/// rejects some. The store can as well start again from its first element.
void restartVectorInstruction() {
#ifdef __riscv
  asm volatile("csrwi vstart, 0");
#endif
}

void onFault(int signal, siginfo_t *details, void * /*context*/) {
  restartVectorInstruction();
  if (!calling) {
    std::signal(signal, SIG_DFL);
    return;
  }
  const auto *address = static_cast<const std::byte *>(details->si_addr);
  if (signal == SIGSEGV && watched && address >= watched && address < watched + pageSize()) {
    outcome.storedToWatchedPage = true;
    stopWatching();
    return;
  }
  outcome.signal = signal;
  outcome.faultAddress = address;
  abandonCall(signal == SIGILL || signal == SIGTRAP ? Ending::Trapped : Ending::Crashed);
}

void handle(int signal, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_NODEFER | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

} // namespace

void startSupervising(int patienceMilliseconds) {
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
    handle(signal, onFault);
  handle(SIGVTALRM, onTick);
  const timeval period{patienceMilliseconds / 1000, patienceMilliseconds % 1000 * 1000L};
  const itimerval timer{period, period};
  setitimer(ITIMER_VIRTUAL, &timer, nullptr);
}

Outcome supervise(const std::function<void()> &call, std::byte *watchedPage) {
  outcome = {};
  watched = watchedPage;
  if (watchedPage)
    mprotect(watchedPage, pageSize(), PROT_READ);
  if (sigsetjmp(escape, 0) == 0) {
    ticksInCall = 0;
    std::feclearexcept(FE_ALL_EXCEPT);
    calling = 1;
    call();
    outcome.inexact = std::fetestexcept(FE_ALL_EXCEPT) != 0;
    outcome.overflowed = std::fetestexcept(FE_OVERFLOW) != 0;
  }
  calling = 0;
  stopWatching();
  return outcome;
}

} // namespace harness
