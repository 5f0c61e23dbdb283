use crate::rng;
use codekem_math::sponge::Sponge;
use rand::RngExt;
use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake256};

#[test]
fn four_messages_hash_as_each_alone() {
    let rng = &mut rng();
    for len in 0..300 {
        let messages = [(); 4].map(|()| Vec::from_iter((0..len).map(|_| rng.random::<u8>())));
        let cut = rng.random_range(0..=len);
        let parts = |i: usize| [&messages[i][..cut], &[], &messages[i][cut..]];
        let short: [[u8; 32]; 4] = Sponge::SHA3_256.digests(parts);
        let long: [[u8; 64]; 4] = Sponge::SHA3_512.digests(parts);
        let streams: [[u8; 273]; 4] = Sponge::SHAKE256.digests(parts);
        for (i, message) in messages.iter().enumerate() {
            let mut stream = [0; 273];
            Shake256::digest_xof(message, &mut stream);
            assert_eq!(short[i], Sha3_256::digest(message)[..]);
            assert_eq!(long[i], Sha3_512::digest(message)[..]);
            assert_eq!(streams[i], stream);
        }
    }
}
