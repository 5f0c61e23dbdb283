//! The lab's results and checkpoints.

use crate::explained;
use crate::input::Input;
use codekem_lab::internal::MAX_TRIALS;
use codekem_lab::{Checkpoint, Experiment, Point, Setup, merge};
use sha2::{Digest, Sha256};

const RESULTS: &str = include_str!("../../../crates/lab/tests/fixtures/results-v1.jsonl");
const CHECKPOINT: &[u8] = include_bytes!("../../../crates/lab/tests/fixtures/checkpoint-v1");

pub fn run(mut input: Input) {
    match input.byte() % 3 {
        0 => results(&String::from_utf8_lossy(input.0)),
        1 => drop(explained(Checkpoint::resume(input.0, &[], 0..MAX_TRIALS))),
        _ => results(&(0..2).map(|_| sound_line(&mut input)).collect::<String>()),
    }
}

/// A line whose counts agree, as those of a mutated one seldom do.
fn sound_line(input: &mut Input) -> String {
    let mut below = |bound: u64| (input.number(7) as u64 >> (input.byte() % 56)) % (bound + 1);
    let start = below(MAX_TRIALS);
    let trials = below(MAX_TRIALS - start);
    let some = below(trials);
    let failures = if below(1) == 0 { some } else { trials - some };
    let (first, iterations) =
        (Vec::from_iter(start..start + failures.min(20)), below(u32::MAX.into()));
    let (end, successes) = (start + trials, trials - failures);
    format!(
        "{{\"version\":1,\"decoder\":\"mine\",\"n0\":2,\"r\":587,\"w\":30,\"t\":22,\"tuning\":{{}},\
         \"seed\":1,\"ranges\":[[{start},{end}]],\"trials\":{trials},\"failures\":{failures},\
         \"histogram\":{{\"{iterations}\":{successes}}},\"first_failures\":{first:?}}}\n"
    )
}

fn results(text: &str) {
    let points: Vec<_> = text.lines().filter_map(|it| explained(Point::from_json(it))).collect();
    points.iter().for_each(check);
    if let Some(merged) = explained(merge(points.clone())) {
        let failures = |points: &[Point]| points.iter().map(Point::failures).sum::<u64>();
        assert_eq!(failures(&merged), failures(&points));
        // Each is the merger of the points that have its set-up, and of no others.
        for whole in &merged {
            let mut sum = Point::new(whole.setup());
            let parts = points.iter().filter(|part| part.setup() == whole.setup());
            parts.for_each(|part| sum.merge(part).unwrap());
            assert_eq!(&sum, whole);
        }
        merged.iter().filter(|point| !points.contains(point)).for_each(check);
    }

    // The same lines as a checkpoint, with its digest, for the job that they describe.
    let experiments: Vec<_> = points.iter().filter_map(|point| experiment(point.setup())).collect();
    let file = format!("codekem-lab-checkpoint 1 {}\n{text}", hex::encode(Sha256::digest(text)));
    let resume = |bytes: &[u8]| Checkpoint::resume(bytes, &experiments, 0..1 << 20);
    if let Some(checkpoint) = explained(resume(file.as_bytes())) {
        assert_eq!(checkpoint.points, points);
        assert_eq!(resume(&checkpoint.to_bytes()).unwrap(), checkpoint);
    }
}

fn check(point: &Point) {
    assert_eq!(&Point::from_json(&point.to_json()).unwrap(), point);
    // The interval is rounded to nine digits.
    let ((low, high), rate) = (point.interval(), point.failure_rate().unwrap_or(0.5));
    let order = [0.0, low * (1.0 - 1e-8), rate, high * (1.0 + 1e-8)];
    assert!(order.is_sorted() && high <= 1.0, "{low} {rate} {high}");
    let missing = point.missing(0..MAX_TRIALS).into_iter().map(|gap| gap.end - gap.start);
    assert_eq!(missing.sum::<u64>() + point.trials(), MAX_TRIALS);
}

/// A set-up that is accepted can run a trial.
fn experiment(Setup { decoder, params, tuning, seed, .. }: &Setup) -> Option<Experiment> {
    let experiment = explained(Experiment::new(decoder, *params, tuning, *seed))?;
    let tuning = &experiment.setup().tuning;
    let passes = tuning.passes.unwrap_or(1) * tuning.attempts.unwrap_or(1);
    if params.r() * params.w() * passes as usize <= 1 << 22 {
        assert_eq!(experiment.replay(0).unwrap().error.len(), params.t());
    }
    Some(experiment)
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds: Vec<_> = RESULTS.lines().map(|line| [&[0], line.as_bytes()].concat()).collect();
    let body = CHECKPOINT.splitn(2, |&byte| byte == b'\n').last().unwrap();
    seeds.extend([[&[0], body].concat(), [&[1], CHECKPOINT].concat()]);
    seeds.extend((0..4).map(|i| [vec![2], crate::noise(&[i], 80)].concat()));
    seeds
}
