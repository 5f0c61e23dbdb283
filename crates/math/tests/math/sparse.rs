use crate::{memory, on_every_backend, rng};
use codekem_arch::{Block, Scratch};
use codekem_math::sample::{distinct_positions, find_repeats};
use codekem_math::sparse::{find_bits, set_bits};
use rand::RngExt;

#[test]
fn positions_become_bits_and_back() {
    let rng = &mut rng();
    let sizes = [(8, 0), (8, 1), (8, 3000), (24, 7), (232, 150), (328, 264), (1024, 31)];
    // The masks put all positions in one column of their tiles, or in two.
    for ((blocks, count), mask) in
        sizes.into_iter().flat_map(|it| [!0, !0x7f8, !0x7f0].map(|mask| (it, mask)))
    {
        let positions: Vec<u32> =
            (0..count).map(|_| rng.random_range(0..260 * blocks as u32) & mask).collect();
        let mut expected = vec![0; 33 * blocks];
        positions
            .iter()
            .for_each(|&position| expected[position as usize / 8] ^= 1 << (position % 8));
        on_every_backend!(|l| {
            let mut found = vec![Block([0xff; 32]); blocks];
            set_bits(l, &positions, &mut found);
            assert_eq!(*bytemuck::cast_slice::<_, u8>(&found), expected[..32 * blocks]);

            let ones: Vec<u32> = (0..256 * blocks as u32)
                .filter(|&i| expected[i as usize / 8] >> (i % 8) & 1 != 0)
                .collect();
            let mut listed = vec![0; ones.len()];
            find_bits(l, &found, &mut listed, Scratch::new(&mut memory(blocks.div_ceil(8))));
            assert_eq!(listed, ones);
        });
    }
}

/// Small ranges make collisions, and chains of them, common.
#[test]
fn samplers_handle_every_collision() {
    let rng = &mut rng();
    for (n, weight) in
        [(1, 1), (9, 9), (40, 33), (170, 160), (65536, 150), (81946, 264), (320, 320)].repeat(20)
    {
        let numbers: Vec<u32> = (0..weight).map(|_| rng.random()).collect();
        let mut expected: Vec<u32> = (0..)
            .zip(&numbers)
            .map(|(i, &u)| i + ((u64::from(u) * u64::from(n - i)) >> 32) as u32)
            .collect();
        let values: Vec<u16> =
            expected.iter().take(160).map(|&position| position as u16 / 2).collect();
        for i in (0..weight).rev() {
            if expected[i + 1..].contains(&expected[i]) {
                expected[i] = i as u32;
            }
        }
        on_every_backend!(|l| {
            let mut found = numbers.clone();
            distinct_positions::<_, 1>(l, n as usize, &mut found);
            assert_eq!(found, expected);

            // Zeros become 0, 1, 2 and so on, which a neighbour must not take for its own.
            let mut three = [&numbers[..], &vec![0; weight], &numbers].concat();
            distinct_positions::<_, 3>(l, n as usize, &mut three);
            assert_eq!(
                three,
                [&expected[..], &Vec::from_iter(0..weight as u32), &expected].concat()
            );

            let repeats = find_repeats(l, &values);
            (0..values.len())
                .for_each(|i| assert_eq!(repeats[i] != 0, values[..i].contains(&values[i])));
        });
    }
}
