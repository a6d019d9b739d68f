// A plugin for QEMU 7 that prints how many instructions ran between the last two calls to count_mark().
#include <inttypes.h>
#include <stdio.h>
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
void qemu_plugin_register_atexit_cb(uint64_t plugin, void (*callback)(uint64_t, void *), void *data);
size_t qemu_plugin_tb_n_insns(const Block *block);
Instruction *qemu_plugin_tb_get_insn(const Block *block, size_t position);
const char *qemu_plugin_insn_symbol(const Instruction *instruction);

int qemu_plugin_version = 1;

static uint64_t since_mark, between_marks;

static void on_mark(unsigned processor, void *data) {
  between_marks = since_mark;
  since_mark = 0;
}

static void on_translation(uint64_t plugin, Block *block) {
  const char *function = qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(block, 0));
  if (function && strcmp(function, "count_mark") == 0) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_mark, READS_NO_REGISTERS, NULL);
    return;
  }
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++)
    qemu_plugin_register_vcpu_insn_exec_inline(qemu_plugin_tb_get_insn(block, i), ADD_TO_COUNTER, &since_mark,
                                               1);
}

static void on_end(uint64_t plugin, void *data) {
  fprintf(stderr, "instructions: %" PRIu64 "\n", between_marks);
}

int qemu_plugin_install(uint64_t plugin, const void *emulator, int count, char **arguments) {
  qemu_plugin_register_vcpu_tb_trans_cb(plugin, on_translation);
  qemu_plugin_register_atexit_cb(plugin, on_end, NULL);
  return 0;
}
