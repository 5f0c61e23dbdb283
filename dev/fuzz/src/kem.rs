//! A family of standard KEMs, on hostile ciphertexts, keys and randomness.

use crate::input::{DAMAGES, Input};
use crate::{explained, has_quick_keygen, noise, rng};
use codekem::family::Sample;
use codekem::kem::{self, Encapsulator, PublicKey, SecretKey};
use codekem::{Error, Scheme};
use codekem_arch::Backend;
use std::fmt::Debug;
use std::sync::{LazyLock, OnceLock};

/// Modes from here on decapsulate in a batch.
const BATCH: u8 = 0xc0;

/// Keys, and a ciphertext with its secret.
struct Sound {
    public: PublicKey<'static>,
    secret: SecretKey<'static>,
    ciphertext: Vec<u8>,
    shared: Vec<u8>,
}

fn schemes(family: &str) -> Vec<Scheme> {
    Scheme::all().filter(|scheme| scheme.family() == family).collect()
}

impl Sound {
    fn new(scheme: Scheme, seed: &[u8]) -> Self {
        let (public, secret) = kem::generate(scheme, &mut rng(seed)).unwrap();
        let (ciphertext, shared) = encapsulate(&public, &noise(seed, 8)).unwrap();
        Self { public, secret, ciphertext, shared }
    }

    fn cached(scheme: Scheme) -> &'static Self {
        static ALL: LazyLock<Vec<OnceLock<Sound>>> =
            LazyLock::new(|| Scheme::all().map(|_| OnceLock::new()).collect());
        ALL[Scheme::all().position(|it| it == scheme).unwrap()]
            .get_or_init(|| Self::new(scheme, &[]))
    }
}

pub fn run(family: &str, mut input: Input) {
    let scheme = *input.pick(&schemes(family));
    let (sound, mode) = (Sound::cached(scheme), input.byte());
    // The portable back end would take most of the time.
    let compare = mode & 0x30 == 0;
    match mode % 4 {
        0 | 1 if mode >= BATCH && scheme.least_batch().is_some() => {
            let key = sound.secret.as_bytes();
            let key = if mode % 4 == 1 { input.damage(key) } else { key.into() };
            let ciphertexts = [(); 3].map(|()| input.damage(&sound.ciphertext));
            let (count, order) = (128 + input.number(1), input.take(8));
            agreed(compare, || batched(scheme, &key, &ciphertexts, &noise(order, count)));
        }
        0 => {
            let ciphertext = input.damage(&sound.ciphertext);
            let found =
                agreed(compare, || decapsulate(scheme, sound.secret.as_bytes(), &ciphertext));
            assert_eq!(found.as_ref() == Some(&sound.shared), ciphertext == sound.ciphertext);
            // Only this size has padding bits that it refuses.
            let is_padded = scheme.name().contains("6960119") && ciphertext.get(193) > Some(&7);
            assert_eq!(found.is_some(), ciphertext.len() == scheme.ciphertext_len() && !is_padded);
        }
        1 => {
            let (key, ciphertext) =
                (input.damage(sound.secret.as_bytes()), input.damage(&sound.ciphertext));
            agreed(compare, || decapsulate(scheme, &key, &ciphertext));
            if has_quick_keygen(scheme) {
                agreed(compare, || own_ciphertext(scheme, &key));
            }
        }
        2 => {
            let (key, piece) = (input.damage(sound.public.as_bytes()), 64 + input.number(2));
            let made = agreed(compare, || {
                encapsulate(&explained(PublicKey::from_bytes(scheme, &key))?, input.0)
            });
            assert_eq!(made, explained(streamed(scheme, key.chunks(piece), input.0)));
        }
        // The input is the randomness, which for Classic McEliece is the error's positions.
        _ => {
            let fresh = has_quick_keygen(scheme).then(|| Sound::new(scheme, input.take(32)));
            let Sound { public, secret, .. } = fresh.as_ref().unwrap_or(sound);
            let (ciphertext, shared) = agreed(compare, || encapsulate(public, input.0)).unwrap();
            let found = agreed(compare, || decapsulate(scheme, secret.as_bytes(), &ciphertext));
            assert_eq!(found, Some(shared));
        }
    }
}

