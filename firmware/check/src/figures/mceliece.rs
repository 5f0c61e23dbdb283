//! `m4.mceliece-stream.*`.

use crate::mceliece::{SETS, Stream, on_host, scheme};
use crate::{Build, Core};
use codekem::kem;

/// Cycles are for pieces of 4,096 bytes. Those of `begin`, which vary, are a mean over 20 seeds.
pub fn figures() -> Vec<(String, u64)> {
    let mut stream = Stream::new(Build::fast(Core::M4));
    let (mut figures, mut ram) = (Vec::new(), 0);
    for (set, name) in SETS.into_iter().enumerate() {
        let (key, _) = kem::generate(scheme(set), &mut crate::stream(0)).unwrap();
        let (pool, expected) = on_host(&key, &mut crate::stream(1));
        let (runs, outputs) = stream.encapsulate(set, &pool, key.as_bytes().chunks(4096));
        assert_eq!(outputs, expected);
        ram = ram.max(stream.ram(&runs));

        let begins =
            (1..=20).map(|seed| stream.begin(set, &on_host(&key, &mut crate::stream(seed)).0));
        let begin: u64 =
            begins.inspect(|run| assert_eq!(run.result, 0)).map(|run| run.cycles).sum();
        let rest: u64 = runs[1..].iter().map(|run| run.cycles).sum();
        figures.push((format!("{name}.cycles"), begin / 20 + rest));
    }
    figures.extend([("ram".into(), ram as u64), ("flash".into(), stream.chip.flash as u64)]);
    figures.into_iter().map(|(name, value)| (format!("m4.mceliece-stream.{name}"), value)).collect()
}
