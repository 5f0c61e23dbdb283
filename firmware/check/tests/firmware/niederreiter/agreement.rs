//! The chip does what the host does.

use super::*;
use codekem::research::{self, Label, Options};
use codekem_firmware_check::figures::niederreiter::round_trip;
use codekem_firmware_check::niederreiter::{Engines, SETS};
use codekem_firmware_check::{Chip, bytes};
use codekem_mdpc::research::decoding::syndrome;
use sha2::{Digest, Sha256};

#[test]
fn equal_seeds_give_the_host_librarys_keys_and_ciphertexts() {
    let builds = [FAST, SMALL].into_iter().flat_map(|build| SETS.map(|set| (build, set)));
    for (build, set) in builds.chain([(FAST.plain(), SETS[0])]) {
        let scheme = format!("qcmdpc-niederreiter-{}", set.r).parse().unwrap();
        let (public, secret) = research::generate(scheme, Options::new(), &mut stream(1)).unwrap();
        let ciphertext = public.encrypt(b"Niederreiter", Options::new(), &mut stream(2)).unwrap();
        let [public, secret, ciphertext] = [&public.to_bytes(), &*secret.to_bytes(), &ciphertext]
            .map(|it| Label::split(it).unwrap().1.to_vec());

        let mut device = Niederreiter::new(build, set);
        device.offset = 1;
        let (keygen, chips_public, chips_secret) = device.keygen(&bytes(1, 2000));
        assert_eq!((keygen.result, &chips_public, &chips_secret), (0, &public, &secret));
        let (encrypt, chips) = device.encrypt(&public, b"Niederreiter", &bytes(2, 2000));
        assert_eq!((encrypt.result, &chips), (0, &ciphertext));
        let (decrypt, len, message) = device.decrypt(&secret, &ciphertext);
        assert_eq!(&message[..len], b"Niederreiter");
        let stack = keygen.stack.max(encrypt.stack).max(decrypt.stack);
        assert!(device.chip.static_ram + stack <= if build.small { 4096 } else { 12_288 });
    }
}

#[test]
fn the_cycles_meet_their_targets() {
    let targets = [[6_000_000, 300_000, 2_500_000], [22_000_000, 700_000, 12_000_000]];
    for (set, targets) in SETS.into_iter().zip(targets) {
        let cycles = round_trip(&mut Niederreiter::new(FAST, set), 0).map(|run| run.cycles);
        assert!(cycles.iter().zip(targets).all(|(&it, most)| it <= most), "{cycles:?}");
    }
    let (host, mut device) = (Host::new(SETS[1], 0), Niederreiter::new(SMALL, SETS[1]));
    let (run, ..) = device.decrypt(&host.secret, &host.encrypt(&[0; 32], 1));
    assert!(run.result == 0 && run.cycles <= 40_000_000);
}

/// At the real sizes hardly one block in 2^1000 has no inverse. At r = 127, one in eight has none.
#[test]
fn a_block_with_no_inverse_is_drawn_again() {
    let set = Set { r: 127, d: 7, t: 2 };
    for build in [FAST, SMALL] {
        let (mut chip, mut redrawn) = (Chip::new(build, &["ckem_make_keys"]), None);
        let mut keygen = |random: &[u8]| {
            chip.clear();
            let set = chip.put(&[&[127, 0, 7, 2][..], &[0; 12]].concat());
            let arguments = [set, chip.reserve(16), chip.reserve(60), chip.random(random)];
            let status = chip.call("ckem_make_keys", &arguments).result;
            (status, chip.get(arguments[1], 16), chip.get(arguments[2], 60))
        };
        for seed in 0..40 {
            let (host, random) = (Host::new(set, seed), bytes(seed, 400));
            let first: Vec<_> = random.chunks(2).take(7).map(|it| u32::from(it[0] & 127)).collect();
            let is_block = (0..7).all(|i| first[i] < 127 && !first[..i].contains(&first[i]));
            if is_block && host.h()[7..] != first {
                redrawn = Some((first, pack(&[&host.h()[7..], &host.h()[..7]].concat())));
            }
            assert_eq!(keygen(&random), (0, host.public, host.secret));
        }
        // A source that repeats such a block, and one that fails at each draw in turn.
        let (block, rest) = redrawn.expect("some first block has no inverse");
        let (stuck, pool) = (pack(&block).repeat(200), [pack(&block), rest].concat());
        for random in (0..=21).map(|draws| &pool[..2 * draws]).chain([&stuck[..]]) {
            assert_eq!(keygen(random), (RANDOMNESS, vec![0; 16], vec![0; 60]));
        }
    }
}

#[test]
fn each_side_decrypts_the_others_messages_of_any_length_and_alignment() {
    let (host, mut device) = (Host::new(SETS[0], 3), Niederreiter::new(FAST, SETS[0]));
    for (i, len) in
        [0, 1, 15, 16, 17, 31, 47, 48, 63, 64, 65, 80, 200, 3000].into_iter().enumerate()
    {
        (device.offset, device.in_place) = (i % 4, i % 3 == 1);
        let (seed, message) = (len as u64, bytes(4, len));
        let (_, ciphertext) = device.encrypt(&host.public, &message, &bytes(seed, 1000));
        assert_eq!(ciphertext, host.encrypt(&message, seed));
        assert_eq!(host.decrypt(FAST, &ciphertext).unwrap(), message);
        assert_eq!(decrypt(&mut device, &host.secret, &ciphertext), Ok(message));
    }
}

