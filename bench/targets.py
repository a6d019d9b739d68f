"""The processors that programs are built for, and how to link and run a program for each."""

from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Target:
    name: str
    # Targets with the same platform flags can run the same unoptimised programs.
    platform: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    emulator: tuple[str, ...] = ()
    bare_metal: bool = False
    scalable: bool = False
    # The triple and the processor, where llvm-mca models the cycles.
    model: tuple[str, ...] = ()

    @property
    def flags(self) -> tuple[str, ...]:
        return (*self.platform, *self.extensions)

    def linker(self, clang: str) -> tuple[str, ...]:
        if self.bare_metal:
            return (*BOARD_LINKER, *(flag for flag in self.platform if flag.startswith("-mcpu=")))
        return (clang, *self.platform, "-fuse-ld=lld")

    def command(self, program: Path, emulator_options: tuple[str, ...] = ()) -> list[str]:
        return [*self.emulator, *emulator_options, *(["-kernel"] if self.bare_metal else []), str(program)]


def linux(name: str, architecture: str, extensions: str, emulator: str, cpu: str,
          scalable: bool = False) -> Target:
    triple = f"{architecture}-linux-gnu"
    return Target(name, (f"--target={triple}",), (extensions,),
                  (emulator, "-L", f"/usr/{triple}", "-cpu", cpu), scalable=scalable)


def sve(bits: int) -> Target:
    return linux(f"sve-{bits}", "aarch64", "-march=armv9-a+sve2", "qemu-aarch64",
                 f"max,pauth=off,sve-default-vector-length={bits // 8}", scalable=True)


def rvv(bits: int) -> Target:
    """Lanes whose contents are left open turn to ones, so that code which relies on them fails."""
    return linux(f"rvv-{bits}", "riscv64", "-march=rv64gcv", "qemu-riscv64",
                 f"rv64,v=true,vlen={bits},elen=64,vext_spec=v1.0,rvv_ta_all_1s=true,rvv_ma_all_1s=true",
                 scalable=True)


# The memories of the MPS3 AN547 board. lld cannot read picolibc's linker script.
BOARD_LINKER = ("arm-none-eabi-gcc", "-mfloat-abi=hard", "--specs=picolibc.specs",
                "--oslib=semihost", "--crt0=semihost", "-Wl,--defsym=__flash=0,--defsym=__flash_size=0x80000",
                "-Wl,--defsym=__ram=0x21000000,--defsym=__ram_size=0x400000",
                "-Wl,--defsym=__stack_size=0x20000,-z,noexecstack")


def board(processor: str, architecture: str) -> Target:
    """The board's Cortex-M55 also runs the code of older processors."""
    return Target(
        processor,
        (f"--target={architecture}-none-eabihf", f"-mcpu={processor}", "-fshort-enums",
         "-isystem/usr/lib/picolibc/arm-none-eabi/include"),
        emulator=("qemu-system-arm", "-M", "mps3-an547", "-display", "none", "-nodefaults", "-chardev",
                  "file,id=console,path=/dev/stdout", "-semihosting-config", "enable=on,chardev=console"),
        bare_metal=True)


def modelled(target: Target) -> Target:
    return replace(target, model=(target.platform[0].removeprefix("--target="), target.name))


HOST = Target("host")
EMULATED = (linux("neon", "aarch64", "-march=armv8.2-a+dotprod", "qemu-aarch64", "neoverse-n1"),
            sve(128), sve(512), rvv(128), rvv(256),
            linux("power9", "powerpc64le", "-mcpu=pwr9", "qemu-ppc64le", "power9"),
            board("cortex-m55", "thumbv8.1m.main"))
MODELLED = (modelled(board("cortex-m7", "thumbv7em")),
            modelled(linux("cortex-a55", "aarch64", "-mcpu=cortex-a55", "qemu-aarch64", "neoverse-n1")),
            modelled(linux("sifive-u74", "riscv64", "-mcpu=sifive-u74", "qemu-riscv64", "rv64")))
TARGETS = {target.name: target for target in (HOST, *EMULATED, *MODELLED)}
