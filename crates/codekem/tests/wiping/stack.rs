//! Counts the bytes that an operation leaves on the stack, whatever they are.

use super::*;
use std::os::unix::fs::FileExt;

const DEPTH: usize = 256 << 10;
const PAINT: u8 = 0xc5;

/// How many bytes other than zeros `work` leaves on the stack.
fn litter(work: &mut dyn FnMut()) -> usize {
    litter_below(0, work)
}

fn litter_below(depth: usize, work: &mut dyn FnMut()) -> usize {
    let stack = stack_after(work);
    stack[..DEPTH - depth].iter().filter(|&&byte| byte != 0 && byte != PAINT).count()
}

#[inline(never)]
fn stack_after(work: &mut dyn FnMut()) -> Vec<u8> {
    #[inline(never)]
    fn paint() -> u64 {
        black_box(&[black_box(PAINT); DEPTH]).as_ptr() as u64
    }
    let (memory, mut copy) = (std::fs::File::open("/proc/self/mem").unwrap(), vec![0; DEPTH]);
    let bottom = paint();
    black_box(work)();
    memory.read_exact_at(&mut copy, bottom).unwrap();
    copy
}

/// A stream holds a sparse error vector, which is too few bytes to count and has no run to search
/// for. But its start has no public output, so what it leaves must not depend on its randomness.
#[test]
fn starting_a_stream_leaves_the_same_stack_whatever_it_draws() {
    /// A register that was saved may hold a pointer to the heap, or a count of rejections.
    const STRAY: usize = 16;
    let differences = |scheme, is_planted: bool| {
        let mut stacks = Vec::new();
        for seed in black_box(0..2) {
            let mut rng = Box::new(StdRng::seed_from_u64(seed));
            stacks.push(stack_after(&mut || {
                let stream = kem::Encapsulator::new(scheme, &mut *rng);
                black_box(&stream);
                if is_planted {
                    std::mem::forget(stream);
                }
            }));
        }
        stacks[0].iter().zip(&stacks[1]).filter(|(a, b)| a != b).count()
    };
    // Those that keep their randomness on the heap are searched for it.
    let streamed = Scheme::sample(Sample::Path).filter(|scheme| scheme.scratch_len() > 0);
    let _turn = CHOOSING.lock();
    for scheme in streamed {
        let [planted, found] = [true, false].map(|is_planted| differences(scheme, is_planted));
        assert!(planted > STRAY && found <= STRAY, "{scheme}: {planted} and {found} bytes differ");
    }
}

#[test]
fn operations_leave_only_their_callers_frames() {
    check_every_back_end(&Vec::from_iter(Scheme::all()));
}

/// Each path through the code, and the deepest recursions.
fn sample() -> Vec<Scheme> {
    let deepest = ["hqc-5", "bike-5"].map(|name| name.parse().unwrap());
    Scheme::sample(Sample::Path).chain(deepest).collect()
}

#[test]
#[ignore = "a share of the other test, for an emulator: cargo xtask ports aarch64"]
fn emulated_operations_leave_only_their_callers_frames() {
    check_every_back_end(&sample());
}

fn check_every_back_end(schemes: &[Scheme]) {
    assert!(litter(&mut || _ = black_box(&[black_box(1u8); 2048])) > 1024, "the control");
    let rng = &mut StdRng::seed_from_u64(1);
    let _turn = CHOOSING.lock();
    for backend in codekem_arch::Backend::available() {
        backend.choose();
        for &scheme in schemes {
            let (pk, sk) = kem::generate(scheme, rng).unwrap();
            let (prepared, (ct, _)) = (sk.prepare(), pk.encapsulate(rng).unwrap());
            let identity = Identity::generate(scheme, rng).unwrap();
            let keys = identity.expand();
            let sealed = codekem::seal(keys.recipient(), b"secret", b"", rng).unwrap();
            let mut stream = kem::Encapsulator::new(scheme, rng).unwrap();
            // The other sets' batches run the same code.
            let count = scheme.least_batch().filter(|_| sample().contains(&scheme)).unwrap_or(1);
            let batch = vec![&ct; count];
            let found = [
                litter(&mut || _ = black_box(kem::generate(scheme, rng))),
                litter(&mut || _ = black_box(pk.encapsulate(rng))),
                litter(&mut || _ = black_box(stream.update(pk.as_bytes()))),
                litter(&mut || _ = black_box(sk.decapsulate(&ct))),
                litter(&mut || _ = black_box(sk.prepare())),
                litter(&mut || _ = black_box(prepared.decapsulate(&ct))),
                litter(&mut || _ = black_box(pk.encapsulate_batch(count, rng))),
                litter(&mut || _ = black_box(prepared.decapsulate_batch(&batch))),
                litter(&mut || _ = black_box(codekem::seal(keys.recipient(), b"", b"", rng))),
                litter(&mut || _ = black_box(codekem::open(&keys, &sealed, b""))),
                // The frames at the top hold the key pair that is being returned.
                litter_below(16 << 10, &mut || _ = black_box(identity.expand())),
            ];
            assert!(
                found.iter().all(|&bytes| bytes < 600),
                "{scheme} on {}: {found:?}",
                backend.name()
            );
        }
        println!("a clean stack on {}", codekem::backend());
    }
}
