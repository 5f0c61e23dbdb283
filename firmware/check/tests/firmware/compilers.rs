//! The standard KEMs under other compilers, flags and processors than the CMake project's.

use codekem::kem;
use codekem_firmware_check::hqc::{Hqc, SCHEME};
use codekem_firmware_check::mceliece::{Stream, on_host, scheme};
use codekem_firmware_check::{Build, Run, bytes, compiler, kem_sources, stream};
use codekem_support::{output, run};
use std::process::Command;

const LEVELS: [&str; 3] = ["-Os", "-O2", "-O3 -flto"];
const GCC: &str = "arm-none-eabi-gcc";
const CLANG: &str = "clang --target=arm-none-eabi";

/// The status of the taint check's program under Valgrind, and its report.
fn taint(command: &str) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("taint");
    run(compiler(command)
        .args(["-fuse-ld=lld"].iter().filter(|_| command.starts_with("clang")))
        .args(["-include", "valgrind/memcheck.h", "sim/taint.c"])
        .arg("-DCKEM_DECLASSIFY(it)=(void)VALGRIND_MAKE_MEM_DEFINED(&it, sizeof it)")
        .args(kem_sources().iter().filter(|name| name.ends_with(".c")))
        .arg("-o")
        .arg(&program));
    let ran = output(Command::new("valgrind").args(["--quiet", "--error-exitcode=9"]).arg(program));
    (ran.status.code(), String::from_utf8_lossy(&ran.stderr).into())
}

#[test]
fn by_default_no_branch_or_address_depends_on_a_secret() {
    for command in
        ["gcc", "clang"].iter().flat_map(|it| LEVELS.map(|level| format!("{it} {level}")))
    {
        assert_eq!(taint(&command), (Some(0), String::new()), "{command}");
    }
    // The control: with the option, addresses do.
    let (status, report) = taint("gcc -O2 -DCKEM_NO_DATA_CACHE");
    assert!(status == Some(9) && report.contains("Use of uninitialised value"), "{report}");
    assert!(!report.contains("Conditional jump"), "{report}");
}

fn assert_alike([first, second]: [Run; 2], what: &str) {
    assert_eq!((first.cycles, first.trace), (second.cycles, second.trace), "the time of {what}");
    let differs = |at: &usize| first.residue[*at] != second.residue[*at];
    let depths = Vec::from_iter((0..first.stack).filter(differs).map(|at| first.stack - at));
    assert!(depths.is_empty(), "{what} leaves secrets at {depths:?} of {} bytes", first.stack);
}

/// The results are the host's, and neither the time nor the stack afterwards shows a secret.
fn check(command: String) {
    let command: &str = command.leak();
    let mut hqc = Hqc::new(Build::custom(command));
    // The sampler drops no draw for these two keys.
    let [first, second] = [0, 1].map(|seed| {
        let (public, secret) = kem::generate(SCHEME, &mut stream(seed)).unwrap();
        let (mut ciphertext, shared) = public.encapsulate(&mut stream(!seed)).unwrap();
        let (generate, made) = hqc.generate(&bytes(seed, 32));
        assert!(made == [public.as_bytes(), secret.as_bytes()], "{command}");
        let (encapsulate, made) = hqc.encapsulate(public.as_bytes(), &bytes(!seed, 32));
        assert!(made == [&ciphertext, shared.as_bytes()], "{command}");
        let (load, key) = hqc.load(secret.as_bytes());
        ciphertext[0] ^= seed as u8;
        let (decapsulate, found) = hqc.decapsulate(&key, &ciphertext);
        assert_eq!(found, secret.decapsulate(&ciphertext).unwrap().as_bytes(), "{command}");
        [generate, encapsulate, load, decapsulate]
    });
    for (index, runs) in first.into_iter().zip(second).enumerate() {
        assert_alike(runs.into(), &format!("HQC's call {index}, by {command}"));
    }

    let (set, mut chip) = (5, Stream::new(Build::custom(command)));
    let key = bytes(1, scheme(set).public_key_len());
    let key = kem::PublicKey::from_bytes(scheme(set), &key).unwrap();
    let [first, second] = [0, 17].map(|offset| {
        let draws = (0..128).flat_map(|i: u16| (offset + 23 * i).to_le_bytes());
        let draws = Vec::from_iter(draws);
        let mut source = codekem_kat::FromFn(|out: &mut [u8]| out.copy_from_slice(&draws));
        let (pool, expected) = on_host(&key, &mut source);
        let (runs, made) = chip.encapsulate(set, &pool, key.as_bytes().chunks(1 << 16));
        assert_eq!(made, expected, "{command}");
        runs
    });
    for (index, runs) in first.into_iter().zip(second).enumerate() {
        assert_alike(runs.into(), &format!("McEliece's call {index}, by {command}"));
    }
}

