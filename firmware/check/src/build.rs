//! Compiling the firmware, through its own CMake project, and the simulators.

use codekem_support::{configure_firmware, run, target};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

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
    /// For the standard KEMs on Cortex-M4: a compiler with its flags, in place of the CMake project.
    pub custom: Option<&'static str>,
}

impl Build {
    /// The default, constant-time build.
    pub const fn fast(core: Core) -> Self {
        Self { core, small: false, plain: false, custom: None }
    }

    /// The build that fits the papers' memory.
    pub const fn small(core: Core) -> Self {
        Self { small: true, ..Self::fast(core) }
    }

    /// This build without its assembly.
    pub const fn plain(self) -> Self {
        Self { plain: true, ..self }
    }

    /// A Cortex-M4 build by this compiler and flags. It has no option that they do not define.
    pub const fn custom(command: &'static str) -> Self {
        Self { custom: Some(command), ..Self::fast(Core::M4) }
    }

    /// Brings everything in the CMake project up to date, and gives the directory of the results.
    pub fn directory(self) -> PathBuf {
        once(&format!("{self:?}"), || {
            let core = format!("{:?}", self.core).to_lowercase();
            let directory = configure_firmware(&core, self.small, self.plain);
            run(Command::new("cmake").arg("--build").arg(&directory));
            directory
        })
    }

    /// An ELF file with `symbols`, all that they need, and nothing else.
    pub fn link(self, symbols: &[&str]) -> Vec<u8> {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        if let Some(command) = self.custom {
            return link_from_sources(command, symbols);
        }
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

/// The sources of the standard KEMs, with paths from `firmware`. The assembly is for Cortex-M4.
pub fn kem_sources() -> Vec<String> {
    let folders = ["src/hqc", "src/mceliece"].into_iter().flat_map(|folder| {
        let names = fs::read_dir(format!("{FIRMWARE}/{folder}")).unwrap();
        names.map(move |it| format!("{folder}/{}", it.unwrap().file_name().display()))
    });
    let others = "secret.c ring/ring.c ring/barrel.c ring/windows.c symmetric/keccak.c \
        ring/m4/windows_m4.S ring/m4/wipe_stack_m4.S symmetric/keccak_m4.S";
    let others = others.split(' ').map(|name| format!("src/{name}"));
    folders.filter(|name| name.ends_with(".c")).chain(others).collect()
}

/// A compiler in `firmware`, from its name and flags. Clang borrows newlib's headers for a chip.
pub fn compiler(command: &str) -> Command {
    let (name, flags) = command.split_once(' ').unwrap();
    let mut compiler = Command::new(name);
    compiler.current_dir(FIRMWARE).args(flags.split(' ').chain(WARNINGS)).arg("-Iinclude");
    if command.contains("--target") {
        compiler.arg("-isystem/usr/include/newlib");
    }
    compiler
}

fn link_from_sources(command: &str, symbols: &[&str]) -> Vec<u8> {
    const CORE: [&str; 2] = ["-mcpu=cortex-m4", "-mthumb"];
    let library = |name| {
        let ask = format!("-print-file-name={name}");
        run(Command::new("arm-none-eabi-gcc").args(CORE).arg(ask)).trim().to_string()
    };
    let folder = tempfile::tempdir().unwrap();
    let flags = ["-fshort-enums", "-ffunction-sections", "-fdata-sections"];
    let sources = kem_sources().into_iter().chain(["sim/probe.c".into()]);
    let objects = Vec::from_iter(sources.enumerate().map(|(index, source)| {
        let object = folder.path().join(format!("{index}.o"));
        run(compiler(command).args(CORE).args(flags).args(["-c", &source, "-o"]).arg(&object));
        object
    }));

    let mut options = vec![format!("-T{FIRMWARE}/sim/m4.ld"), "--gc-sections".into()];
    options.push(format!("--entry={}", symbols[0]));
    options.extend(symbols.iter().map(|symbol| format!("--undefined={symbol}")));
    // Clang 14 does not pass its own bitcode to a bare-metal linker.
    let mut linker = if command.starts_with("clang") {
        Command::new("ld.lld")
    } else {
        options = vec![format!("-Wl,{}", options.join(",")), "-nostdlib".into()];
        options.extend(CORE.map(String::from));
        compiler(command)
    };
    let (libraries, image) = (["libc.a", "libgcc.a"].map(library), folder.path().join("image"));
    run(linker.args(options).args(objects).args(libraries).arg("-o").arg(&image));
    fs::read(image).unwrap()
}

/// Compiles a program for this machine. `arguments` are the compiler's, with paths from `firmware`.
pub fn compile_for_host(name: &str, arguments: &[&str]) -> PathBuf {
    once(name, || {
        let program = target("firmware").join(name);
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
        fs::rename(fresh, &program).unwrap();
        program
    })
}

/// Has `make` make something and give its path, unless this process already did.
fn once(name: &str, make: impl FnOnce() -> PathBuf) -> PathBuf {
    static MADE: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    MADE.lock().expect("an earlier build failed").entry(name.into()).or_insert_with(make).clone()
}
