//! Searches the stack and freed memory for the very secrets of an operation: its seeds, messages
//! and shared secrets.

use crate::{CHOOSING, FREED};
use codekem::family::Sample;
use codekem::kem::Encoding;
use codekem::{Identity, Scheme, kem};
use codekem_kat::FromFn;
use rand::{CryptoRng, Rng, SeedableRng, rngs::StdRng};
use shake::{ExtendableOutput, Shake256};
use std::alloc::{GlobalAlloc, System};
use std::collections::HashMap;
use std::hint::black_box;
use std::os::unix::fs::FileExt;

const DEPTH: usize = 512 << 10;

/// So many bytes of a secret in a row count as a copy of it.
const PIECE: usize = 8;

/// Named secrets, each cut into every piece that it has.
#[derive(Default)]
struct Secrets(HashMap<[u8; PIECE], &'static str>);

impl Secrets {
    fn add(&mut self, name: &'static str, secret: &[u8]) {
        // Sparse keys have runs of zeros, and one has a run of ones.
        let is_telling =
            |piece: &&[u8]| piece.iter().filter(|b| !matches!(b, 0 | 0xff)).count() > 5;
        let pieces = secret.windows(PIECE).filter(is_telling);
        self.0.extend(pieces.map(|piece| (piece.try_into().unwrap(), name)));
    }

    fn find_in(&self, memory: &[u8]) -> Option<&'static str> {
        let used = memory.windows(PIECE).filter(|piece| *piece != [0; PIECE]);
        used.filter_map(|piece| self.0.get(piece).copied()).next()
    }

    /// What `work` leaves of these on the stack, and in freed memory. Its result is dropped where
    /// it was returned, as by a caller who does not move it.
    #[inline(never)]
    fn left_by<T>(&self, mut work: impl FnMut() -> T) -> [Option<&'static str>; 2] {
        #[inline(never)]
        fn clear_stack() -> u64 {
            black_box(&[black_box(0u8); DEPTH]).as_ptr() as u64
        }
        let memory = std::fs::File::open("/proc/self/mem").unwrap();
        let mut stack = vec![0; DEPTH];
        let run: &mut dyn FnMut() = &mut || {
            let result = work();
            black_box(&result);
        };
        // Reading the stack overwrites its top, so the work runs further down.
        let mut run_deeper = || {
            let cushion = [0u8; 4096];
            black_box(&cushion);
            black_box(&mut *run)();
            black_box(&cushion);
        };
        FREED.set(Some(Vec::with_capacity(1 << 12)));
        let bottom = clear_stack();
        black_box::<&mut dyn FnMut()>(&mut run_deeper)();
        memory.read_exact_at(&mut stack, bottom).unwrap();

        let mut in_heap = None;
        for (block, layout) in FREED.take().unwrap() {
            let mut copy = vec![0; layout.size()];
            memory.read_exact_at(&mut copy, block as u64).unwrap();
            in_heap = in_heap.or(self.find_in(&copy));
            // SAFETY: its owner freed it, and the allocator has held it back since.
            unsafe { System.dealloc(block, layout) }
        }
        [self.find_in(&stack), in_heap]
    }
}

/// Gives out the same bytes each time, and leaves no copy of them itself.
fn replay(mut bytes: &[u8]) -> impl CryptoRng {
    FromFn(move |out: &mut [u8]| out.copy_from_slice(bytes.split_off(..out.len()).unwrap()))
}

fn random(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    StdRng::seed_from_u64(seed).fill_bytes(&mut bytes);
    bytes
}

#[test]
fn planted_copies_are_found() {
    let (secret, mut secrets) = (random(1, 32), Secrets::default());
    secrets.add("planted", &secret);
    let on_stack = || *black_box(&secret).first_chunk::<16>().unwrap();
    assert_eq!(secrets.left_by(on_stack), [Some("planted"), None]);
    assert_eq!(secrets.left_by(|| secret[3..3 + PIECE].to_vec()), [None, Some("planted")]);
    assert_eq!(secrets.left_by(|| secret.len()), [None, None]);
}

#[test]
fn no_operation_leaves_a_secret_behind() {
    // Keys that need working memory to make are slow to search, so only some of those are.
    let is_checked =
        |scheme: &Scheme| scheme.scratch_len() == 0 || scheme.is_in_sample(Sample::Path);
    let (_turn, mut faults) = (CHOOSING.lock(), Vec::new());
    for backend in codekem_arch::Backend::available() {
        backend.choose();
        for scheme in Scheme::all().filter(is_checked) {
            let found = search_bare_kem(scheme).into_iter().chain(search_sealing(scheme));
            for (operation, places) in found.filter(|(_, places)| *places != [None; 2]) {
                faults.push(format!("{scheme} {operation} on {}: {places:?}", backend.name()));
            }
        }
    }
    assert!(faults.is_empty(), "left on the stack and the heap:\n{}", faults.join("\n"));
}

type Findings = Vec<(&'static str, [Option<&'static str>; 2])>;

