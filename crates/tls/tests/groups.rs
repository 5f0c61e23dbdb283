//! Each group against its description, with AWS-LC for the parts that it has.

use aws_lc_rs::agreement::{self, ECDH_P256, ECDH_P384, ECDH_P521, PrivateKey, UnparsedPublicKey};
use aws_lc_rs::kem::{self as lattice, DecapsulationKey, EncapsulationKey};
use codekem::{Scheme, kem};
use codekem_tls::{Error, Group};
use rand::{SeedableRng, rngs::StdRng};

/// As hybrid-provider and oqs-provider have them: the name, the code point, and the parts in order.
const DESCRIPTIONS: [(&str, u16, &[&str]); 11] = [
    ("HQCKEM192X25519", 0xfe40, &["hqc-3", "x25519"]),
    ("HQCKEM256X448", 0xfe41, &["hqc-5", "x448"]),
    ("HQCKEM192MLKEM768", 0xfe42, &["hqc-3", "ml-kem-768"]),
    ("HQCKEM256MLKEM1024", 0xfe43, &["hqc-5", "ml-kem-1024"]),
    ("HQCKEM192MLKEM768X25519", 0xfe44, &["hqc-3", "ml-kem-768", "x25519"]),
    ("HQCKEM256MLKEM1024X448", 0xfe45, &["hqc-5", "ml-kem-1024", "x448"]),
    ("p256_bikel1", 65041, &["p256", "bike-1"]),
    ("x25519_bikel1", 65042, &["x25519", "bike-1"]),
    ("p384_bikel3", 65044, &["p384", "bike-3"]),
    ("x448_bikel3", 65045, &["x448", "bike-3"]),
    ("p521_bikel5", 65047, &["p521", "bike-5"]),
];

/// RFC 7748, section 6.2.
const ALICE_448: &str = "9a8f4925d1519f5775cf46b04b5800d4ee9ee8bae8bc5565d498c28dd9c9baf574a9419744897391006382a6f127ab1d9ac2d8c0a598726b";
const ALICE_448_PUBLIC: &str = "9b08f7cc31b7e3e67d22d5aea121074a273bd2b83de09c63faa73d2c22c5d9bbc836647241d953d40c5b12da88120d53177f80e532c41fa0";

fn rng() -> StdRng {
    StdRng::seed_from_u64(1)
}

type Exchange = Box<dyn Fn(&[u8]) -> (Vec<u8>, Vec<u8>)>;
type Receive = Box<dyn Fn(&[u8]) -> Vec<u8>>;

/// One part, implemented elsewhere: a key pair as a client, and a server.
struct Other {
    share: Vec<u8>,
    reply_len: usize,
    decapsulate: Receive,
    encapsulate: Exchange,
}

fn other(name: &str) -> Other {
    match name {
        "x25519" => curve(&agreement::X25519),
        "p256" => curve(&ECDH_P256),
        "p384" => curve(&ECDH_P384),
        "p521" => curve(&ECDH_P521),
        "x448" => {
            let secret = hex::decode(ALICE_448).unwrap().try_into().unwrap();
            let agree = move |point: &[u8]| x448::x448(secret, point.try_into().unwrap()).unwrap();
            diffie_hellman(hex::decode(ALICE_448_PUBLIC).unwrap(), move |it| agree(it).into())
        }
        "ml-kem-768" => ml_kem(&lattice::ML_KEM_768, 1088),
        "ml-kem-1024" => ml_kem(&lattice::ML_KEM_1024, 1568),
        _ => bare(name.parse().unwrap()),
    }
}

fn curve(algorithm: &'static agreement::Algorithm) -> Other {
    let key = std::rc::Rc::new(PrivateKey::generate(algorithm).unwrap());
    diffie_hellman(key.compute_public_key().unwrap().as_ref().into(), move |point| {
        let point = UnparsedPublicKey::new(algorithm, point);
        agreement::agree(&key, point, (), |secret| Ok(secret.into())).unwrap()
    })
}

fn diffie_hellman(share: Vec<u8>, agree: impl Fn(&[u8]) -> Vec<u8> + Clone + 'static) -> Other {
    let (reply, decapsulate) = (share.clone(), Box::new(agree.clone()));
    let encapsulate = Box::new(move |point: &[u8]| (reply.clone(), agree(point)));
    Other { reply_len: share.len(), share, decapsulate, encapsulate }
}

fn ml_kem(algorithm: &'static lattice::Algorithm, reply_len: usize) -> Other {
    let key = DecapsulationKey::generate(algorithm).unwrap();
    Other {
        share: key.encapsulation_key().unwrap().key_bytes().unwrap().as_ref().into(),
        reply_len,
        decapsulate: Box::new(move |reply| key.decapsulate(reply.into()).unwrap().as_ref().into()),
        encapsulate: Box::new(move |share| {
            let sent = EncapsulationKey::new(algorithm, share).unwrap().encapsulate().unwrap();
            (sent.0.as_ref().into(), sent.1.as_ref().into())
        }),
    }
}

