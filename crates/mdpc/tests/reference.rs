//! The decoder against Algorithm 1 as it is printed, on errors that it finds and that it misses.

use codekem_arch::{Backend, Scratch};
use codekem_math::ring::{Ring, Rotation};
use codekem_mdpc::bike::Params;
use codekem_mdpc::black_gray_flip::{self, Circulant};
use rand::{SeedableRng, rngs::StdRng, seq::index};

/// Each level, with its threshold's slope and intercept in units of 10⁻⁸, and its floor.
const LEVELS: [(&Params, [usize; 3]); 3] = [
    (Params::LEVEL_1, [697_220, 1_353_000_000, 36]),
    (Params::LEVEL_3, [526_500, 1_525_880_000, 52]),
    (Params::LEVEL_5, [402_312, 1_787_850_000, 69]),
];

fn threshold([a, b, floor]: [usize; 3], weight: usize) -> usize {
    ((a * weight + b) / 100_000_000).max(floor)
}

/// Vectors have one bit to a byte. Position j of an error is in block j / r.
struct Code {
    r: usize,
    h: [Vec<usize>; 2],
}

impl Code {
    fn column(&self, j: usize) -> impl Iterator<Item = usize> {
        self.h[j / self.r].iter().map(move |k| (j + k) % self.r)
    }

    /// s + e·Hᵀ.
    fn residue(&self, s: &[u8], e: &[u8]) -> Vec<u8> {
        let mut s = s.to_vec();
        (0..e.len()).filter(|&j| e[j] != 0).flat_map(|j| self.column(j)).for_each(|i| s[i] ^= 1);
        s
    }

    fn counters(&self, s: &[u8]) -> Vec<usize> {
        (0..2 * self.r).map(|j| self.column(j).filter(|&i| s[i] != 0).count()).collect()
    }

    fn decode(&self, rule: [usize; 3], s: &[u8]) -> Option<Vec<u8>> {
        let mut e = vec![0; 2 * self.r];
        for i in 1..=5 {
            let rest = self.residue(s, &e);
            let (t, counters) = (
                threshold(rule, rest.iter().filter(|&&bit| bit != 0).count()),
                self.counters(&rest),
            );
            let black: Vec<_> = counters.iter().map(|&c| u8::from(c >= t)).collect();
            let gray: Vec<_> = counters.iter().map(|&c| u8::from(c < t && c >= t - 3)).collect();
            e.iter_mut().zip(&black).for_each(|(e, black)| *e ^= black);
            for mask in [black, gray].iter().filter(|_| i == 1) {
                let counters = self.counters(&self.residue(s, &e));
                (0..e.len())
                    .filter(|&j| counters[j] > self.h[0].len().div_ceil(2))
                    .for_each(|j| e[j] ^= mask[j]);
            }
        }
        self.residue(s, &e).iter().all(|&bit| bit == 0).then_some(e)
    }
}

fn pack(bits: &[u8]) -> Vec<u8> {
    bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)).collect()
}

fn dense(len: usize, ones: &[usize]) -> Vec<u8> {
    (0..len).map(|i| u8::from(ones.contains(&i))).collect()
}

#[test]
fn the_same_errors_decode_and_the_same_fail() {
    let ((params, rule), rng) = (LEVELS[0], &mut StdRng::seed_from_u64(1));
    let (r, mut outcomes) = (params.r, [0; 2]);
    let mut memory = vec![
        0xa5;
        Scratch::bytes_for(
            3 * Ring::blocks_for(r) + black_gray_flip::scratch_blocks(r, params.d)
        )
    ];
    // The decoder breaks down at about 160 errors.
    for weight in [0, 1, 134].into_iter().chain((150..170).flat_map(|weight| [weight; 2])) {
        let code = Code { r, h: [(); 2].map(|()| index::sample(rng, r, params.d).into_vec()) };
        let s =
            code.residue(&vec![0; r], &dense(2 * r, &index::sample(rng, 2 * r, weight).into_vec()));
        let expected = code.decode(rule, &s);
        outcomes[usize::from(expected.is_some())] += 1;

        for backend in Backend::available() {
            let (ring, mut scratch) = (Ring::new(backend, r), Scratch::new(&mut memory));
            let bytes = code.h.each_ref().map(|h| pack(&dense(r, h)));
            let rotations = code
                .h
                .each_ref()
                .map(|h| h.iter().map(|&k| Rotation::down(ring, k as u32)).collect::<Vec<_>>());
            let h = [0, 1].map(|i| Circulant { bytes: &bytes[i], rotations: &rotations[i] });
            let [s, e0, e1] = [(); 3].map(|()| ring.read(&pack(&s), &mut scratch));
            let decoded = black_gray_flip::decode(ring, h, params.threshold, s, [e0, e1], scratch);
            assert_eq!(decoded.declassify(), expected.is_some(), "weight {weight}");
            let error = expected.clone().unwrap_or(vec![0; 2 * r]);
            assert!(ring.bytes(e0) == pack(&error[..r]) && ring.bytes(e1) == pack(&error[r..]));
        }
    }
    assert!(outcomes.iter().all(|&count| count >= 8), "{outcomes:?}");
}

#[test]
fn thresholds_are_exact_at_every_weight() {
    for (params, rule) in LEVELS {
        let floor = params.d.div_ceil(2) as u64;
        (0..=params.r).for_each(|weight| {
            assert_eq!(params.threshold.at(weight as u64, floor), threshold(rule, weight) as u64)
        });
    }
}
