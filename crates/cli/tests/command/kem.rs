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

/// The SHA-256 of each official `.rsp` file, and of its part up to the end of record 0.
const OFFICIAL_FILES: [[&str; 3]; 6] = [
    [
        "hqc-1",
        "c3f6ce304a00685e3aa356ef7cd81dbb35d985a1ff7123610bed9582e3638c1e",
        "35614f4658191f085701fc55c5168b936394c47739848ec5259cb3eac9824fa3",
    ],
    [
        "hqc-3",
        "7dcb2b670d1e108c0d7dc0c88b466c63c121de5ac4f96fd2e868c7040065a4ff",
        "cddabe3a1b875942138def744a5a39ff4ab302e3a8e3131d6840acccb41ea30d",
    ],
    [
        "hqc-5",
        "e5066df4ec3dbe012d60a4a66ce5e0c2f1996d11af8a8eb66333f15b51095edb",
        "f1af4eece4adee1b8f0d64774a68a8a5d2e0ca071c209d8529e728947f4b5bdf",
    ],
    [
        "bike-1",
        "77853f4831ce668ed3a620218ad7d1dc9eeb920d5c33c9c4c4011fafe773699c",
        "f5b4d2330340f795966682e7336eeb536262dbd820349d3c6bf5fd5891486675",
    ],
    [
        "bike-3",
        "4af64774c8152072bcbdb9f916f04848079a4b119d1a6b4b96fd5371b1addec3",
        "d3c3d3db0032fb4945597e6b2c68ff022b7de621c8a8e088271348433ee181d0",
    ],
    [
        "bike-5",
        "568188a47b53d35ed9622d53b094aa7ddf814ce43d5c503190d5910d4bc1824f",
        "30b0e3e5b18bea6f0369fbbb87ebafc2ee2ea15f9c7702c5b1e39afc9e1baf25",
    ],
];

fn check_known_answers(sandbox: &Sandbox, codekem: &str) {
    for [scheme, pk, sk, ss] in ANSWERS {
        let record = sandbox.ok(&format!("{codekem} kem kat {scheme} --count 1"));
        let digest = |name| hex::encode(Sha256::digest(hex::decode(field(&record, name)).unwrap()));
        assert_eq!([&digest("pk = "), &digest("sk = "), field(&record, "ss = ")], [pk, sk, ss]);
    }
    for [scheme, _, start] in OFFICIAL_FILES {
        let text = sandbox.ok(&format!("{codekem} kem kat {scheme} --count 1"));
        assert_eq!(hex::encode(Sha256::digest(text)), start, "{scheme}");
    }
}

#[test]
fn known_answers() {
    check_known_answers(&Sandbox::new(), &format!("'{CODEKEM}'"));
}

#[test]
fn kat_prints_the_official_files_byte_for_byte() {
    let sandbox = Sandbox::new();
    for [scheme, whole, _] in OFFICIAL_FILES {
        let text = sandbox.ok(&format!("codekem kem kat {scheme}"));
        assert_eq!(hex::encode(Sha256::digest(text)), whole, "{scheme}");
    }
}

#[test]
#[ignore = "needs QEMU: cargo xtask test qemu64"]
fn the_command_works_without_avx2() {
    let sandbox = Sandbox::new();
    let codekem = r#"qemu-x86_64 -cpu qemu64 "${EMULATED_BINARY?}""#;
    assert!(sandbox.ok(&format!("{codekem} --version")).contains("portable"));
    check_known_answers(&sandbox, codekem);
    sandbox.ok(&format!(
        "for scheme in hqc-1 bike-1; do codekem keygen -s $scheme -o $scheme; done
        for key in alice hqc-1 bike-1; do
            codekem encrypt -R $key.pub plain | {codekem} decrypt -i $key.key | cmp - plain
            {codekem} encrypt -R $key.pub plain | codekem decrypt -i $key.key | cmp - plain
        done"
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

#[test]
fn an_hqc_secret_key_of_an_older_revision_is_named() {
    let sandbox = Sandbox::new();
    for (scheme, len) in [("hqc-1", 2321), ("hqc-3", 4602), ("hqc-5", 7333)] {
        let secret = sandbox.ok(&format!(
            "rm -f pk sk; codekem kem keygen {scheme} pk sk; codekem kem encap {scheme} pk ct"
        ));
        let decap = format!("codekem kem decap {scheme}");
        assert_eq!(sandbox.ok(&format!("{decap} sk ct")), secret);

        sandbox.write("old", vec![7; len]);
        let message = format!("has {len} bytes, so it is from an older revision of {scheme}");
        sandbox.refuses(1, &format!("{decap} old ct"), &format!("old: the secret key {message}"));
        sandbox.refuses(1, &format!("cat old | {decap} - ct"), &message);
        // Only a secret key of just that size is taken for one.
        sandbox.refuses(1, &format!("{decap} sk old"), &format!("but old has {len}\n"));
        sandbox.write("old", vec![7; len + 1]);
        let message = format!("has 32 bytes, but old has {}\n", len + 1);
        sandbox.refuses(1, &format!("{decap} old ct"), &message);
    }
}
