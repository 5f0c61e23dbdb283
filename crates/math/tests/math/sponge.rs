use crate::rng;
use codekem_arch::Backend;
use codekem_math::sponge::{self, Sponge, WAYS};
use rand::RngExt;
use sha3::{Digest, Sha3_256, Sha3_384, Sha3_512};
use shake::{ExtendableOutput, Shake256};

#[test]
fn any_number_of_states_are_permuted_as_the_keccak_crate_does_one() {
    let rng = &mut rng();
    for (backend, count) in Backend::available().flat_map(|it| (1..=WAYS).map(move |n| (it, n))) {
        let mut states: [[u64; 25]; WAYS] = rng.random();
        let mut expected = states.map(|state| state.map(u64::from_le));
        keccak::Keccak::new().with_f1600(|permute| expected[..count].iter_mut().for_each(permute));
        let mut present = states.iter_mut().take(count);
        sponge::keccak::permute(backend, std::array::from_fn(|_| present.next()));
        assert_eq!(states.map(|state| state.map(u64::from_le)), expected);
    }
}

#[test]
fn different_functions_and_lengths_hash_side_by_side_as_each_alone() {
    let rng = &mut rng();
    for len in 0..420 {
        let [a, b, c, d] = [len, len / 2, 419 - len, len]
            .map(|len| Vec::from_iter((0..len).map(|_| rng.random())));
        let (cut, mut found) = (rng.random_range(0..=len), [32, 48, 64, len].map(|n| vec![0; n]));
        let [mut s0, mut s1, mut s2, mut stream] =
            [Sponge::SHA3_256, Sponge::SHA3_384, Sponge::SHA3_512, Sponge::SHAKE256];

        // The stream absorbs in two calls, and is squeezed in two.
        stream.hash(&[&d[..cut]], &mut []);
        let [f0, f1, f2, f3] = &mut found;
        sponge::side_by_side(&mut [
            s0.task(&[&a[..cut], &[], &a[cut..]], f0),
            s1.task(&[&b], f1),
            s2.task(&[&c], f2),
            stream.task(&[&d[cut..]], &mut f3[..cut]),
        ]);
        stream.hash(&[], &mut f3[cut..]);

        let mut squeezed = vec![0; len];
        Shake256::digest_xof(&d, &mut squeezed);
        let digests = (Sha3_256::digest(&a), Sha3_384::digest(&b), Sha3_512::digest(&c));
        assert_eq!(found, [&digests.0[..], &digests.1, &digests.2, &squeezed]);
    }
}

#[test]
fn four_messages_hash_as_each_alone() {
    let messages: [[u8; 300]; WAYS] = rng().random();
    let digests: [[u8; 32]; WAYS] = Sponge::SHA3_256.digests(|i| [&messages[i][..]]);
    assert_eq!(digests, messages.map(|message| Sha3_256::digest(message).0));
}
