//! Patterson's algorithm, by the one command and step by step.

use super::{Code, Core, SMALL, TINY, WIDE, decode, start, status};
use codekem::research::{self, Mode, Options};
use codekem_device::coprocessor::socket::Socket;
use codekem_device::coprocessor::{Coprocessor, Register, Size, Status, Step, Stepwise};
use codekem_goppa::research::patterson::Patterson;
use codekem_math::{bits, polynomial::Polynomial};
use codekem_rtl_check::coprocessor::{Simulated, listen, serve};
use rand::rngs::StdRng;
use std::{path::Path, thread, time::Duration};

/// Zero, one error at the element 0, and errors of these weights.
fn words(code: &Code, weights: impl IntoIterator<Item = usize>, rng: &mut StdRng) -> Vec<Vec<u8>> {
    let zero = code.support.iter().position(|&alpha| alpha == 0).unwrap() as u32;
    let special = [&[][..], &[zero]].map(|places| bits::from_positions(code.size.n, places));
    special.into_iter().chain(weights.into_iter().map(|weight| code.error(weight, rng))).collect()
}

/// Without stalls, every step must end in the same cycle for all words.
fn check_the_command(core: &mut Core, code: &Code, words: &[Vec<u8>]) {
    let mut first = None;
    for word in words {
        let (mut error, mut laps) = (vec![0xff; word.len()], Vec::new());
        core.bus().cycles = 0;
        let verdict = core.decode(word, &mut error, &mut |step, bus| laps.push((step, bus.cycles)));
        assert_eq!((status(verdict), error), code.decode(word));
        assert_eq!(Vec::from_iter(laps.iter().map(|lap| lap.0)), Step::ALL);
        if core.bus().bench.stalls == 0 {
            assert_eq!(&laps, first.get_or_insert(laps.clone()));
        }
    }
}

fn check_the_steps(core: &mut Core, code: &Code, words: &[Vec<u8>]) {
    let mut steps = Stepwise::new(core, &code.g, &code.support).unwrap();
    for word in words {
        let mut error = vec![0xff; word.len()];
        let verdict = status(steps.decode(word, &mut error, &mut |_, _| ()));
        assert_eq!((verdict, error), code.decode(word));
    }
}

#[test]
fn both_ways_agree_with_the_host_at_every_weight() {
    let rng = &mut crate::rng();
    for (size, stalls) in [(SMALL, 0), (SMALL, 50), (WIDE, 0), (WIDE, 30)] {
        let core = &mut start(size, stalls);
        for _ in 0..3 {
            let code = Code::set(core, rng);
            let Size { n, t, .. } = code.size;
            let words = words(&code, (1..t + 3).chain([n / 2, n]).cycle().take(50), rng);
            assert!(words.iter().any(|word| code.decode(word).0.is_err()));
            check_the_command(core, &code, &words);
            check_the_steps(core, &code, &words[..16]);
        }
    }
}

/// These include codewords other than zero, and every syndrome.
#[test]
fn every_word_of_the_smallest_code_decodes_as_on_the_host() {
    let (rng, core) = (&mut crate::rng(), &mut start(TINY, 0));
    let (code, words) = (Code::set(core, rng), Vec::from_iter((0..=255).map(|byte| vec![byte])));
    check_the_command(core, &code, &words);
    check_the_steps(core, &code, &words);
}

#[test]
fn the_cycles_depend_on_no_key() {
    let (rng, core) = (&mut crate::rng(), &mut start(SMALL, 0));
    let timings = [(); 5].map(|()| {
        core.bus().cycles = 0;
        let word = Code::set(core, rng).error(9, rng);
        assert_eq!(decode(core, &word), (Ok(()), word));
        core.bus().cycles
    });
    assert_eq!(timings, [timings[0]; 5]);
}