fn bare(scheme: Scheme) -> Other {
    let (public, secret) = kem::generate(scheme, &mut rng()).unwrap();
    Other {
        share: public.as_bytes().into(),
        reply_len: scheme.ciphertext_len(),
        decapsulate: Box::new(move |reply| secret.decapsulate(reply).unwrap().as_bytes().into()),
        encapsulate: Box::new(move |share| {
            let key = kem::PublicKey::from_bytes(scheme, share).unwrap();
            let (reply, secret) = key.encapsulate(&mut rng()).unwrap();
            (reply, secret.as_bytes().into())
        }),
    }
}

#[test]
fn shares_and_secrets_are_those_of_the_parts_in_turn() {
    assert_eq!(Group::ALL.len(), DESCRIPTIONS.len());
    for (name, code_point, parts) in DESCRIPTIONS {
        let group = Group::named(name).unwrap();
        assert_eq!((group.name(), group.code_point()), (name, code_point));
        let parts = Vec::from_iter(parts.iter().map(|name| other(name)));

        let share = Vec::from_iter(parts.iter().flat_map(|part| part.share.clone()));
        let (reply, secret) = group.read(&share).unwrap().encapsulate(&mut rng()).unwrap();
        let mut rest = &reply[..];
        let receive = |part: &Other| (part.decapsulate)(rest.split_off(..part.reply_len).unwrap());
        assert_eq!(*secret, Vec::from_iter(parts.iter().flat_map(receive)), "{name}");

        let client = group.generate(&mut rng()).unwrap();
        let mut rest = client.share();
        let send = |part: &Other| (part.encapsulate)(rest.split_off(..part.share.len()).unwrap());
        let (replies, secrets): (Vec<_>, Vec<_>) = parts.iter().map(send).unzip();
        assert_eq!(*client.decapsulate(&replies.concat()).unwrap(), secrets.concat(), "{name}");
        let tail = client.decapsulate_tail(&replies[1..].concat()).unwrap();
        assert_eq!(*tail, secrets[1..].concat(), "{name}");
    }
}

/// What each part must refuse in place of a sound share or reply.
fn spoil(part: &str, sound: &[u8], is_reply: bool) -> Vec<Vec<u8>> {
    let with = |at: usize, value: u8| [&sound[..at], &[value], &sound[at + 1..]].concat();
    let (zero, last) = (vec![0; sound.len()], sound.len() - 1);
    let one = [&[1], &zero[1..]].concat();
    match part {
        "x25519" => vec![zero, one, [&[0xed], &[0xff; 30][..], &[0x7f]].concat()],
        "x448" => {
            let p = [&[0xff; 28][..], &[0xfe], &[0xff; 27]].concat();
            let (below, above) = ([&[0xfe], &p[1..]].concat(), [[0; 28], [0xff; 28]].concat());
            let low = vec![zero, one, below, p, above];
            for point in &low {
                assert_eq!(x448::x448_unchecked([7; 56], point[..].try_into().unwrap()), [0; 56]);
            }
            low
        }
        "p256" | "p384" | "p521" => vec![zero, with(last, !sound[last]), with(0, 6), with(0, 7)],
        _ if part.starts_with("ml-kem") && is_reply => vec![],
        _ if part.starts_with("ml-kem") => vec![vec![0xff; sound.len()]],
        _ => {
            let polynomial_len = part.parse::<Scheme>().unwrap().public_key_len()
                - if part.starts_with("hqc") { 32 } else { 0 };
            let at = if is_reply { polynomial_len - 1 } else { last };
            vec![with(at, sound[at] | 0x80)]
        }
    }
}

#[test]
fn each_part_refuses_what_it_should() {
    for (name, _, parts) in DESCRIPTIONS {
        let group = Group::named(name).unwrap();
        let client = group.generate(&mut rng()).unwrap();
        let (reply, _) = group.read(client.share()).unwrap().encapsulate(&mut rng()).unwrap();
        for (is_reply, sound) in [(false, client.share()), (true, &reply)] {
            let refusal = |bytes: &[u8]| match is_reply {
                true => client.decapsulate(bytes).err(),
                false => group.read(bytes).err(),
            };
            for bytes in [&[], &sound[1..], &[sound, &[0]].concat()[..]] {
                assert!(matches!(refusal(bytes), Some(Error::Length { .. })), "{name}");
            }
            let mut at = 0;
            for (part, other) in parts.iter().map(|part| (part, other(part))) {
                let end = at + if is_reply { other.reply_len } else { other.share.len() };
                for bad in spoil(part, &sound[at..end], is_reply) {
                    let refusal = refusal(&[&sound[..at], &bad, &sound[end..]].concat());
                    assert!(matches!(refusal, Some(Error::Share(_))), "{part} in {name}");
                }
                at = end;
            }
        }
    }
}