#[test]
fn the_bare_scheme_takes_an_error_in_either_block_or_at_their_edges() {
    for set in SETS {
        let (host, r) = (Host::new(set, 5), set.r as u32);
        let first = positions(0, set.r, set.t, &[]);
        let last = first.iter().map(|it| it + r).collect();
        let edges = positions(1, 2 * set.r, set.t, &[0, r - 1, r, 2 * r - 1]);
        let odd = positions(2, set.r, set.t, &[r]);
        let mut device = Niederreiter::new(FAST, set);
        for error in [&first, &last, &edges, &odd] {
            assert_eq!(device.encrypt_bare(&host.public, &pack(error)).1, host.syndrome(error));
        }
        assert!(agrees(&host, &mut device, FAST, &host.syndrome(&edges)));
        assert!(agrees(&host, &mut Niederreiter::new(SMALL, set), SMALL, &host.syndrome(&edges)));
    }
}

/// Checks that the chip decodes as the host does, and says whether they found an error.
fn agrees(host: &Host, device: &mut Niederreiter, build: Build, syndrome: &[u8]) -> bool {
    let found = niederreiter::decrypt(&host.key, &mut host.decoder(build), syndrome);
    let (run, error) = device.decrypt_bare(&host.secret, syndrome);
    let expected = found.map_or((DECRYPT, vec![0; 2 * host.set.t]), |it| (0, pack(&it)));
    assert_eq!((run.result, error), expected);
    assert!(run.stack <= if build.small { 4096 } else { 12_288 });
    run.result == 0
}

/// An error that shares many positions with h₀ is hard to decode.
#[test]
fn the_decoders_fail_and_retry_where_the_hosts_do() {
    for (build, set) in [(FAST, SETS[0]), (FAST, SETS[1]), (SMALL, SETS[0]), (SMALL, SETS[1])] {
        let (host, mut device) = (Host::new(set, 6), Niederreiter::new(build, set));
        let (h, mut decoder) = (host.h(), host.decoder(build));
        // Failures, and successes that take five passes or a retry. With the larger set, a
        // failure of the small decoder takes too long to simulate.
        let late = if build.small { 6 } else { 5 };
        let mut wanted = if set.r == 4801 { [2, 2] } else { [usize::from(!build.small), 1] };
        for seed in 0..5000 {
            let error = positions(seed, 2 * set.r, set.t, &h[..5 + seed as usize % (set.d / 2)]);
            let private = syndrome(Backend::current(), host.key.public_key().params(), &h, &error);
            let kind = match decoder.decode(&h, &private, &mut Vec::new()) {
                None => 0,
                Some(passes) if passes >= late => 1,
                Some(_) => continue,
            };
            if wanted[kind] > 0 {
                wanted[kind] -= 1;
                assert_eq!(agrees(&host, &mut device, build, &host.syndrome(&error)), kind == 1);
            }
            if wanted == [0; 2] {
                break;
            }
        }
        assert_eq!(wanted, [0; 2], "{build:?} {set:?}");
    }
}

#[test]
fn an_error_of_another_weight_is_refused() {
    let (set, host) = (SETS[0], Host::new(SETS[0], 7));
    for build in [FAST, SMALL] {
        let mut device = Niederreiter::new(build, set);
        for weight in [0, set.t - 1, set.t + 1] {
            let syndrome = host.syndrome(&positions(8, 2 * set.r, weight, &[]));
            assert!(!agrees(&host, &mut device, build, &syndrome));
        }
    }
}

#[test]
fn after_a_decoding_failure_the_keys_come_from_sigma() {
    let [host, other] = [9, 10].map(|seed| Host::new(SETS[0], seed));
    let (mut device, random) = (Niederreiter::new(FAST, SETS[0]), bytes(11, 1000));
    let undecodable = &other.encrypt(b"forged", 11)[..SETS[0].element_len()];
    for (prefix, expected) in [(&host.sigma[..], Some(b"forged".to_vec())), (&[], None)] {
        let digest = Some(Sha256::digest([prefix, undecodable].concat()).into());
        device.engines = Some(Engines { digest, ..Engines::default() });
        let (_, ciphertext) = device.encrypt(&other.public, b"forged", &random);
        device.engines = None;
        assert_eq!(host.decrypt(FAST, &ciphertext), expected);
        assert_eq!(decrypt(&mut device, &host.secret, &ciphertext), expected.ok_or(DECRYPT));
    }
}

#[test]
fn each_hook_is_used_if_it_is_there() {
    let (host, mut device) = (Host::new(SETS[0], 12), Niederreiter::new(FAST, SETS[0]));
    let message = bytes(13, 100);
    // CMAC makes 13 calls, and CBC 2 to encrypt or 3 to decrypt.
    for (missing, calls) in [
        ([false; 3], [16, 18]),
        ([true, false, false], [1, 5]),
        ([false, true, true], [15, 13]),
        ([true; 3], [0, 0]),
    ] {
        device.engines = Some(Engines { missing, ..Engines::default() });
        let (_, ciphertext) = device.encrypt(&host.public, &message, &bytes(14, 1000));
        assert_eq!((&ciphertext, device.hook_calls()), (&host.encrypt(&message, 14), calls[0]));
        assert_eq!(decrypt(&mut device, &host.secret, &ciphertext).unwrap(), message);
        assert_eq!(device.hook_calls(), calls[1]);
    }
}
