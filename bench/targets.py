"""The processors that programs are built for, and how to link and run a program for each."""

from dataclasses import dataclass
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

    @property
    def flags(self) -> tuple[str, ...]:
        return (*self.platform, *self.extensions)

    def linker(self, clang: str) -> tuple[str, ...]:
        return BOARD_LINKER if self.bare_metal else (clang, *self.platform, "-fuse-ld=lld")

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
BOARD_LINKER = ("arm-none-eabi-gcc", "-mcpu=cortex-m55", "-mfloat-abi=hard", "--specs=picolibc.specs",
                "--oslib=semihost", "--crt0=semihost", "-Wl,--defsym=__flash=0,--defsym=__flash_size=0x80000",
                "-Wl,--defsym=__ram=0x21000000,--defsym=__ram_size=0x400000",
                "-Wl,--defsym=__stack_size=0x20000,-z,noexecstack")
CORTEX_M55 = Target(
    "cortex-m55",
    ("--target=thumbv8.1m.main-none-eabihf", "-mcpu=cortex-m55", "-fshort-enums",
     "-isystem/usr/lib/picolibc/arm-none-eabi/include"),
    emulator=("qemu-system-arm", "-M", "mps3-an547", "-display", "none", "-nodefaults", "-chardev",
              "file,id=console,path=/dev/stdout", "-semihosting-config", "enable=on,chardev=console"),
    bare_metal=True)

HOST = Target("host")
EMULATED = (linux("neon", "aarch64", "-march=armv8.2-a+dotprod", "qemu-aarch64", "neoverse-n1"),
            sve(128), sve(512), rvv(128), rvv(256),
            linux("power9", "powerpc64le", "-mcpu=pwr9", "qemu-ppc64le", "power9"), CORTEX_M55)
TARGETS = {target.name: target for target in (HOST, *EMULATED)}