/// What `work` gives, on every back end if they are to be compared.
fn agreed<T: PartialEq + Debug>(compare: bool, work: impl Fn() -> T) -> T {
    let skipped = if compare { 0 } else { Backend::available().count() - 1 };
    let results = Backend::available().skip(skipped).map(|backend| {
        backend.choose();
        work()
    });
    results.reduce(|a, b| (assert_eq!(a, b, "the back ends differ"), b).1).unwrap()
}

fn encapsulate(key: &PublicKey, random: &[u8]) -> Option<(Vec<u8>, Vec<u8>)> {
    let (ciphertext, shared) = explained(key.encapsulate(&mut rng(random)))?;
    Some((ciphertext, shared.as_bytes().into()))
}

fn streamed<'a>(
    scheme: Scheme,
    mut pieces: impl Iterator<Item = &'a [u8]>,
    random: &[u8],
) -> Result<(Vec<u8>, Vec<u8>), Error> {
    let mut state = Encapsulator::new(scheme, &mut rng(random))?;
    pieces.try_for_each(|piece| state.update(piece))?;
    let mut ciphertext = vec![0; scheme.ciphertext_len()];
    let shared = state.finish(&mut ciphertext)?;
    Ok((ciphertext, shared.as_bytes().into()))
}

fn decapsulate(scheme: Scheme, key: &[u8], ciphertext: &[u8]) -> Option<Vec<u8>> {
    let key = explained(SecretKey::from_bytes(scheme, key))?;
    let shared = key.decapsulate(ciphertext);
    // The others prepare their keys either way.
    if scheme.decapsulation_scratch_len() == 0 {
        assert_eq!(shared, key.prepare().decapsulate(ciphertext));
    }
    Some(explained(shared)?.as_bytes().into())
}

/// Decapsulates a batch with a ciphertext for each of `picks`, and each ciphertext alone.
fn batched(scheme: Scheme, key: &[u8], ciphertexts: &[Vec<u8>; 3], picks: &[u8]) {
    let Some(key) = explained(SecretKey::from_bytes(scheme, key)) else { return };
    let alone = ciphertexts.each_ref().map(|ciphertext| key.decapsulate(ciphertext));
    let picks = picks.iter().map(|&pick| usize::from(pick) % alone.len());
    let found = key.decapsulate_batch(&Vec::from_iter(picks.clone().map(|i| &ciphertexts[i])));
    assert!(found.iter().eq(picks.map(|i| &alone[i])), "a batch differs from single calls");
}

/// Decapsulates what was made for this very key. A weak key of BIKE's may fail to decode it.
fn own_ciphertext(scheme: Scheme, key: &[u8]) -> Option<Vec<u8>> {
    let public = SecretKey::from_bytes(scheme, key).ok()?.public_key().unwrap();
    let (ciphertext, shared) = encapsulate(&public, &[]).unwrap();
    let found = decapsulate(scheme, key, &ciphertext).unwrap();
    assert!(found == shared || scheme.family() == "bike");
    Some(found)
}

pub fn seeds(family: &str) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    let is_sampled = |scheme: &Scheme| scheme.is_in_sample(Sample::Size);
    for (place, scheme) in (0..).zip(schemes(family)).filter(|(_, scheme)| is_sampled(scheme)) {
        // The first set alone is compared across back ends, to keep the tests short.
        let start = |mode: u8| [place, mode | u8::from(place > 0) << 4];
        for mode in 0..3 {
            seeds.extend(DAMAGES.map(|damage| [&start(mode), damage, &[0; 8]].concat()));
        }
        let damages = DAMAGES.concat();
        seeds.push([&start(BATCH | 0x10)[..], &damages].concat());
        seeds.push([&start(BATCH | 0x11), DAMAGES[2], &damages].concat());
        let random = noise(&[place], if has_quick_keygen(scheme) { 96 } else { 512 });
        seeds.push([&start(3)[..], &random].concat());
    }
    seeds
}
