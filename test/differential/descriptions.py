"""Writes the code that describes a kernel to the harness (harness/Description.h)."""

from kernels import Kernel, Parameter, source_of


def reference_source(kernels: list[Kernel]) -> str:
    return source_of(kernels) + '#include "Description.h"\n' + "".join(map(describe, kernels))


def board_table(kernels: list[Kernel]) -> str:
    """Stands in for dlsym on a board (board/server.c), where the subject's functions have been renamed."""
    names = [kernel.name for kernel in kernels]
    return "".join(['#include "table.h"\n',
                    *(f"extern const struct Description {name}_description;\n"
                      f"void {name}(), subject_{name}();\n" for name in names),
                    "const struct Entry table[] = {\n",
                    *(f'  {{"{name}", &{name}_description, {name}, subject_{name}}},\n' for name in names),
                    "  {0}};\n"])


def is_buffer(parameter: Parameter) -> bool:
    return parameter.role in ("Input", "Output")


def may_appear_in_limits(parameter: Parameter) -> bool:
    return parameter.role == "Count" or (parameter.role == "Scalar" and parameter.low is not None)


def argument(position: int, parameter: Parameter) -> str:
    return f"{'' if is_buffer(parameter) else '*'}({parameter.type} *)arguments_[{position}]"


def limits(position: int, parameter: Parameter) -> str:
    fields = {"extent": parameter.extent}
    if parameter.low:
        fields |= {"ranged": "true", "low": parameter.low, "high": parameter.high}
    if parameter.last:
        fields |= {"terminated": "true", "last": parameter.last}
    return "".join(f"  limits_[{position}].{field} = {value};\n" for field, value in fields.items())


def describe(kernel: Kernel) -> str:
    name, parameters = kernel.name, list(kernel.parameters)
    call = f"((__typeof__(&{name}))kernel_)({', '.join(argument(*each) for each in enumerate(parameters))})"
    if kernel.result != "void":
        result = Parameter("result", kernel.result, "Output", False, "1")
        call = f"*{argument(len(parameters), result)} = {call}"
        parameters.append(result)
    table = "".join(f'  {{"{p.name}", TYPE_OF({p.type}), {p.role}Role, {int(p.may_overlap)}}},\n'
                    for p in parameters)
    scalars = "".join(f"  int64_t {p.name} = {argument(position, p)};\n"
                      for position, p in enumerate(parameters) if may_appear_in_limits(p))
    return f"""
static const struct Parameter {name}_parameters[] = {{
{table}}};
static void {name}_limits(void *const *arguments_, struct Limits *limits_) {{
{scalars}{"".join(limits(*each) for each in enumerate(parameters))}}}
static void {name}_invoke(void *kernel_, void *const *arguments_) {{ {call}; }}
struct Description {name}_description = {{
  {name}_parameters, {len(parameters)}, {name}_limits, {name}_invoke}};
"""
