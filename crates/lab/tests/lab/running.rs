//! Threads, ranges, cancelling and panics.

use crate::{experiment, small};
use codekem_lab::internal::{MAX_THREADS, MAX_TRIALS};
use codekem_lab::{Decoder, Error, Experiment, Params, Point, Tuning};
use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn any_number_of_threads_gives_the_same_point() {
    let experiment = experiment("B", small(), 1);
    let expected = experiment.run(5..2005).unwrap();
    assert!((100..1900).contains(&expected.failures()), "{expected:?}");
    for threads in [1, 2, 3, 64] {
        let mut point = Point::new(experiment.setup());
        let flow = experiment.extend(&mut point, 5..2005, threads, |_| Continue(()));
        assert_eq!((flow, &point), (Ok(Continue(())), &expected));
    }
}

#[test]
fn ranges_merge_in_any_order_and_gaps_get_filled() {
    let (ours, other) = (experiment("B", small(), 1), experiment("B", small(), 2));
    let parts = [700..1000, 0..3, 300..700, 3..300].map(|range| ours.run(range).unwrap());
    let (whole, stranger) = (ours.run(0..1000).unwrap(), other.run(0..1000).unwrap());
    assert_ne!(whole.first_failures(), stranger.first_failures());
    let all = parts.iter().chain([&stranger]).cloned();
    assert_eq!(codekem_lab::merge(all).unwrap(), [whole.clone(), stranger]);

    let mut point = parts[0].clone();
    point.merge(&parts[3]).unwrap();
    assert_eq!(point.ranges(), [3..300, 700..1000]);
    assert_eq!(point.missing(0..1200), [0..3, 300..700, 1000..1200]);
    assert!(ours.extend(&mut point, 0..1000, 2, |_| Continue(())).unwrap().is_continue());
    assert_eq!(point, whole);
}

#[test]
fn overlaps_and_other_experiments_do_not_merge() {
    let ours = experiment("A", small(), 1);
    let before = ours.run(0..10).unwrap();
    let (mut point, overlapping) = (before.clone(), ours.run(9..20).unwrap());
    assert_eq!(point.merge(&overlapping), Err(Error::Overlap(9)));
    assert_eq!(codekem_lab::merge([overlapping, before.clone()]), Err(Error::Overlap(9)));

    let mut tuning = Tuning::default();
    tuning.delta = Some(1);
    for (other, what) in [
        (experiment("C1", small(), 1), "decoder: A against C1"),
        (experiment("A", Params::new(2, 587, 30, 9).unwrap(), 1), "parameters"),
        (Experiment::new("A", small(), &tuning, 1).unwrap(), "tuning"),
        (experiment("A", small(), 2), "seed: 1 against 2"),
    ] {
        let theirs = other.run(10..20).unwrap();
        assert!(point.merge(&theirs).unwrap_err().to_string().contains(what));
        assert!(other.extend(&mut point, 10..20, 1, |_| Continue(())).is_err());
        assert_eq!(codekem_lab::merge([before.clone(), theirs]).unwrap().len(), 2);
    }
    assert_eq!(point, before);
}

#[test]
fn a_cancelled_run_can_be_finished() {
    let experiment = experiment("D", small(), 1);
    let mut point = Point::new(experiment.setup());
    let watch = |point: &Point| if point.trials() > 0 { Break(()) } else { Continue(()) };
    assert_eq!(experiment.extend(&mut point, 0..MAX_TRIALS, 3, watch), Ok(Break(())));
    let end = point.ranges().last().unwrap().end + 10;
    assert!(experiment.extend(&mut point, 0..end, 2, |_| Continue(())).unwrap().is_continue());
    assert_eq!(point, experiment.run(0..end).unwrap());
}

/// Panics on one key, and gives up on all others.
#[derive(Clone)]
struct Fragile(Vec<u32>);

impl Decoder for Fragile {
    fn decode(&mut self, _: Params, h: &[&[u32]], _: &mut [bool], _: &mut Vec<u32>) -> Option<u32> {
        assert!(!h[0].iter().all(|position| self.0.contains(position)), "as planned");
        None
    }
}

#[test]
fn a_panic_ends_an_endless_run() {
    let sound = experiment("D", small(), 1);
    let key = sound.replay(500).unwrap().key.remove(0);
    let fragile = Experiment::custom("fragile", small(), Fragile(key), 1).unwrap();
    assert_eq!(fragile.run(0..MAX_TRIALS), Err(Error::Panic(500)));
    assert_eq!(fragile.replay(500), Err(Error::Panic(500)));

    let mut point = Point::new(sound.setup());
    let run = || sound.extend(&mut point, 0..MAX_TRIALS, 2, |_| panic!("as planned"));
    assert!(catch_unwind(AssertUnwindSafe(run)).is_err());
}

#[test]
fn limits_are_kept() {
    let experiment = experiment("D", small(), 1);
    let mut point = experiment.run(3..3).unwrap();
    assert_eq!((point.trials(), point.failure_rate(), point.interval()), (0, None, (0.0, 1.0)));
    assert_eq!(experiment.run(0..MAX_TRIALS + 1), Err(Error::Trials));
    assert_eq!(experiment.run(std::ops::Range { start: 2, end: 1 }), Err(Error::Trials));
    assert_eq!(experiment.replay(MAX_TRIALS), Err(Error::Trials));
    let crowd = experiment.extend(&mut point, 0..1, MAX_THREADS + 1, |_| Continue(()));
    assert_eq!(crowd, Err(Error::TooManyThreads));
}