/// A syndrome may then have no inverse. The host copes with that, and the core reports a failure.
#[test]
fn a_reducible_g_never_gives_a_wrong_error() {
    let (rng, core) = (&mut crate::rng(), &mut start(SMALL, 0));
    let mut code = Code::new(Size { t: 8, ..core.size() }, rng);
    let outside = (0..).find(|alpha| !code.support.contains(alpha)).unwrap();
    let g = code.ring.mul(&Polynomial::new(&code.g), &Polynomial::new(&[outside, 1]));
    let backend = codekem_arch::Backend::current();
    code.patterson = Patterson::new(backend, 8, g.coefficients(), &code.support).unwrap();
    core.set_code(g.coefficients(), &code.support).unwrap();

    let mut failures = 0;
    for word in words(&code, [9; 800], rng) {
        let result = decode(core, &word);
        if result != code.decode(&word) {
            assert_eq!(result, (Err(Status::Undecodable), vec![0; 25]));
            failures += 1;
        }
    }
    // One syndrome in 256 has that root.
    assert!((1..12).contains(&failures), "{failures}");
}

#[test]
fn a_wipe_leaves_nothing_of_the_past() {
    let rng = &mut crate::rng();
    for size in [SMALL, WIDE] {
        let states = [0, 2].map(|extra| {
            let core = &mut start(size, 0);
            let code = Code::set(core, rng);
            let words = words(&code, [code.size.t + extra], rng);
            check_the_steps(core, &code, &words);
            core.product(Register::R7, [Register::R6; 2], code.g.len()).unwrap();
            check_the_command(core, &code, &words);
            let before = core.bus().bench.state();
            core.wipe().unwrap();
            (before, core.bus().bench.state())
        });
        assert!(states[0].0 != states[1].0 && states[0].1 == states[1].1);
    }
}

#[test]
fn the_library_decrypts_both_ways_through_the_socket() {
    let rng = &mut crate::rng();
    let scheme = "goppa-mceliece:m=8,n=195,t=9,key=textbook".parse().unwrap();
    let (public, secret) = research::generate(scheme, Options::new(), rng).unwrap();
    let (message, (_, g, support)) = ([7; 100], secret.goppa_code().unwrap());
    let ciphertext = public.encrypt(&message, Options::new().mode(Mode::Textbook), rng).unwrap();
    let decrypt = |find_error: &mut dyn FnMut(&[u8], &mut [u8]) -> bool| {
        let options = Options::new().mode(Mode::Textbook).find_error(find_error);
        secret.decrypt(&ciphertext, options).map(|it| it.to_vec()).ok()
    };

    // A socket that an earlier simulator left is replaced, but one in use is not.
    let path = std::env::temp_dir().join(format!("codekem-{}.sock", std::process::id()));
    drop(listen(&path).unwrap());
    let listener = listen(&path).unwrap();
    assert!(listen(&path).is_err() && listen(Path::new(env!("CARGO_TARGET_TMPDIR"))).is_err());
    listener.accept().unwrap();
    let silent = Socket::connect(&path, Duration::from_millis(20)).unwrap_err();
    assert_eq!(silent.to_string(), "the simulator does not answer");
    listener.accept().unwrap();

    thread::spawn(move || serve(listener.incoming().flatten().take(1), &Simulated::new(SMALL)));
    let core =
        &mut Coprocessor::new(Socket::connect(&path, Duration::from_secs(600)).unwrap()).unwrap();
    std::fs::remove_file(path).unwrap();
    let mut steps = Stepwise::new(core, g, support).unwrap();
    let stepwise = decrypt(&mut |word, error| steps.decode(word, error, &mut |_, _| ()).is_ok());
    let whole = decrypt(&mut |word, error| core.decode(word, error, &mut |_, _| ()).is_ok());
    assert_eq!([stepwise, whole], [Some(message.to_vec()), Some(message.to_vec())]);
    assert!(core.bus().cycles() > 0 && decrypt(&mut |_, _| false).is_none());
}

mod long {
    use super::*;

    #[test]
    #[ignore = "a long simulation"]
    fn the_papers_code_decodes_in_fixed_time() {
        let rng = &mut crate::rng();
        for (preset, most) in [(0, 400_000), (2, 45_000)] {
            let core = &mut start(&[("M", 13), ("N", 8192), ("T", 315), ("Preset", preset)], 0);
            let code = Code::set(core, rng);
            check_the_command(core, &code, &words(&code, [2, 158, 314, 315, 316, 4096], rng));
            assert!(core.bus().cycles <= most);
        }
    }
}
