//! macOS on both processors: linted, compiled, linked and installed. Nothing is run.
//!
//! Clang compiles, and Apple's own linker links, in conda-forge's build for Linux. In the SDK's place
//! are the headers and the list of the system's functions that come with Zig.

use super::cross::{Cross, Std};
use crate::{c, tools};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

const LINKER_VERSION: &str = "956.6";
const ZIG_VERSION: &str = "0.15.2";

/// Rust's target, Apple's name for its processor, and conda-forge's for its linker.
const TARGETS: [(&str, &str, &str); 2] = [
    ("aarch64-apple-darwin", "arm64", "arm64-apple-darwin20.0.0-ld"),
    ("x86_64-apple-darwin", "x86_64", "x86_64-apple-darwin13.4.0-ld"),
];

pub fn check(sh: &Shell) -> Result<()> {
    tools::cmake(sh)?;
    tools::program(sh, "clang", "clang")?;
    tools::program(sh, "openssl", "openssl")?;
    tools::program(sh, "pkg-config", "pkg-config")?;
    for (target, processor, linker) in TARGETS {
        let mac = Mac::new(
            Cross::new(sh, target, Std::Installed)?,
            processor,
            &linkers(sh)?.join(linker),
        )?;
        mac.build()?;
        let scratch = tempfile::tempdir()?;
        mac.install_c_library(scratch.path())?;
        mac.install_provider(scratch.path())?;
        println!("{target}: builds, links and installs");
    }
    Ok(())
}

fn linkers(sh: &Shell) -> Result<PathBuf> {
    let prefix = tools::target_dir(sh).join(format!("tools/ld64-{LINKER_VERSION}"));
    let packages = ["arm64", "64"].map(|name| format!("ld64_osx-{name}={LINKER_VERSION}"));
    let is_there = TARGETS.iter().all(|(_, _, linker)| prefix.join("bin").join(linker).is_file())
        || tools::conda(sh, &prefix, &packages.each_ref().map(String::as_str))?;
    ensure!(is_there, "install a conda client to fetch Apple's linker with, then try again");
    Ok(prefix.join("bin"))
}

struct Mac {
    cross: Cross,
    /// The compiler, and the tools that go with it.
    bin: PathBuf,
}

impl Mac {
    fn new(cross: Cross, processor: &str, linker: &Path) -> Result<Self> {
        let sh = &cross.sh;
        let root = cross.dir.join(format!("apple-{processor}"));
        let (sdk, bin) = (root.join("sdk"), sh.create_dir(root.join("bin"))?);
        make_sdk(sh, &sdk)?;

        // These tools go by the name under which they are called.
        let llvm = cross.rust.join("lib/rustlib/x86_64-unknown-linux-gnu/bin");
        let names = [("ar", "ar"), ("ranlib", "ar"), ("install_name_tool", "objcopy")];
        for (name, tool) in names.into_iter().chain([("nm", "nm"), ("objdump", "objdump")]) {
            cmd!(sh, "ln -sf {llvm}/llvm-{tool} {bin}/{name}").quiet().run()?;
        }
        let (sdk, linker, dir) = (sdk.display(), linker.display(), bin.display());
        // As maturin does, this leaves an extension's calls to Python for the interpreter to resolve.
        let script = format!(
            "#!/bin/sh\n\
             case \"$*\" in *libcodekem_python.dylib*) set -- \"$@\" -undefined dynamic_lookup;; esac\n\
             PATH=\"$PATH:$(dirname '{linker}')\" exec clang --target={processor}-apple-macos11 \
             -isysroot '{sdk}' --ld-path='{linker}' -mlinker-version={LINKER_VERSION} \
             -Wno-unused-command-line-argument \"$@\"\n"
        );
        sh.write_file(bin.join("cc"), script)?;
        cmd!(sh, "chmod +x {bin}/cc").quiet().run()?;
        let for_cmake = format!(
            "set(CMAKE_SYSTEM_NAME Darwin)\nset(CMAKE_C_COMPILER \"{dir}/cc\")\n\
             set(CMAKE_AR \"{dir}/ar\")\nset(CMAKE_RANLIB \"{dir}/ranlib\")\n\
             set(CMAKE_INSTALL_NAME_TOOL \"{dir}/install_name_tool\")\n"
        );
        sh.write_file(bin.join("toolchain.cmake"), for_cmake)?;

        cross.use_compiler(bin.join("cc"));
        sh.set_var(format!("AR_{}", cross.target.replace('-', "_")), bin.join("ar"));
        sh.set_var("SDKROOT", sdk.to_string());
        sh.set_var("MACOSX_DEPLOYMENT_TARGET", "11.0");
        Ok(Self { cross, bin })
    }

