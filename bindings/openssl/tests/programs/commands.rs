//! The subcommands of `openssl` that work on keys, against the library.

use crate::{Sandbox, release};
use codekem::kem::{self, Encoding, PublicKey, SecretKey};
use codekem::{Scheme, SysRng};
use codekem_tls::Group;

#[test]
#[ignore = "needs OpenSSL"]
fn every_scheme_and_group_is_listed() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("openssl list -providers").contains("name: codekem"));
    let listed = sandbox.ok("openssl list -kem-algorithms");
    let ours = listed.lines().filter(|line| line.ends_with("@ codekem"));
    let words = Vec::from_iter(ours.flat_map(|line| line.split([' ', ','])));
    for name in Scheme::all().map(Scheme::name).chain(Group::ALL.iter().map(|it| it.name())) {
        assert!(words.contains(&name), "{name} is not in {listed}");
    }
}

#[test]
#[ignore = "needs OpenSSL"]
fn every_scheme_has_the_librarys_files_and_secrets() {
    let (sandbox, has_pkeyutl) = (Sandbox::new(), release() >= (3, 5));
    for scheme in Scheme::all() {
        sandbox.ok(&format!(
            "openssl genpkey -algorithm {scheme} -out secret.pem
            openssl pkey -in secret.pem -outform DER -out secret.der
            openssl pkey -inform DER -in secret.der -pubout -out public.pem
            openssl pkey -pubin -in public.pem -pubout -outform DER -out public.der"
        ));
        let secret = SecretKey::from_pkcs8(&sandbox.read("secret.pem")).unwrap();
        let public = PublicKey::from_spki(&sandbox.read("public.der")).unwrap();
        assert_eq!((secret.scheme(), public.scheme()), (scheme, scheme));
        assert!(*secret.to_pkcs8(Encoding::Der) == sandbox.read("secret.der"));
        assert!(public.to_spki(Encoding::Pem) == sandbox.read("public.pem"));
        let (ciphertext, sent) = public.encapsulate(&mut SysRng).unwrap();
        assert_eq!(secret.decapsulate(&ciphertext).unwrap(), sent);

        // Before 3.5 only a program can encapsulate, as those in ../c do.
        if has_pkeyutl {
            sandbox.write("ours", ciphertext);
            sandbox.ok("openssl pkeyutl -decap -inkey secret.pem -in ours -secret received
                openssl pkeyutl -encap -pubin -inkey public.pem -out theirs -secret sent");
            assert_eq!(sandbox.read("received"), sent.as_bytes());
            let received = secret.decapsulate(&sandbox.read("theirs")).unwrap();
            assert_eq!(sandbox.read("sent"), received.as_bytes());
        }
    }
}

#[test]
#[ignore = "needs OpenSSL"]
fn a_key_can_be_seeded_shown_checked_and_certified() {
    let (sandbox, seed) = (Sandbox::new(), Vec::from_iter(0..32));
    let (public, secret) = kem::from_seed("hqc-1".parse().unwrap(), &seed).unwrap();
    let generate =
        format!("openssl genpkey -algorithm HQC-1 -pkeyopt hexseed:{}", hex::encode(seed));
    sandbox.ok(&format!("{generate} -out secret.pem; openssl pkey -in secret.pem -check -noout"));
    assert_eq!(sandbox.read("secret.pem"), *secret.to_pkcs8(Encoding::Pem));

    let text = sandbox.ok("openssl pkey -in secret.pem -text -noout");
    assert!(text.starts_with("hqc-1 Private-Key:\npriv:\n    00:01:02:"), "{text}");
    assert!(text.replace([' ', ':', '\n'], "").ends_with(&hex::encode(public.as_bytes())));
    let text = sandbox.ok("openssl pkey -in secret.pem -text_pub -noout");
    assert!(text.starts_with("hqc-1 Public-Key:\npub:\n") && !text.contains("priv"), "{text}");

    sandbox.write("public.pem", public.to_spki(Encoding::Pem));
    let text = sandbox
        .ok("openssl x509 -new -subj /CN=kem -key site.key -force_pubkey public.pem \
        | openssl x509 -text -pubkey");
    assert!(text.contains("Public Key Algorithm: hqc-1"), "{text}");
    assert_eq!(PublicKey::from_spki(text.as_bytes()).unwrap(), public);
}

#[test]
#[ignore = "needs OpenSSL"]
fn a_key_that_is_given_a_passphrase_is_never_written_without() {
    let sandbox = Sandbox::new();
    sandbox.ok("openssl genpkey -algorithm hqc-3 -aes256 -pass pass:sesame -out locked.pem
        openssl pkey -in locked.pem -passin pass:sesame -out plain.pem
        openssl pkcs8 -topk8 -in plain.pem -passout pass:open -outform DER -out locked.der
        openssl pkcs8 -inform DER -in locked.der -passin pass:open | cmp - plain.pem");
    for name in ["locked.pem", "locked.der"] {
        let error = SecretKey::from_pkcs8(&sandbox.read(name)).unwrap_err();
        assert!(error.to_string().contains("under a passphrase"), "{error}");
    }
    assert!(!sandbox.run("openssl pkey -in locked.pem -passin pass:wrong").0);
    let other = "openssl pkey -in plain.pem -camellia256 -passout pass:sesame -out other.pem";
    sandbox.refuses(other, "cannot encrypt with CAMELLIA-256-CBC");
    assert!(sandbox.read("other.pem").is_empty());
}

#[test]
#[ignore = "needs OpenSSL"]
fn errors_name_their_cause() {
    let sandbox = Sandbox::new();
    sandbox.refuses("openssl genpkey -algorithm hqc-1 -pkeyopt hexseed:00", "should have 32 bytes");
    let (public, _) = kem::generate("hqc-1".parse().unwrap(), &mut SysRng).unwrap();
    let mut padded = public.to_spki(Encoding::Der);
    *padded.last_mut().unwrap() |= 0x80;
    sandbox.write("padded.der", padded);
    // `pkey` drops what any decoder says.
    sandbox.refuses("openssl pkey -pubin -inform DER -in padded.der", "Could not");

    // A secret key of HQC 5.0, as Bouncy Castle 1.86 writes it.
    let start =
        hex::decode("3082092b020100300d060b2b0601040181b01a0509010482091504820911").unwrap();
    sandbox.write("older.der", [start, vec![7; 2321]].concat());
    sandbox.refuses(
        "openssl pkcs8 -nocrypt -inform DER -in older.der",
        "from an older revision of hqc-1",
    );
}
