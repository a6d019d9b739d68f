#include "supervisor.h"

#include <setjmp.h>
#include <stdlib.h>

// NOLINTBEGIN(performance-no-int-to-ptr): the system registers have fixed addresses.
#define SYSTEM_REGISTER(offset) (*(volatile uint32_t *)(0xe000ed00U + (offset)))
#define VECTOR_TABLE SYSTEM_REGISTER(0x08)
#define FAULT_STATUS SYSTEM_REGISTER(0x28)
#define FAULT_ADDRESS SYSTEM_REGISTER(0x34)
#define MPU_TYPE SYSTEM_REGISTER(0x90)
#define MPU_ENABLED SYSTEM_REGISTER(0x94)
#define REGION_NUMBER SYSTEM_REGISTER(0x98)
#define REGION_BASE SYSTEM_REGISTER(0x9c)
#define REGION_LIMIT SYSTEM_REGISTER(0xa0)
#define MEMORY_ATTRIBUTES SYSTEM_REGISTER(0xc0)

enum { HARD_FAULT = 3, UNDEFINED_INSTRUCTION = 1 << 16, FLOAT_EXCEPTIONS = 0x9f, NORMAL_MEMORY = 0x44 };
enum { READ_ONLY = 4, REGION_ENABLED = 1, REGION_GRAIN = 32, PROGRAM_BYTES = 0x40000000 };
enum { STACKED_PC = 6, STACKED_STATUS = 7, THUMB_STATE = 1 << 24 };

static jmp_buf escape;
static struct CallResult result;

static void abandon_call(void) { longjmp(escape, 1); }

// Returns from the exception into abandon_call(), outside any IT block.
__attribute__((used)) static void note_fault(uint32_t *frame) {
  const uint32_t status = FAULT_STATUS;
  FAULT_STATUS = status;
  result.trapped = (status & UNDEFINED_INSTRUCTION) != 0;
  result.crashed = !result.trapped;
  result.faultAddress = FAULT_ADDRESS;
  frame[STACKED_PC] = (uintptr_t)abandon_call & ~1U;
  frame[STACKED_STATUS] = THUMB_STATE;
}

__attribute__((naked)) static void on_fault(void) { __asm__("mov r0, sp\n b note_fault"); }

static void allow(uint32_t region, uint32_t start, uint32_t bytes, bool read_only) {
  if (region >= (MPU_TYPE >> 8 & 0xff))
    abort();
  REGION_NUMBER = region;
  REGION_BASE = start | (read_only ? READ_ONLY : 0);
  REGION_LIMIT = (start + bytes - REGION_GRAIN) | REGION_ENABLED;
}

static void protect(const struct Placement *placements, int count) {
  for (uint32_t region = 0; region < (MPU_TYPE >> 8 & 0xff); region++) {
    REGION_NUMBER = region;
    REGION_LIMIT = 0;
  }
  MEMORY_ATTRIBUTES = NORMAL_MEMORY;
  uint32_t regions = 0;
  allow(regions++, 0, PROGRAM_BYTES, false);
  // Two buffers may share an arena, but two regions must not.
  bool allowed[MostParameters] = {false};
  for (int i = 0; i < count; i++) {
    const uint32_t arena = (placements[i].address - FirstArena) / ArenaSpacing;
    if (placements[i].access != ScalarAccess && !allowed[arena]) {
      allow(regions++, FirstArena + arena * ArenaSpacing, ArenaBytes, placements[i].access == ReadAccess);
      allowed[arena] = true;
    }
  }
  MPU_ENABLED = 1;
}

static uint32_t clear_float_exceptions(void) {
  uint32_t status;
  __asm__ volatile("vmrs %0, fpscr" : "=r"(status) : : "memory");
  __asm__ volatile("vmsr fpscr, %0" : : "r"(status & ~FLOAT_EXCEPTIONS) : "memory");
  return status & FLOAT_EXCEPTIONS;
}

struct CallResult supervise(const struct Description *description, void *kernel, void *const *arguments,
                            const struct Placement *placements) {
  static void (*const vectors[16])(void) __attribute__((aligned(512))) = {[HARD_FAULT] = on_fault};
  VECTOR_TABLE = (uintptr_t)vectors;
  result = (struct CallResult){0};
  protect(placements, description->parameterCount);
  clear_float_exceptions();
  if (setjmp(escape) == 0)
    description->invoke(kernel, arguments);
  result.inexact = clear_float_exceptions() != 0;
  MPU_ENABLED = 0;
  return result;
}
// NOLINTEND(performance-no-int-to-ptr)
