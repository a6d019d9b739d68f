// A plugin for QEMU 7 that prints how many instructions ran between the last two calls to count_mark().
// With the argument trace=FILE it also writes them there, a line of bytes for each, as llvm-mc reads them.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Debian installs no header for the plugin interface.
typedef struct Block Block;
typedef struct Instruction Instruction;
enum { ADD_TO_COUNTER = 0, READS_NO_REGISTERS = 0 };
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, void (*callback)(uint64_t, Block *));
void qemu_plugin_register_vcpu_tb_exec_cb(Block *block, void (*callback)(unsigned, void *), int flags,
                                          void *data);
void qemu_plugin_register_vcpu_insn_exec_inline(Instruction *instruction, int operation, void *counter,
                                                uint64_t amount);
void qemu_plugin_register_vcpu_insn_exec_cb(Instruction *instruction, void (*callback)(unsigned, void *),
                                            int flags, void *data);
void qemu_plugin_register_atexit_cb(uint64_t plugin, void (*callback)(uint64_t, void *), void *data);
size_t qemu_plugin_tb_n_insns(const Block *block);
Instruction *qemu_plugin_tb_get_insn(const Block *block, size_t position);
const char *qemu_plugin_insn_symbol(const Instruction *instruction);
const void *qemu_plugin_insn_data(const Instruction *instruction);
size_t qemu_plugin_insn_size(const Instruction *instruction);

int qemu_plugin_version = 1;

static uint64_t since_mark, between_marks;
static char *trace_path;
// Open from the start of a run to its end.
static FILE *trace;

static void on_mark(unsigned processor, void *data) {
  between_marks = since_mark;
  since_mark = 0;
  if (trace) {
    fclose(trace);
    trace = NULL;
  } else if (trace_path) {
    trace = fopen(trace_path, "w");
    if (!trace) {
      perror(trace_path);
      exit(EXIT_FAILURE);
    }
  }
}

static void on_instruction(unsigned processor, void *line) {
  if (trace)
    fputs(line, trace);
}

static char *line_of(const Instruction *instruction) {
  const uint8_t *bytes = qemu_plugin_insn_data(instruction);
  const size_t size = qemu_plugin_insn_size(instruction);
  const size_t width = strlen("0x00 ");
  char *line = malloc(width * size + 1);
  for (size_t i = 0; i < size; i++)
    snprintf(line + width * i, width + 1, "0x%02x%c", bytes[i], i + 1 < size ? ' ' : '\n');
  return line;
}

static void on_translation(uint64_t plugin, Block *block) {
  const char *function = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
  if (function && strcmp(function, "count_mark") == 0) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_mark, READS_NO_REGISTERS, NULL);
    return;
  }
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
    Instruction *instruction = qemu_plugin_tb_get_insn(block, i);
    qemu_plugin_register_vcpu_insn_exec_inline(instruction, ADD_TO_COUNTER, &since_mark, 1);
    if (trace_path)
      qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_instruction, READS_NO_REGISTERS,
                                             line_of(instruction));
  }
}

static void on_end(uint64_t plugin, void *data) {
  fprintf(stderr, "instructions: %" PRIu64 "\n", between_marks);
}

int qemu_plugin_install(uint64_t plugin, const void *emulator, int count, char **arguments) {
  if (count > 0)
    trace_path = strdup(arguments[0] + strlen("trace="));
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, on_translation);
  qemu_plugin_register_atexit_cb(plugin, on_end, NULL);
  return 0;
}
