//! `codekem kem`, and the known answers of the binary itself.

use crate::{CODEKEM, Sandbox, field};
use sha2::{Digest, Sha256};

/// Record 0 as libmceliece gives it: the SHA-256 of both keys, and the shared secret.
const ANSWERS: [[&str; 4]; 4] = [
    [
        "mceliece348864",
        "78acb228d709d09d0e19c3da84dae5071b93b2bd2cafe1376625702355016b88",
        "134a915cd07f3b131763e5beb0c92cb9d638b77f0ee7b5559651664aba2117ed",
        "B4F9FF1E4390E3BE0BBCEBFF9A525AE83B191211896AA8786CE8BC511C9F78C3",
    ],
    [
        "mceliece460896pcf",
        "49fc893f2a13b9ee7ed8e28b8170a6d407bfc549c861b2eca31e279715da6722",
        "de571b697b63df5e5084f67da043ca348571157124d77844958f86247b3d46a9",
        "5ADC9C0EE763A675F49DD50B9B59C9C6F920D6B9BD298F6106A40E19B5CAD2AC",
    ],
    [
        "mceliece6960119f",
        "47b684e96f4ea298154ac6a62baa36cef89e8a202eccc665766ab043b9560fee",
        "dce99c01b2f09245f56c1bb7768c0880c805159406e0cc78a123e39524aeb63d",
        "2FDCA51B72431A9534E670D9ED6C8C085D57AA409C41E21668E03ED0C569BA43",
    ],
    [
        "mceliece8192128pc",
        "0d5c25b2b448f32f53eedc1e099e44d5775cada6fa1647e9364fc25e2c20834f",
        "f74e188e2ae8b0f39777d9a0e19a3d4822286925e2e5074e7a8e26bb92c16ea9",
        "870B2D45FA3CCEA8186F3929DE0B68798F65A34D01353B2EBFD6B1FBC2707897",
    ],
];

fn check_known_answers(sandbox: &Sandbox, codekem: &str) {
    for [scheme, pk, sk, ss] in ANSWERS {
        let record = sandbox.ok(&format!("{codekem} kem kat {scheme} --count 1"));
        let digest = |name| hex::encode(Sha256::digest(hex::decode(field(&record, name)).unwrap()));
        assert_eq!([&digest("pk = "), &digest("sk = "), field(&record, "ss = ")], [pk, sk, ss]);
    }
}

#[test]
fn known_answers() {
    check_known_answers(&Sandbox::new(), &format!("'{CODEKEM}'"));
}

#[test]
#[ignore = "needs QEMU and a release build: cargo xtask test qemu64"]
fn the_release_binary_works_without_avx2() {
    let sandbox = Sandbox::new();
    let codekem = r#"qemu-x86_64 -cpu qemu64 "${RELEASE_BINARY?}""#;
    assert!(sandbox.ok(&format!("{codekem} --version")).contains("portable"));
    check_known_answers(&sandbox, codekem);
    sandbox.ok(&format!(
        "{codekem} decrypt -i alice.key plain.age | cmp - plain
        {codekem} encrypt -R alice.pub plain | codekem decrypt -i alice.key | cmp - plain"
    ));
}

#[test]
fn raw_files_agree_on_a_secret_and_wrong_ones_are_named() {
    let sandbox = Sandbox::new();
    let secret = sandbox.ok("codekem kem keygen $SCHEME pk sk; codekem kem encap $SCHEME pk ct");
    assert_eq!(hex::decode(secret.trim()).unwrap().len(), 32);
    assert_eq!(sandbox.ok("codekem kem decap $SCHEME sk ct"), secret);
    assert_eq!(sandbox.ok("stat -c %a sk"), "600\n");
    // A damaged ciphertext gives another secret, and no error.
    let mut damaged = sandbox.read("ct");
    damaged[0] ^= 1;
    sandbox.write("damaged", damaged);
    assert_ne!(sandbox.ok("codekem kem decap $SCHEME sk damaged"), secret);

    for (arguments, message) in [
        ("decap $SCHEME pk ct", "secret key has 6492 bytes, but pk has 261120, like a public key"),
        ("encap $SCHEME sk new", "but sk has 6492, like a secret key"),
        ("decap $SCHEME sk /dev/zero", "ciphertext has 96 bytes, but /dev/zero has more"),
        ("encap $SCHEME pk pk", "would overwrite the key"),
        ("keygen $SCHEME new sk", "sk: it already exists"),
        ("keygen $SCHEME same same", "cannot write to same"),
    ] {
        sandbox.refuses(1, &format!("codekem kem {arguments}"), message);
    }
}
