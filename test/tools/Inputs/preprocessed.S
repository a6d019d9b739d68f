#define SECTION .text
SECTION
