//! The C library for hosts, tested as it is installed.

use crate::tools;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use xshell::{Cmd, Shell, cmd};

pub const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];

/// The part `c`: the examples in Rust, then the library as the test profile builds it.
pub fn test(sh: &Shell) -> Result<()> {
    build_examples(sh)?;
    let built = tools::target_dir(sh).join("debug");
    prints(cmd!(sh, "{built}/examples/seal"), "attack at dawn")?;
    prints(cmd!(sh, "{built}/examples/kem bike-1"), "bike-1 (caution): the secrets agree")?;

    install_tools(sh)?;
    let scratch = tempfile::tempdir()?;
    let (prefix, stage) = (scratch.path().join("prefix"), scratch.path().join("stage"));
    let archive = archive(sh)?;
    let install = || cmd!(sh, "make --silent -C bindings/c install ARCHIVE={archive}");
    install().arg(format!("PREFIX={}", prefix.display())).run()?;
    check(sh, &prefix)?;

    // As a distribution stages it. CMake must find it there, away from its prefix.
    let usr = scratch.path().join("usr").display().to_string();
    install()
        .args([format!("PREFIX={usr}"), format!("LIBDIR={usr}/lib/host")])
        .env("DESTDIR", &stage)
        .run()?;
    ensure!(!sh.path_exists(&usr), "something was installed outside DESTDIR");
    let libdir = stage.join(&usr[1..]).join("lib/host");
    let flags = cmd!(sh, "pkg-config --cflags --libs {libdir}/pkgconfig/codekem.pc");
    prints(flags, &format!("-I{usr}/include -L{usr}/lib/host -lcodekem"))?;
    with_cmake(sh, &libdir.join("cmake"))
}

/// With examples among the targets, the features are those of the part `unit`, and so are the builds.
pub fn build_examples(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo build --locked --all-features --profile test --lib --examples").run()?)
}

/// Builds the library alone, as the Makefile does. Beside other packages it would get their
/// features, and with those allocations that abort.
fn archive(sh: &Shell) -> Result<PathBuf> {
    let build = cmd!(sh, "cargo build --locked --profile test --package codekem-c");
    let dir = without_alloc(sh);
    build.env("CARGO_TARGET_DIR", &dir).run()?;
    Ok(dir.join("debug/libcodekem_c.a"))
}

/// Where the builds without `alloc` go. In the usual folder, another part may write the same
/// archive with that feature at any time.
pub fn without_alloc(sh: &Shell) -> PathBuf {
    tools::target_dir(sh).join("c")
}

pub fn install_tools(sh: &Shell) -> Result<()> {
    tools::cmake(sh)?;
    tools::program(sh, "c++", "g++")?;
    tools::program(sh, "pkg-config", "pkg-config")?;
    tools::library(sh, "libssl-dev")
}

/// Builds and runs the examples and the tests against the library under `prefix`.
pub fn check(sh: &Shell, prefix: &Path) -> Result<()> {
    exports(sh, prefix)?;
    with_pkg_config(sh, &prefix.join("lib"))?;
    with_cmake(sh, prefix)
}

pub fn prints(command: Cmd, expected: &str) -> Result<()> {
    let printed = command.read()?;
    ensure!(printed.trim() == expected, "`{command}` printed {printed:?}, not {expected:?}");
    Ok(())
}

/// The names of the functions that the header declares.
pub fn functions(header: &str) -> BTreeSet<&str> {
    let declarations = header.lines().filter(|line| line.starts_with(char::is_lowercase));
    let names = declarations.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    names.filter(|name| name.starts_with("codekem_")).collect()
}

/// Both libraries define the header's functions, and nothing else.
fn exports(sh: &Shell, prefix: &Path) -> Result<()> {
    let header = sh.read_file(prefix.join("include/codekem.h"))?;
    let declared = functions(&header);
    for (library, table) in [("libcodekem.a", "--extern-only"), ("libcodekem.so", "--dynamic")] {
        let listed = cmd!(sh, "nm --defined-only {table} {prefix}/lib/{library}").read()?;
        let defined: BTreeSet<_> = listed.lines().filter_map(|it| it.split(' ').nth(2)).collect();
        ensure!(defined == declared, "{library} exports {defined:?}, not {declared:?}");
    }
    Ok(())
}

fn with_pkg_config(sh: &Shell, libdir: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let program = &scratch.path().join("program");
    let _search = sh.push_env("PKG_CONFIG_PATH", libdir.join("pkgconfig"));
    let _load = sh.push_env("LD_LIBRARY_PATH", libdir);
    let build = |compiler: Cmd, query: &[&str]| -> Result<Cmd> {
        let flags = cmd!(sh, "pkg-config --cflags --libs {query...}").read()?;
        compiler.args(STRICT).arg("-o").arg(program).args(flags.split_whitespace()).run()?;
        Ok(cmd!(sh, "{program}"))
    };

    let seal = "bindings/c/examples/seal.c";
    prints(build(cmd!(sh, "cc -std=c99 {seal}"), &["codekem"])?, "attack at dawn")?;
    let needs = cmd!(sh, "readelf --dynamic {program}").read()?;
    ensure!(needs.contains("[libcodekem.so.0]"), "the program does not ask for the soname");
    let linked = build(cmd!(sh, "cc -std=c99 -static {seal}"), &["--static", "codekem"])?;
    prints(linked, "attack at dawn")?;
    for compiler in [cmd!(sh, "cc -std=c99"), cmd!(sh, "c++ -std=c++11 -x c++")] {
        let ported = build(compiler.arg("bindings/c/examples/pqclean.c"), &["codekem"])?;
        prints(ported, "mceliece348864: the secrets agree")?;
    }

    let mut sources = sh.read_dir("bindings/c/tests")?;
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    // Lazy binding would save registers on the stack, which a test searches for secrets.
    let compiler = cmd!(sh, "cc -std=c99 -O1 -pthread -Wl,-z,now {sources...}");
    Ok(build(compiler, &["codekem", "libcrypto"])?.run()?)
}

fn with_cmake(sh: &Shell, search: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (build, flags) = (scratch.path(), STRICT.join(" "));
    let configure = cmd!(sh, "cmake -S bindings/c/examples -B {build} -DCMAKE_C_FLAGS={flags}");
    configure.arg(format!("-DCMAKE_PREFIX_PATH={}", search.display())).ignore_stdout().run()?;
    cmd!(sh, "cmake --build {build}").ignore_stdout().run()?;
    prints(cmd!(sh, "{build}/seal"), "attack at dawn")?;
    prints(cmd!(sh, "{build}/kem bike-1"), "bike-1 (caution): the secrets agree")
}
