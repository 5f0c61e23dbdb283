//! Compiling the firmware, through its own CMake project, and the simulators.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs};

const FIRMWARE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const WARNINGS: [&str; 3] = ["-Wall", "-Wextra", "-Werror"];

/// A processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Core {
    /// The ATmega1284P, which simavr runs.
    Avr,
    /// The ATxmega256A3, for which we can only build.
    Xmega,
    /// A Cortex-M4.
    M4,
}

/// A processor, and the options of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Build {
    /// The processor.
    pub core: Core,
    /// `CKEM_SMALL`.
    pub small: bool,
    /// `CKEM_PLAIN_C`.
    pub plain: bool,
}

impl Build {
    /// The default, constant-time build.
    pub const fn fast(core: Core) -> Self {
        Self { core, small: false, plain: false }
    }

    /// The build that fits the papers' memory.
    pub const fn small(core: Core) -> Self {
        Self { small: true, ..Self::fast(core) }
    }

    /// This build without its assembly.
    pub const fn plain(self) -> Self {
        Self { plain: true, ..self }
    }

    /// Brings everything in the CMake project up to date, and gives the directory of the results.
    pub fn directory(self) -> PathBuf {
        let Self { core, small, plain } = self;
        let name = [(small, "-small"), (plain, "-plain")].map(|(on, it)| if on { it } else { "" });
        once(&format!("{core:?}{}", name.concat()).to_lowercase(), |directory| {
            let toolchain = if core == Core::M4 { "cortex-m4" } else { "avr" };
            run(Command::new("cmake")
                .args(["-S", FIRMWARE, "--toolchain", &format!("cmake/{toolchain}.cmake")])
                .args([format!("-DCKEM_SMALL={small}"), format!("-DCKEM_PLAIN_C={plain}")])
                .args((core == Core::Avr).then_some("-DCKEM_MCU=atmega1284p"))
                .arg("-B")
                .arg(directory));
            run(Command::new("cmake").arg("--build").arg(directory));
        })
    }

    /// An ELF file with `symbols`, all that they need, and nothing else.
    pub fn link(self, symbols: &[&str]) -> Vec<u8> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let (directory, count) = (self.directory(), COUNT.fetch_add(1, Ordering::Relaxed));
        let image = directory.join(format!("probe-{}-{count}.elf", std::process::id()));
        let (compiler, flags) = match self.core {
            Core::Avr => ("avr-gcc", "-mmcu=atmega1284p"),
            Core::Xmega => ("avr-gcc", "-mmcu=atxmega256a3"),
            Core::M4 => (
                "arm-none-eabi-gcc",
                "-mcpu=cortex-m4 -mthumb -Wl,-Ttext=0x08000000,-Tdata=0x20000000",
            ),
        };
        run(Command::new(compiler)
            .current_dir(FIRMWARE)
            .args(flags.split(' ').chain(WARNINGS))
            .args("-O2 -ffunction-sections -fdata-sections -nostartfiles -Iinclude".split(' '))
            .arg(format!("-Wl,--gc-sections,--entry={}", symbols[0]))
            .args(symbols.iter().map(|symbol| format!("-Wl,--require-defined={symbol}")))
            .args(["sim/probe.c".as_ref(), directory.join("libcodekem_firmware.a").as_path()])
            .arg("-o")
            .arg(&image));
        let elf = fs::read(&image).unwrap();
        fs::remove_file(image).unwrap();
        elf
    }
}

/// Compiles a program for this machine. `arguments` are the compiler's, with paths from `firmware`.
pub fn compile_for_host(name: &str, arguments: &[&str]) -> PathBuf {
    once(name, |program| {
        // Another process may be running the old one.
        let fresh = program.with_extension(std::process::id().to_string());
        let mut cc = Command::new("cc");
        run(cc
            .current_dir(FIRMWARE)
            .arg("-O2")
            .args(WARNINGS)
            .args(arguments)
            .arg("-o")
            .arg(&fresh));
        fs::rename(fresh, program).unwrap();
    })
}

/// Has `make` make something under `target/firmware`, unless this process already did.
fn once(name: &str, make: impl FnOnce(&Path)) -> PathBuf {
    static MADE: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let directory = Path::new(FIRMWARE).join("..").join(target).join("firmware");
    fs::create_dir_all(&directory).unwrap();
    let path = directory.canonicalize().unwrap().join(name);
    let mut made = MADE.lock().expect("an earlier build failed");
    if made.insert(name.into()) {
        make(&path);
    }
    path
}

fn run(command: &mut Command) {
    let advice = "`cargo xtask test firmware` installs the tools";
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}; {advice}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}\n{stdout}{stderr}");
}
