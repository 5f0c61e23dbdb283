//! The library on 32-bit and big-endian processors, under QEMU.

use super::cross::{Cross, Std, run_tests};
use crate::tools;
use anyhow::{Result, ensure};
use xshell::Shell;

/// A processor, by the names that Rust, GNU, Debian and QEMU have for it.
pub struct Processor {
    target: &'static str,
    triple: &'static str,
    architecture: &'static str,
    emulator: &'static str,
}

pub const ARM: Processor = Processor {
    target: "armv7-unknown-linux-gnueabihf",
    triple: "arm-linux-gnueabihf",
    architecture: "armhf",
    emulator: "qemu-arm",
};

pub const POWERPC: Processor = Processor {
    target: "powerpc64-unknown-linux-gnu",
    triple: "powerpc64-linux-gnu",
    architecture: "ppc64",
    emulator: "qemu-ppc64",
};

pub fn test(sh: &Shell, processor: &Processor) -> Result<()> {
    let Processor { target, triple, architecture, emulator } = processor;
    tools::program(sh, emulator, "qemu-user")?;
    let cross = Cross::new(sh, target, Std::FromSource)?;
    cross.use_gcc(triple, architecture)?;
    cross.set("RUNNER", format!("{emulator} -L /usr/{triple}"));
    let test =
        |name| cross.cargo("test").args(["-pcodekem", "--features=research", "--test", name]);

    let answers = test("known_answers").args(["--", "--ignored", "--show-output", "every_size"]);
    ensure!(run_tests(answers)?.contains("known answers on portable"), "no answer was checked");
    // Keys and messages that x86-64 has stored, the papers' schemes among them.
    run_tests(test("library").args(["--", "frozen::each_", "research::frozen::"])).map(drop)
}