    /// Every crate and binding. With clippy as the compiler, one pass both lints and links.
    fn build(&self) -> Result<()> {
        let build = self.cross.cargo("build").arg("--all-features");
        Ok(build
            .env("RUSTC_WORKSPACE_WRAPPER", self.cross.rust.join("bin/clippy-driver"))
            .env("CLIPPY_ARGS", "-Dwarnings")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .run()?)
    }

    /// Installs it, and links the examples to it through pkg-config and through CMake.
    fn install_c_library(&self, prefix: &Path) -> Result<()> {
        let (Self { cross: Cross { sh, .. }, bin }, built) = (self, self.cross.built("debug"));
        let _cmake = sh.push_env("CMAKE_TOOLCHAIN_FILE", bin.join("toolchain.cmake"));
        let install = cmd!(sh, "make --silent -C bindings/c install PREFIX={prefix} CC={bin}/cc");
        install.arg(format!("ARCHIVE={}/libcodekem_c.a", built.display())).run()?;
        let header = sh.read_file(prefix.join("include/codekem.h"))?;
        let mut names = c::functions(&header);
        self.expect_exports(&prefix.join("lib/libcodekem.dylib"), &names)?;
        names.insert("rust_eh_personality");
        self.expect_exports(&prefix.join("lib/libcodekem.a"), &names)?;

        let flags =
            cmd!(sh, "pkg-config --cflags --libs {prefix}/lib/pkgconfig/codekem.pc").read()?;
        let compile = cmd!(sh, "{bin}/cc -std=c99 bindings/c/examples/seal.c -o {prefix}/seal");
        compile.args(c::STRICT).args(flags.split_whitespace()).run()?;
        let needs = cmd!(sh, "{bin}/objdump --macho --dylibs-used {prefix}/seal").read()?;
        let path = format!("\t{}/lib/libcodekem.0.dylib ", prefix.display());
        ensure!(needs.contains(&path), "the program would not find the library:\n{needs}");

        let build = prefix.join("examples");
        cmd!(sh, "cmake -S bindings/c/examples -B {build} -DCMAKE_PREFIX_PATH={prefix}")
            .ignore_stdout()
            .run()?;
        Ok(cmd!(sh, "cmake --build {build}").ignore_stdout().run()?)
    }

    fn install_provider(&self, folder: &Path) -> Result<()> {
        let (sh, module) =
            (&self.cross.sh, self.cross.built("debug").join("libcodekem_openssl.dylib"));
        let install = cmd!(sh, "make --silent -C bindings/openssl install SUFFIX=dylib");
        let lines = install.env("MODULE", module).env("MODULESDIR", folder).read()?;
        let named = lines.lines().find_map(|line| line.strip_prefix("module = "));
        let named = named.context("the configuration names no module")?.trim_matches('"');
        self.expect_exports(Path::new(named), &["OSSL_provider_init"].into())
    }

    fn expect_exports(&self, library: &Path, expected: &BTreeSet<&str>) -> Result<()> {
        let Self { cross: Cross { sh, .. }, bin } = self;
        let listed =
            cmd!(sh, "{bin}/nm --no-llvm-bc --defined-only --extern-only -j {library}").read()?;
        let found: BTreeSet<_> = listed.lines().filter_map(|it| it.strip_prefix('_')).collect();
        ensure!(found == *expected, "{} exports {found:?}, not {expected:?}", library.display());
        Ok(())
    }
}

fn make_sdk(sh: &Shell, sdk: &Path) -> Result<()> {
    let python = tools::environment(sh, "zig", &format!("ziglang=={ZIG_VERSION}"))?.join("python");
    let zig = cmd!(sh, "{python} -c 'import ziglang; print(ziglang.__path__[0])'").read()?;
    let lib = sh.create_dir(sdk.join("usr/lib"))?;
    cmd!(sh, "ln -sfn {zig}/lib/libc/include/any-macos-any {sdk}/usr/include").quiet().run()?;
    let header = sh.read_file("dev/xtask/src/ports/common_random.h")?;
    sh.write_file(sdk.join("usr/local/include/CommonCrypto/CommonRandom.h"), header)?;
    // The first three are one library on a Mac too. Rust asks for the last, and calls none of it.
    for name in ["System", "c", "m", "iconv"] {
        cmd!(sh, "ln -sf {zig}/lib/libc/darwin/libSystem.tbd {lib}/lib{name}.tbd").quiet().run()?;
    }
    Ok(())
}
