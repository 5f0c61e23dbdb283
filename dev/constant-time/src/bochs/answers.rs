//! The known answers on the current back end. `known-answers.txt` explains its digests.

use anyhow::{Context, Result, bail, ensure};
use codekem::Scheme;
use codekem::kem::{self, PreparedKey, PublicKey, SecretKey};
use codekem_kat::Drbg;
use rand::{SeedableRng, rngs::StdRng};
use sha2::{Digest, Sha256};

const ANSWERS: &str = include_str!("../../../../crates/codekem/tests/known-answers.txt");

/// The records that have a digest of their own, and rejections.
const FIRST: usize = 2;

/// Checks all of the records or the first ones, their rejections, and a batch.
pub fn check(scheme: Scheme, is_whole: bool) -> Result<()> {
    let line = ANSWERS.lines().find_map(|line| line.strip_prefix(&format!("{scheme} ")));
    let [count, all, first, flips, rejected] =
        Vec::from_iter(line.context("no line")?.split(' '))[..]
    else {
        bail!("the line of {scheme} has the wrong fields");
    };
    let (count, expected) = if is_whole { (count.parse()?, all) } else { (FIRST, first) };

    let (mut records, mut rejections) = (Sha256::new(), Sha256::new());
    for (record, seed) in codekem_kat::seeds().take(count).enumerate() {
        let rng = &mut Drbg::new(&seed);
        let (pk, sk) = kem::generate(scheme, rng)?;
        let (ct, ss) = pk.encapsulate(rng)?;
        for part in [pk.as_bytes(), sk.as_bytes(), &ct] {
            records.update(Sha256::digest(part));
        }
        records.update(ss.as_bytes());

        let sk = SecretKey::from_bytes(scheme, sk.as_bytes())?;
        ensure!(sk.decapsulate(&ct)? == ss, "record {record} does not decapsulate");
        if record < FIRST {
            let prepared = sk.prepare();
            ensure!(prepared.decapsulate(&ct)? == ss, "a prepared key fails on record {record}");
            for at in flips.split(',') {
                let mut damaged = ct.clone();
                damaged[at.parse::<usize>()?] ^= 1;
                let secret = sk.decapsulate(&damaged)?;
                ensure!(
                    prepared.decapsulate(&damaged)? == secret,
                    "a prepared key rejects wrongly"
                );
                rejections.update(secret.as_bytes());
            }
            if record == 0 {
                check_batch(&pk, &prepared)?;
            }
        }
    }
    ensure!(hex::encode(records.finalize()) == expected, "the records are wrong");
    ensure!(hex::encode(rejections.finalize()) == rejected, "the rejections are wrong");
    println!("answers: {scheme} on {}: {count} records, rejections, a batch", codekem::backend());
    Ok(())
}

/// A batch, with one ciphertext damaged, must give what single operations give.
fn check_batch(public_key: &PublicKey, key: &PreparedKey) -> Result<()> {
    let count = key.scheme().least_batch().unwrap_or(1) + 1;
    let [together, alone] = &mut [1, 1].map(StdRng::seed_from_u64);
    let mut sent = public_key.encapsulate_batch(count, together)?;
    for sent in &sent {
        ensure!(*sent == public_key.encapsulate(alone)?, "a batch encapsulates wrongly");
    }
    sent[0].0[0] ^= 1;
    sent[0].1 = key.decapsulate(&sent[0].0)?;
    let received = key.decapsulate_batch(&Vec::from_iter(sent.iter().map(|sent| &sent.0)));
    let expected = sent.into_iter().map(|(_, secret)| Ok(secret));
    ensure!(received.into_iter().eq(expected), "a batch decapsulates wrongly");
    Ok(())
}