#[test]
fn gcc_keeps_the_secrets_at_every_level() {
    LEVELS.map(|level| format!("{GCC} {level} -DCKEM_NO_DATA_CACHE")).into_iter().for_each(check);
}

#[test]
fn clang_keeps_the_secrets_at_every_level() {
    LEVELS.map(|level| format!("{CLANG} {level} -DCKEM_NO_DATA_CACHE")).into_iter().for_each(check);
}

#[test]
fn so_does_the_default_for_a_chip_with_a_cache() {
    [format!("{GCC} -O3 -flto"), format!("{CLANG} -Os")].into_iter().for_each(check);
}

fn assembly(command: &str, source: &str) -> String {
    run(compiler(command).args(["-S", "-o-", source]))
}

/// Cortex-M3's long products, and the routines for cores with no multiplier, stop early.
#[test]
fn hqc_has_no_product_whose_time_could_vary() {
    let folder = tempfile::tempdir().unwrap();
    let control = folder.path().join("control.c");
    let text = "unsigned high(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }";
    std::fs::write(&control, text).unwrap();
    let varies = |code: &str| {
        ["umull", "umlal", "smull", "smlal", "__mul"].iter().any(|it| code.contains(it))
    };
    for target in [
        format!("{GCC} -mcpu=cortex-m3 -mthumb"),
        format!("{CLANG} -mcpu=cortex-m3"),
        "clang --target=riscv32 -march=rv32i".into(),
    ] {
        for command in ["-Os", "-O2", "-O3"].map(|level| format!("{target} {level}")) {
            assert!(varies(&assembly(&command, control.to_str().unwrap())));
            for source in
                kem_sources().iter().filter(|it| it.contains("hqc") || it.contains("barrel"))
            {
                assert!(!varies(&assembly(&command, source)), "{source}, by {command}");
            }
        }
    }
}

/// A user's project, which names its processor only to the C compiler.
#[test]
fn each_cortex_m_links_and_gets_the_assembly_if_it_can_run_it() {
    let firmware = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let project = format!(
        "cmake_minimum_required(VERSION 3.21)
        project(user C ASM)
        add_subdirectory({firmware} codekem)
        add_executable(user main.c)
        target_link_libraries(user codekem::firmware --specs=nosys.specs)"
    );
    let main = "#include <codekem/hqc.h>
        ckem_hqc1_key key; uint8_t seed[32]; int main(void) { ckem_hqc1_load(&key, seed); }";
    for (core, has_assembly) in [("m0plus", false), ("m33", true), ("m7", true)] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("CMakeLists.txt"), &project).unwrap();
        std::fs::write(folder.path().join("main.c"), main).unwrap();
        let inside = |program: &str, arguments: &[&str]| {
            run(Command::new(program).current_dir(&folder).args(arguments))
        };
        let system = "-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY";
        let own = [
            format!("-DCMAKE_C_COMPILER={GCC}"),
            format!("-DCMAKE_C_FLAGS=-mcpu=cortex-{core} -mthumb"),
        ];
        inside("cmake", &Vec::from_iter(system.split(' ').chain([".", &own[0], &own[1]])));
        inside("cmake", &["--build", "."]);
        let code = inside("arm-none-eabi-objdump", &["--disassemble=ckem_add_window", "user"]);
        assert_eq!(code.contains("umaal"), has_assembly, "{core}");
    }
}
