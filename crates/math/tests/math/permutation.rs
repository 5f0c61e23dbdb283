use crate::{memory, on_every_backend, rng};
use codekem_arch::{Block, Scratch};
use codekem_math::{benes, permutation};
use rand::{RngExt, seq::SliceRandom};

#[test]
fn sorting_order_sorts_and_notices_repeats() {
    let rng = &mut rng();
    for bits in 6..=13 {
        let random: Vec<u32> = (0..1 << bits).map(|_| rng.random()).collect();
        // Keys that differ only in their high bits, only in their low bits, or not at all.
        let mut high: Vec<u32> = (0..1 << bits).map(|i| i << (32 - bits)).collect();
        high.shuffle(rng);
        let low = high.iter().map(|key| !(key >> (32 - bits))).collect();
        let mut repeated = high.clone();
        repeated[5] = repeated[60];
        for keys in [random, high, low, repeated] {
            let mut expected: Vec<u16> = (0..1 << bits).collect();
            expected.sort_by_key(|&i| keys[usize::from(i)]);
            let distinct = expected
                .windows(2)
                .all(|pair| keys[usize::from(pair[0])] != keys[usize::from(pair[1])]);
            let keys: Vec<_> = keys.iter().map(|key| key.to_le_bytes()).collect();
            on_every_backend!(|l| {
                let (mut order, mut memory) =
                    (vec![0; 1 << bits], memory(permutation::scratch_blocks(bits)));
                let found =
                    permutation::sorting_order(l, &keys, &mut order, Scratch::new(&mut memory));
                assert_eq!(found.declassify(), distinct);
                assert!(!distinct || order == expected);
            });
        }
    }
}

#[test]
fn the_network_carries_out_the_permutation_it_was_routed_for() {
    let rng = &mut rng();
    for bits in 9..=13 {
        let identity: Vec<u16> = (0..1 << bits).collect();
        let mut random = identity.clone();
        random.shuffle(rng);
        // Its cycles are as long as they can be.
        let mut rotated = identity.clone();
        rotated.rotate_left(1);
        for order in [identity, random, rotated] {
            on_every_backend!(|l| {
                let (mut control, mut memory) = (
                    vec![0xff; benes::control_len(bits)],
                    memory(permutation::scratch_blocks(bits)),
                );
                permutation::control_bits(l, &order, &mut control, Scratch::new(&mut memory));
                for plane in 0..bits {
                    let pack = |number: &dyn Fn(usize) -> usize| {
                        let mut blocks = vec![Block::ZERO; order.len() / 256];
                        (0..order.len()).for_each(|x| {
                            blocks[x / 256][x % 256 / 8] |=
                                ((number(x) >> plane & 1) as u8) << (x % 8)
                        });
                        blocks
                    };
                    let same = |a: &[Block], b: &[Block]| a.iter().zip(b).all(|(a, b)| a.0 == b.0);
                    let mut blocks = pack(&|x| x);
                    benes::permute(l, &mut blocks, &control);
                    assert!(same(&blocks, &pack(&|x| order[x].into())));
                    benes::unpermute(l, &mut blocks, &control);
                    assert!(same(&blocks, &pack(&|x| x)));
                }
            });
        }
    }
}
