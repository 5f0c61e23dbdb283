//! What a trial is made of, and how it is judged.

use crate::{experiment, small};
use codekem_lab::{Affine, Decoder, Error, Experiment, Params, Tuning};
use sha2::{Digest, Sha256};

/// The expected values come from a separate program, written from the description of the stream.
#[test]
fn the_stream_is_frozen() {
    let first = experiment("D", Params::new(2, 101, 10, 4).unwrap(), 1).replay(0).unwrap();
    assert_eq!(first.key, [[36, 40, 48, 74, 82], [31, 36, 41, 71, 90]]);
    assert_eq!(first.error, [19, 46, 95, 129]);

    let mut hash = Sha256::new();
    let mut one_pass = Tuning::default();
    one_pass.passes = Some(1);
    let codes = [(2, 4800, 90, 84), (2, 12323, 142, 134), (3, 3584, 153, 53), (4, 10, 20, 5)];
    for (n0, r, w, t) in codes.into_iter().chain([(4, 131072, 1020, 1024)]) {
        for seed in [0, 1, u64::MAX] {
            let experiment =
                Experiment::new("B", Params::new(n0, r, w, t).unwrap(), &one_pass, seed);
            for trial in [0, 1, 2, 1 << 32, codekem_lab::internal::MAX_TRIALS - 1] {
                let replay = experiment.as_ref().unwrap().replay(trial).unwrap();
                let positions = replay.key.iter().flatten().chain(&replay.error);
                positions.for_each(|position| hash.update(position.to_le_bytes()));
            }
        }
    }
    let expected = "670c0dc63806fa1c895b154e6a9e834d66e43805c6343fcee03bb6fdc1843295";
    assert_eq!(hex::encode(hash.finalize()), expected);
}

#[test]
fn replays_add_up_to_the_run_for_every_decoder() {
    for decoder in codekem_lab::decoders() {
        let experiment = experiment(decoder, small(), 7);
        let point = experiment.run(0..100).unwrap();
        let outcomes: Vec<_> = (0..100).map(|i| experiment.replay(i).unwrap().iterations).collect();
        let failed: Vec<_> = (0..100).filter(|&i| outcomes[i as usize].is_none()).collect();
        assert_eq!(point.failures(), failed.len() as u64, "{decoder}");
        assert_eq!(point.first_failures(), &failed[..failed.len().min(20)], "{decoder}");
        for (&iterations, &count) in point.histogram() {
            assert_eq!(outcomes.iter().filter(|&&o| o == Some(iterations)).count() as u64, count);
        }
    }
}

/// Decoder D from its definition. It can spoil its answer with one more flip.
#[derive(Clone)]
struct PlainD(&'static [u32], Option<u32>);

impl Decoder for PlainD {
    fn decode(&mut self, p: Params, h: &[&[u32]], s: &mut [bool], e: &mut Vec<u32>) -> Option<u32> {
        e.extend(self.1);
        for (pass, &threshold) in (1..).zip(self.0) {
            for bit in 0..p.n0() * p.r() {
                let checks = h[bit / p.r()].iter().map(|&k| (bit + k as usize) % p.r());
                if checks.clone().filter(|&check| s[check]).count() as u32 >= threshold {
                    checks.for_each(|check| s[check] ^= true);
                    e.push(bit as u32);
                }
            }
            if !s.contains(&true) {
                return Some(pass);
            }
        }
        None
    }
}

#[test]
fn a_users_decoder_sees_the_same_trials_and_its_answer_is_checked() {
    const THRESHOLDS: &[u32] = &[11, 10, 9, 9, 9];
    let mut tuning = Tuning::default();
    (tuning.thresholds, tuning.passes) = (Some(THRESHOLDS.into()), Some(5));
    let ours = Experiment::new("D", small(), &tuning, 3).unwrap().run(0..200).unwrap();
    let theirs = |spoiler| {
        let experiment = Experiment::custom("plain", small(), PlainD(THRESHOLDS, spoiler), 3);
        experiment.unwrap().run(0..200).unwrap()
    };
    let sound = theirs(None);
    assert!((1..190).contains(&ours.failures()), "{ours:?}");
    assert_eq!(sound.histogram(), ours.histogram());
    assert_eq!(sound.first_failures(), ours.first_failures());
    for spoiled in [0, u32::MAX].map(|bit| theirs(Some(bit))) {
        assert_eq!((spoiled.failures(), spoiled.mean_iterations()), (200, None));
    }
    for name in ["", "d", "two\nlines"] {
        assert!(Experiment::custom(name, small(), PlainD(THRESHOLDS, None), 3).is_err());
    }
}

#[test]
fn the_tuning_in_force_gives_the_same_experiment() {
    for decoder in codekem_lab::decoders() {
        let setup = experiment(decoder, small(), 1).setup().clone();
        assert_eq!(Experiment::new(decoder, small(), &setup.tuning, 1).unwrap().setup(), &setup);
    }
    let with_slope = |decoder, slope| {
        let mut tuning = Tuning::default();
        tuning.affine = Some(Affine { slope, intercept: 1.0, floor: 8 });
        Experiment::new(decoder, small(), &tuning, 1)
    };
    assert_eq!(
        with_slope("CT", 0.0069722).unwrap().setup().tuning.affine.unwrap().slope,
        0.0069722
    );
    for (decoder, slope) in [("CT", -0.1), ("CT", f64::NAN), ("CT", f64::INFINITY), ("D", 0.1)] {
        assert!(matches!(with_slope(decoder, slope), Err(Error::Parameters(_))), "{slope}");
    }
    assert_eq!(with_slope("Z", 0.1).unwrap_err(), Error::UnknownDecoder("Z".into()));
    let secret = with_slope("ZZZZZZZZZZZZZZZZZZZZZZZZZZZZZZZZ", 0.1).unwrap_err();
    assert_eq!(secret, Error::Parameters("there is no decoder with so long a name"));
}
