use codekem_arch::Backend;
use codekem_goppa::research::Params;
use codekem_goppa::research::niederreiter::{PublicKey, SecretKey, generate};
use codekem_math::field::Field;
use codekem_rtl_check::{Bench, Log, refusal};
use rand::seq::index::sample;
use rand::{RngExt, rngs::StdRng};

const AREA: usize = 0;
const BALANCED: usize = 1;
const TIME: usize = 2;
const PATIENCE: u64 = 1 << 20;

/// A key whose support holds zero. If the field has room, the public key has one column more than
/// the secret key, so that it can put an error outside the support.
struct Key {
    params: Params,
    public: PublicKey,
    secret: SecretKey,
    columns: Vec<u64>,
    zero_at: u32,
}

impl Key {
    fn new<const M: usize>(n: usize, t: usize, rng: &mut StdRng) -> Self {
        let params = Params::new(M, n, t).unwrap();
        let longer = Params::new(M, (n + 1).min(1 << M), t).unwrap();
        let backend = Backend::current();
        loop {
            let (public, secret) = generate(backend, longer, &rng.random(), &mut |_| ()).unwrap();
            let bytes = &secret.to_bytes()[..SecretKey::len(params)];
            let elements: Vec<_> =
                bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
            let (g, support) = elements.split_at(t);
            let Some(zero_at) = support.iter().position(|&alpha| alpha == 0) else { continue };
            let column = |(j, &alpha): (usize, &u16)| {
                let value = g.iter().rfold(1, |sum, c| Field::<M>::vartime_mul(sum, alpha) ^ c);
                let weight = Field::<M>::vartime_invert(value);
                u64::from(j == 0) << 32 | u64::from(weight) << 16 | u64::from(alpha)
            };
            let columns = support.iter().enumerate().map(column).collect();
            let secret = SecretKey::from_bytes(backend, params, bytes).unwrap();
            return Self { params, public, secret, columns, zero_at: zero_at as u32 };
        }
    }

    fn load(&self, bench: &mut Bench) {
        bench.exchange().send(0, self.columns.clone()).within(PATIENCE);
    }

    /// The syndrome of a random error of this weight, with a one at `place` if there is one.
    fn syndrome(&self, weight: usize, place: Option<u32>, rng: &mut StdRng) -> Vec<u8> {
        let others = sample(rng, self.params.n(), weight).into_iter().map(|j| j as u32);
        let error = place.into_iter().chain(others.filter(|&j| Some(j) != place));
        self.public.encrypt(&error.take(weight).collect::<Vec<_>>())
    }

    /// Syndromes of every kind. The host accepts the first four.
    fn syndromes(&self, rng: &mut StdRng) -> Vec<Vec<u8>> {
        let (n, t) = (self.params.n() as u32, self.params.t());
        let checks = self.params.m() * t;
        let zero = Some(self.zero_at);
        let mut errors = vec![(t, None), (t, zero), (t, Some(0)), (t, Some(n - 1))];
        errors.extend([(t - 1, None), (t - 1, zero), (1, zero), (0, None), (t + 1, None)]);
        errors.extend((n < 1 << self.params.m()).then_some((t, Some(n))));
        let mut all: Vec<_> = errors.iter().map(|&(w, at)| self.syndrome(w, at, rng)).collect();

        let last = checks.div_ceil(8) - 1;
        all.push((0..=last).map(|_| rng.random()).collect());
        all.last_mut().unwrap()[last] &= 0xff >> (7 - (checks - 1) % 8);
        for padding in checks..8 * (last + 1) {
            all.push(all[0].clone());
            all.last_mut().unwrap()[last] |= 1 << (padding % 8);
        }
        all
    }

    /// Sends syndromes back to back, and compares what comes out with the host's answers.
    fn decrypt(&self, bench: &mut Bench, syndromes: &[Vec<u8>]) -> Log {
        let (len, count) = (self.params.n().div_ceil(8), syndromes.len());
        let exchange = bench.exchange().send(1, syndromes.concat());
        let log = exchange.receive(0, count * len).receive(1, count).within(PATIENCE);
        self.compare(&log, syndromes);
        log
    }

    fn compare(&self, log: &Log, syndromes: &[Vec<u8>]) {
        let n = self.params.n();
        for (i, bytes) in log.received[0].chunks(n.div_ceil(8)).enumerate() {
            let is_one = |&j: &u32| bytes[j as usize / 8] >> (j % 8) & 1 == 1;
            let ones: Vec<_> = (0..8 * bytes.len() as u32).filter(is_one).collect();
            assert!(ones.iter().all(|&j| j < n as u32), "a padding bit is set");
            let found = (log.received[1][i] == 1).then_some(ones);
            assert_eq!(found, self.secret.decrypt(&syndromes[i], &mut |_| ()), "syndrome {i}");
        }
    }
}

fn bench(m: usize, n: usize, t: usize, preset: usize) -> Bench {
    Bench::new("ckem_decrypt_bench", &[("M", m), ("N", n), ("T", t), ("Preset", preset)])
}

/// Checks keys, each loaded over the last, and gives the cycles that every decryption took.
fn check<const M: usize>(n: usize, t: usize, preset: usize, keys: usize) -> u64 {
    let (mut bench, mut rng, mut timing) = (bench(M, n, t, preset), crate::rng(), None);
    for _ in 0..keys {
        let key = Key::new::<M>(n, t, &mut rng);
        key.load(&mut bench);
        let syndromes = key.syndromes(&mut rng);
        for (i, syndrome) in syndromes.chunks(1).enumerate() {
            let log = key.decrypt(&mut bench, syndrome);
            assert!(i >= 4 || log.received[1] == [1]);
            assert_eq!(*timing.get_or_insert(log.timing.clone()), log.timing);
        }
        for stalls in [0, 90] {
            bench.stalls = stalls;
            key.decrypt(&mut bench, &syndromes[2..5]);
        }
        bench.stalls = 0;
    }
    timing.unwrap().received[1][0] + 1
}