fn search_bare_kem(scheme: Scheme) -> Findings {
    let (seed, drawn) = (random(1, scheme.seed_len()), random(2, 1 << 20));
    let (pk, sk) = kem::from_seed(scheme, &seed).unwrap();
    let (prepared, count) = (sk.prepare(), scheme.least_batch().unwrap_or(1) + 1);
    let sent = pk.encapsulate_batch(count, &mut replay(&drawn)).unwrap();
    let (ct, batch) = (&sent[0].0, Vec::from_iter(sent.iter().map(|sent| &sent.0)));
    let damaged = [&[ct[0] ^ 1], &ct[1..]].concat();

    let mut secrets = Secrets::default();
    secrets.add("seed", &seed);
    secrets.add("secret key", sk.as_bytes());
    let file = sk.to_pkcs8(Encoding::Pem);
    secrets.add("key file", &file[60..file.len() - 27]);
    secrets.add("rejection secret", sk.decapsulate(&damaged).unwrap().as_bytes());
    sent.iter().for_each(|(_, shared)| secrets.add("shared secret", shared.as_bytes()));
    secrets.add("message", &drawn[..256 * count]);
    // HQC's salt is random too, but ends in the ciphertext.
    for piece in batch.iter().flat_map(|ciphertext| ciphertext.windows(PIECE)) {
        secrets.0.remove(piece);
    }

    let (mut out, mut scratch) = (ct.clone(), vec![0; scheme.decapsulation_scratch_len()]);
    let fresh = || kem::SecretKey::from_bytes(scheme, sk.as_bytes()).unwrap();
    let mut stream = kem::Encapsulator::new(scheme, &mut replay(&drawn)).unwrap();
    let mut full = Some(kem::Encapsulator::new(scheme, &mut replay(&drawn)).unwrap());
    full.as_mut().unwrap().update(pk.as_bytes()).unwrap();
    vec![
        ("generate", secrets.left_by(|| kem::generate(scheme, &mut replay(&seed)))),
        (
            "generate_prepared",
            secrets.left_by(|| kem::generate_prepared(scheme, &mut replay(&seed))),
        ),
        ("to_pkcs8", secrets.left_by(|| sk.to_pkcs8(Encoding::Pem))),
        ("from_pkcs8", secrets.left_by(|| kem::SecretKey::from_pkcs8(&file))),
        ("public_key", secrets.left_by(|| sk.public_key())),
        ("prepare", secrets.left_by(|| sk.prepare())),
        ("into_owned", secrets.left_by(|| fresh().into_owned())),
        ("encapsulate", secrets.left_by(|| pk.encapsulate(&mut replay(&drawn)))),
        (
            "encapsulate_into",
            secrets.left_by(|| pk.encapsulate_into(&mut replay(&drawn), &mut out)),
        ),
        ("encapsulate_batch", secrets.left_by(|| pk.encapsulate_batch(count, &mut replay(&drawn)))),
        ("stream's start", secrets.left_by(|| kem::Encapsulator::new(scheme, &mut replay(&drawn)))),
        ("stream's piece", secrets.left_by(|| stream.update(pk.as_bytes()))),
        ("stream's end", secrets.left_by(|| full.take().unwrap().finish(&mut out))),
        ("decapsulate", secrets.left_by(|| fresh().decapsulate(ct))),
        ("decapsulate_in", secrets.left_by(|| sk.decapsulate_in(ct, &mut scratch))),
        ("prepared decapsulate", secrets.left_by(|| prepared.decapsulate(ct))),
        ("rejection", secrets.left_by(|| prepared.decapsulate(&damaged))),
        ("decapsulate_batch", secrets.left_by(|| prepared.decapsulate_batch(&batch))),
    ]
}

fn search_sealing(scheme: Scheme) -> Findings {
    let (seed, drawn, message) = (random(3, 32), random(4, 1 << 16), random(5, 100));
    let identity = Identity::generate(scheme, &mut replay(&seed)).unwrap();
    let keys = identity.expand();
    let seal = || codekem::seal(keys.recipient(), &message, b"", &mut replay(&drawn));
    let sealed = seal().unwrap();

    // The components' seeds, as `docs/reference/formats.md` derives them.
    let derive = |input: &[&[u8]], len| {
        let mut bytes = vec![0; len];
        Shake256::digest_xof(input.concat(), &mut bytes);
        bytes
    };
    let code_seed = derive(&[b"codekem seed\0code\0", identity.as_bytes()], scheme.seed_len());
    let x_wing_seed = derive(&[b"codekem seed\0x-wing\0", identity.as_bytes()], 32);
    let (code_public, code_secret) = kem::from_seed(scheme, &code_seed).unwrap();
    let (_, shared) = code_public.encapsulate(&mut replay(&drawn)).unwrap();

    let mut secrets = Secrets::default();
    secrets.add("identity's seed", &seed);
    secrets.add("code's seed", &code_seed);
    secrets.add("code's secret key", code_secret.as_bytes());
    secrets.add("code's shared secret", shared.as_bytes());
    secrets.add("X-Wing's seed", &x_wing_seed);
    secrets.add("X-Wing's d, z or X25519 key", &derive(&[&x_wing_seed], 96));
    secrets.add("randomness", &drawn);
    secrets.add("plaintext", &message);
    for piece in sealed.windows(PIECE) {
        secrets.0.remove(piece);
    }
    vec![
        ("identity", secrets.left_by(|| Identity::generate(scheme, &mut replay(&seed)))),
        ("identity's bytes", secrets.left_by(|| Identity::from_bytes(identity.as_bytes()))),
        (
            "identity's seed",
            secrets.left_by(|| Identity::from_seed(scheme, &seed.as_chunks().0[0])),
        ),
        ("expand", secrets.left_by(|| identity.expand())),
        ("seal", secrets.left_by(seal)),
        ("open", secrets.left_by(|| codekem::open(&keys, &sealed, b""))),
    ]
}
