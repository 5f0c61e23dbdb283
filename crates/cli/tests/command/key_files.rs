//! The standard files of bare keys.

use crate::Sandbox;

fn with_keys() -> Sandbox {
    let sandbox = Sandbox(tempfile::tempdir().unwrap());
    sandbox.ok("codekem kem keygen hqc-3 public.pem secret.pem
        codekem kem convert hqc-3 public.pem public.der
        codekem kem convert hqc-3 secret.pem secret.der
        codekem kem convert hqc-3 public.der public.bin
        codekem kem convert hqc-3 secret.der secret.bin");
    sandbox
}

#[test]
fn every_format_holds_the_same_key() {
    let sandbox = with_keys();
    assert!(sandbox.read("secret.pem").starts_with(b"-----BEGIN PRIVATE KEY-----\n"));
    assert_eq!(sandbox.read("secret.bin").len(), 32);
    assert!(sandbox.read("public.der").ends_with(&sandbox.read("public.bin")));
    assert_eq!(sandbox.ok("stat -c %a secret.*"), "600\n".repeat(3));
    sandbox.ok("
        sed 's/$/\\r/' public.pem | iconv -t UTF-16 > public.txt
        tr '\\n' ' ' < secret.pem > secret.txt
        for public in public.*; do
            sent=$(codekem kem encap hqc-3 $public ct)
            for secret in secret.*; do test $sent = $(codekem kem decap hqc-3 $secret ct); done
        done
        codekem kem convert hqc-3 --format pem secret.bin again; cmp again secret.pem
        codekem kem convert hqc-3 --public - derived.pem < secret.der; cmp derived.pem public.pem
        codekem kem keygen hqc-1 --format raw a.pem b.pem; test $(wc -c < b.pem) = 32");
}

#[test]
fn inspect_knows_them() {
    let sandbox = with_keys();
    let rest = "scheme: hqc-3\noid: 1.3.6.1.4.1.22554.5.9.2\ntrust: recommended\n";
    for encoding in ["pem", "der"] {
        let said = |name| sandbox.ok(&format!("codekem inspect {name}.{encoding}"));
        assert_eq!(said("secret"), format!("type: bare secret key\nformat: PKCS #8\n{rest}"));
        let format = "format: SubjectPublicKeyInfo";
        assert_eq!(said("public"), format!("type: bare public key\n{format}\n{rest}"));
    }
    assert!(sandbox.ok("codekem inspect --json secret.der").contains(r#""scheme": "hqc-3""#));
    let largest = "codekem kem keygen mceliece8192128f a.pem b; codekem inspect a.pem";
    assert!(sandbox.ok(largest).contains("scheme: mceliece8192128f\n"));
}

#[test]
fn a_key_in_the_wrong_place_is_named_and_kept() {
    let sandbox = with_keys();
    sandbox.ok("codekem kem encap hqc-3 public.pem ct; head -n 9 public.pem > cut.pem
        head -c 900 public.der > cut.der; codekem keygen -o alice; codekem -R alice.pub -o ct.age ct");
    for (script, message) in [
        ("kem encap hqc-1 public.pem out", "public.pem is a key of hqc-3, not of hqc-1"),
        ("kem encap hqc-3 secret.pem out", "a secret key, not a public one"),
        ("kem decap hqc-3 public.der ct", "a public key, not a secret one"),
        ("kem encap hqc-3 cut.pem out", "cut short"),
        ("kem convert hqc-3 cut.pem out", "cut short"),
        ("inspect cut.pem", "cut short"),
        ("inspect cut.der", "cut short"),
        ("kem encap hqc-3 public.pem secret.pem", "keys are never replaced"),
        ("kem encap hqc-3 public.pem secret.der", "keys are never replaced"),
        ("kem convert hqc-3 secret.pem secret.bin", "secret.bin"),
        ("encrypt -R public.pem ct", "a bare KEM's key"),
        ("encrypt -R public.der ct", "a bare KEM's key"),
        ("decrypt -i secret.pem ct.age", "a bare KEM's key"),
        ("decrypt -i secret.der ct.age", "a bare KEM's key"),
    ] {
        sandbox.refuses(1, &format!("codekem {script}"), message);
    }
}
