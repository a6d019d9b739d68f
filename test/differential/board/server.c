// Runs kernels on a board for the harness, which it reaches through the emulator's standard input and output.
#include "supervisor.h"
#include "table.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int requests, answers;

static void receive(void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t more = read(requests, (char *)bytes + done, size - done);
    if (more <= 0)
      exit(0);
    done += more;
  }
}

static void answer(const void *bytes, size_t size) {
  if (write(answers, bytes, size) != (ssize_t)size)
    abort();
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): the harness chooses the addresses.
static void *at(uint32_t address) { return (void *)(uintptr_t)address; }

static const struct Entry *find(const char *name) {
  for (const struct Entry *entry = table; entry->name; entry++)
    if (strcmp(entry->name, name) == 0)
      return entry;
  abort();
}

static void describe(const struct Description *description) {
  const int32_t count = description->parameterCount;
  answer(&count, sizeof count);
  for (int i = 0; i < count; i++) {
    const struct Parameter *parameter = &description->parameters[i];
    struct ParameterMessage message = {"",
                                       parameter->type.kind,
                                       parameter->type.size,
                                       parameter->type.alignment,
                                       parameter->role,
                                       parameter->mayOverlap};
    memcpy(message.name, parameter->name, strnlen(parameter->name, NameBytes - 1));
    answer(&message, sizeof message);
  }
}

static void work(const struct Entry *entry, int32_t action) {
  const struct Description *description = entry->description;
  const int count = description->parameterCount;
  struct Placement placements[MostParameters];
  uint64_t scalars[MostParameters];
  void *arguments[MostParameters];
  for (int i = 0; i < count; i++) {
    receive(&placements[i], sizeof *placements);
    const bool scalar = placements[i].access == ScalarAccess;
    arguments[i] = scalar ? &scalars[i] : at(placements[i].address);
    receive(scalar ? &scalars[i] : at(placements[i].start), placements[i].bytes);
  }
  if (action == Limit) {
    struct Limits limits[MostParameters] = {0};
    description->limits(arguments, limits);
    answer(limits, sizeof limits);
    return;
  }
  const struct CallResult result = supervise(
      description, action == CallReference ? entry->reference : entry->subject, arguments, placements);
  answer(&result, sizeof result);
  for (int i = 0; i < count; i++)
    if (placements[i].access == WriteAccess)
      answer(at(placements[i].start), placements[i].bytes);
}

int main(void) {
  requests = open("/dev/stdin", O_RDONLY);
  answers = open("/dev/stdout", O_WRONLY | O_TRUNC);
  for (;;) {
    struct Request request;
    receive(&request, sizeof request);
    const struct Entry *entry = find(request.kernel);
    if (request.action == Describe)
      describe(entry->description);
    else
      work(entry, request.action);
  }
}
