//! Key files, exchanged with Bouncy Castle through `java/KeyFilePeer.java`.

mod bouncy_castle;

use bouncy_castle::BouncyCastle;
use codekem::kem::{self, Encoding, PublicKey, SecretKey};
use codekem::{Scheme, SysRng};

/// Each side reads the files, writes them back the same, and gets the other's secrets.
fn exchange(peer: &BouncyCastle, scheme: Scheme, [spki, pkcs8]: [Vec<u8>; 2]) {
    let (public, secret) =
        (PublicKey::from_spki(&spki).unwrap(), SecretKey::from_pkcs8(&pkcs8).unwrap());
    assert_eq!((public.scheme(), secret.scheme()), (scheme, scheme));
    let ours = [public.to_spki(Encoding::Der), secret.to_pkcs8(Encoding::Der).to_vec()];
    let theirs: [_; 2] = peer.ask(&format!("rewrite {scheme}"), &[&spki, &pkcs8]);
    assert!(ours == theirs && ours[0] == spki && ours[1] == pkcs8, "{scheme}");

    let is_start = |theirs: &[u8], ours: &[u8]| theirs.len() >= 16 && ours.starts_with(theirs);
    let [ciphertext, sent] = peer.ask(&format!("encap {scheme}"), &[&spki]);
    assert!(is_start(&sent, secret.decapsulate(&ciphertext).unwrap().as_bytes()), "{scheme}");
    let (ciphertext, sent) = public.encapsulate(&mut SysRng).unwrap();
    let [received] = peer.ask(&format!("decap {scheme}"), &[&pkcs8, &ciphertext]);
    assert!(is_start(&received, sent.as_bytes()), "{scheme}");
}

#[test]
fn bouncy_castle_reads_our_files_and_we_read_its_own() {
    let peer = BouncyCastle::start(&["KeyFilePeer"]);
    // It lacks the size that ISO left out.
    for scheme in Scheme::all().filter(|scheme| !scheme.name().contains("348864")) {
        let (public, secret) = kem::generate(scheme, &mut SysRng).unwrap();
        let files = [public.to_spki(Encoding::Der), secret.to_pkcs8(Encoding::Der).to_vec()];
        exchange(&peer, scheme, files);
        // Its Classic McEliece takes seconds to make a key.
        if scheme.family() != "mceliece" || scheme.name() == "mceliece460896pcf" {
            exchange(&peer, scheme, peer.ask(&format!("keygen {scheme}"), &[]));
        }
    }
}
