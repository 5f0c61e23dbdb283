use crate::{memory, rng};
use codekem_arch::{Backend, Block, Scratch};
use codekem_math::ring::{Factor, Period, Ring, Rotation, Rotator};
use rand::{RngExt, rngs::StdRng};

/// The standards' sizes, the papers' even ones, and edges of every kind.
const SIZES: &[usize] = &[
    2, 3, 8, 31, 33, 75, 255, 256, 257, 509, 700, 1024, 1279, 1500, 1792, 2047, 2300, 3584, 4800,
    4801, 9856, 12323, 17669, 24659, 32768, 40973, 57637,
];

/// One coefficient to a byte.
type Bits = Vec<u8>;

fn random(rng: &mut StdRng, r: usize) -> Bits {
    (0..r).map(|_| rng.random_range(0..2)).collect()
}

fn pack(bits: &[u8]) -> Vec<Block> {
    let mut blocks = vec![Block::ZERO; bits.len().div_ceil(256)];
    bits.iter().enumerate().for_each(|(i, bit)| blocks[i / 256][i % 256 / 8] |= bit << (i % 8));
    blocks
}

fn same(a: &[Block], bits: &[u8]) -> bool {
    a.iter().map(|block| block.0).eq(pack(bits).iter().map(|block| block.0))
}

/// The sum, as integers, of `a` rotated down by each amount.
fn rotations_sum(a: &[u8], amounts: impl Iterator<Item = usize>) -> Vec<u16> {
    let (twice, mut sums) = (a.repeat(2), vec![0u16; a.len()]);
    amounts.for_each(|k| {
        sums.iter_mut().zip(&twice[k..]).for_each(|(sum, &bit)| *sum = sum.wrapping_add(bit.into()))
    });
    sums
}

fn product(a: &[u8], b: &[u8]) -> Bits {
    let amounts = (0..a.len()).filter(|&i| b[i] != 0).map(|i| a.len() - i);
    rotations_sum(a, amounts).iter().map(|sum| *sum as u8 & 1).collect()
}

#[test]
fn dense_products() {
    let rng = &mut rng();
    // Every number of blocks that is split into quarters, and the first for each other stage.
    for r in (1..=84)
        .chain(119..=123)
        .map(|blocks| 256 * blocks - blocks % 3)
        .chain(SIZES.iter().copied())
    {
        let [a, b, c] = [(); 3].map(|()| random(rng, r));
        let expected: Bits = product(&a, &b).iter().zip(&c).map(|(p, c)| p ^ c).collect();
        for backend in Backend::available() {
            let (mut sum, mut memory) = (pack(&c), memory(Ring::product_blocks(r)));
            Ring::new(backend, r).add_product(
                &mut sum,
                &pack(&a),
                &pack(&b),
                Scratch::new(&mut memory),
            );
            assert!(same(&sum, &expected), "r = {r} on {}", backend.name());
        }
    }
}

#[test]
fn products_with_one_factor_equal_single_ones() {
    let rng = &mut rng();
    for &r in SIZES {
        let [factor, start] = [(); 2].map(|()| pack(&random(rng, r)));
        let others = [random(rng, r), vec![1; r], random(rng, r), vec![0; r]].map(|it| pack(&it));
        let expected = others.each_ref().map(|other| {
            let (mut sum, mut memory) = (start.clone(), memory(Ring::product_blocks(r)));
            let ring = Ring::new(Backend::current(), r);
            ring.add_product(&mut sum, &factor, other, Scratch::new(&mut memory));
            ring.bytes(&sum).to_vec()
        });
        for backend in Backend::available() {
            let mut memory = memory(Factor::blocks(r) + Factor::working_blocks(r));
            let (ring, mut scratch) = (Ring::new(backend, r), Scratch::new(&mut memory));
            let mut sums = [(); 4].map(|()| start.clone());
            Factor::new(ring, &factor, &mut scratch).add_products(
                sums.each_mut().map(|sum| &mut sum[..]),
                others.each_ref().map(|other| &other[..]),
                scratch,
            );
            assert!(sums.map(|sum| ring.bytes(&sum).to_vec()) == expected, "r = {r}");
        }
    }
}

/// Euclid's algorithm against x^r + 1.
fn is_unit(a: &[u8]) -> bool {
    let (mut a, mut b) = (a.to_vec(), [&[1], &vec![0; a.len() - 1][..], &[1]].concat());
    while let Some(degree) = a.iter().rposition(|&bit| bit != 0) {
        for i in (degree..b.len()).rev() {
            if b[i] != 0 {
                b[i - degree..].iter_mut().zip(&a).for_each(|(b, a)| *b ^= a);
            }
        }
        b.truncate(degree);
        (a, b) = (b, a);
    }
    b.iter().rposition(|&bit| bit != 0) == Some(0)
}

#[test]
fn inverses() {
    let rng = &mut rng();
    for &r in SIZES.iter().filter(|&&r| r < 13000 || r == 32768) {
        let a = std::iter::repeat_with(|| random(rng, r)).find(|a| is_unit(a)).unwrap();
        let one: Bits = (0..r).map(|i| u8::from(i == 0)).collect();
        for backend in Backend::available() {
            let (ring, mut memory) = (Ring::new(backend, r), memory(Ring::inversion_blocks(r)));
            let (mut inverse, mut check) = (pack(&a), pack(&vec![0; r]));
            ring.invert(Period::of(r), &pack(&a), &mut inverse, Scratch::new(&mut memory));
            ring.add_product(&mut check, &pack(&a), &inverse, Scratch::new(&mut memory));
            assert!(same(&check, &one), "r = {r} on {}", backend.name());
        }
    }
}

#[test]
fn rotations_and_their_counters() {
    let rng = &mut rng();
    for &r in SIZES {
        // The edges of the ring and of its eight segments, then random amounts.
        let segment = 32 * r.div_ceil(256);
        let edges = (0..8)
            .flat_map(|i| [i * segment, (i + 1) * segment - 1])
            .chain([r - 1, r])
            .filter(|&k| k <= r);
        let amounts: Vec<_> =
            edges.chain((0..rng.random_range(0..140)).map(|_| rng.random_range(0..r))).collect();
        let a = random(rng, r);
        let sums = rotations_sum(&a, amounts.iter().copied());
        let marks = |keep: &dyn Fn(u64) -> bool| {
            sums.iter().map(|&sum| u8::from(keep(sum.into()))).collect::<Bits>()
        };

        for backend in Backend::available() {
            let ring = Ring::new(backend, r);
            let down: Vec<_> = amounts.iter().map(|&k| Rotation::down(ring, k as u32)).collect();
            let mut memory = memory(Rotator::blocks(r) + Rotator::counting_blocks(r, down.len()));
            let mut scratch = Scratch::new(&mut memory);
            let mut rotator = Rotator::new(ring, &pack(&a), &mut scratch);

            let thresholds = [0, 1, down.len() as u64 / 2, down.len() as u64, 256];
            let mut found = thresholds.map(|_| pack(&a));
            let mut outputs: Vec<_> =
                thresholds.into_iter().zip(found.iter_mut().map(|found| &mut found[..])).collect();
            rotator.count(&down, &mut outputs, scratch);
            for (threshold, found) in thresholds.into_iter().zip(found) {
                assert!(
                    same(&found, &marks(&|sum| sum >= threshold)),
                    "r = {r}, threshold {threshold}"
                );
            }
        }
    }
}