#[test]
fn every_kind_of_syndrome_decrypts_as_on_the_host_in_the_same_time() {
    assert_eq!(check::<8>(203, 7, AREA, 8), 885);
    assert_eq!(check::<5>(29, 3, TIME, 40), 122);
}

#[test]
fn all_syndromes_of_a_tiny_code_get_the_hosts_verdict() {
    let (mut bench, key) = (bench(5, 29, 3, TIME), Key::new::<5>(29, 3, &mut crate::rng()));
    key.load(&mut bench);
    let syndromes: Vec<_> = (0..1_u16 << 15).map(|bits| bits.to_le_bytes().to_vec()).collect();
    let logs = syndromes.chunks(1024).map(|some| key.decrypt(&mut bench, some));
    let accepted: u128 = logs.map(|log| log.received[1].iter().sum::<u128>()).sum();
    assert_eq!(accepted, 29 * 28 * 27 / 6);
}

#[test]
fn a_key_may_start_again_and_a_syndrome_waits_for_it() {
    let (mut bench, mut rng) = (bench(8, 203, 7, AREA), crate::rng());
    let [old, new] = [(); 2].map(|()| Key::new::<8>(203, 7, &mut rng));
    for (cut, stalls) in [(1, 0), (56, 30), (57, 0), (202, 30), (203, 0)] {
        bench.stalls = stalls;
        bench.exchange().send(0, old.columns[..cut].to_vec()).within(PATIENCE);
        let syndromes = [new.syndrome(7, None, &mut rng)];
        // The beats after the new key belong to none.
        let columns = [&new.columns, &old.columns[1..]].concat();
        let exchange = bench.exchange().send(0, columns).send(1, syndromes.concat());
        new.compare(&exchange.receive(0, 26).receive(1, 1).within(PATIENCE), &syndromes);
        new.decrypt(&mut bench, &syndromes);
    }
}

#[test]
fn a_key_waits_for_a_decryption() {
    let (mut bench, mut rng) = (bench(8, 203, 7, AREA), crate::rng());
    let [old, new] = [(); 2].map(|()| Key::new::<8>(203, 7, &mut rng));
    old.load(&mut bench);
    let syndromes = [old.syndrome(7, None, &mut rng)];
    bench.exchange().send(1, [syndromes[0][0]]).within(1);
    let exchange =
        bench.exchange().send(0, new.columns.clone()).send(1, syndromes[0][1..].to_vec());
    old.compare(&exchange.receive(0, 26).receive(1, 1).within(PATIENCE), &syndromes);
    new.decrypt(&mut bench, &[new.syndrome(7, None, &mut rng)]);
}

/// Resets in every cycle of a decryption. The key must survive, and a whole job must erase it.
fn check_resets<const M: usize>(n: usize, t: usize, preset: usize) {
    let mut rng = crate::rng();
    let [secret, public] = [(); 2].map(|()| Key::new::<M>(n, t, &mut rng));
    let wipe = |bench: &mut Bench| {
        bench.reset();
        public.load(bench);
        (public.decrypt(bench, &[public.public.encrypt(&[])]).cycles(), bench.state())
    };
    let (cycles, clean) = wipe(&mut bench(M, n, t, preset));
    let mut bench = bench(M, n, t, preset);
    for cut in 0..=cycles {
        let syndromes = [secret.syndrome(t, None, &mut rng)];
        let abandon = |bench: &mut Bench| {
            let exchange = bench.exchange().send(1, syndromes.concat());
            exchange.receive(0, n.div_ceil(8)).for_at_most(cut);
        };
        secret.load(&mut bench);
        abandon(&mut bench);
        bench.reset();
        assert_eq!(secret.decrypt(&mut bench, &syndromes).cycles(), cycles);
        abandon(&mut bench);
        assert!(wipe(&mut bench).1 == clean, "something is left after a reset in cycle {cut}");
    }
}

#[test]
fn a_reset_at_any_moment_keeps_the_key_and_a_whole_job_leaves_nothing_of_it() {
    check_resets::<8>(203, 7, AREA);
    check_resets::<5>(29, 3, TIME);
}

#[test]
fn impossible_sizes_stop_elaboration() {
    for n in [56, 257] {
        let refusal = refusal("ckem_decrypt", &[("M", 8), ("N", n), ("T", 7)]);
        assert!(refusal.contains("N must be above M*T and at most 2^M."));
    }
    assert!(refusal("ckem_gather", &[("Lanes", 3)]).contains("must be 1, 2, 4 or 8."));
}

mod long {
    use super::{AREA, BALANCED, TIME, check};

    #[test]
    #[ignore = "a long simulation"]
    fn the_time_preset_meets_its_target() {
        let cycles = check::<13>(6960, 119, TIME, 2);
        println!("{cycles} cycles");
        assert!(cycles <= 8_300);
    }

    #[test]
    #[ignore = "a long simulation"]
    fn the_area_preset_meets_its_target() {
        let cycles = check::<13>(6960, 119, AREA, 2);
        println!("{cycles} cycles");
        assert!(cycles <= 34_000);
    }

    #[test]
    #[ignore = "a long simulation"]
    fn other_sizes_decrypt_as_on_the_host() {
        println!("{} cycles", check::<3>(8, 2, TIME, 8));
        println!("{} cycles", check::<11>(2048, 50, AREA, 1));
        println!("{} cycles", check::<12>(3307, 66, BALANCED, 1));
        println!("{} cycles", check::<13>(8192, 128, AREA, 1));
    }
}
