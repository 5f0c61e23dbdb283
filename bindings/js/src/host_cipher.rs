//! Node's ChaCha20-Poly1305, whose other side is `lib/node.ts`.

#![allow(unsafe_code)]

use crate::boundary::Bytes;
use crate::error::Result;
use codekem_files::internal::{HOST_CIPHER, HostCipher};

type Key = [u8; 32];
type Nonce = [u8; 12];
type Tag = [u8; 16];

export!(use_host_cipher);

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn seal_in_place(key: &Key, nonce: &Nonce, tag: &mut Tag, bytes: *mut u8, len: usize);
    fn open_in_place(key: &Key, nonce: &Nonce, tag: &Tag, bytes: *mut u8, len: usize) -> bool;
}

struct Imported;

impl HostCipher for Imported {
    fn seal(&self, key: &Key, nonce: &Nonce, bytes: &mut [u8]) -> Tag {
        let mut tag = Tag::default();
        // SAFETY: the host writes only the tag, and the bytes of this slice.
        unsafe { seal_in_place(key, nonce, &mut tag, bytes.as_mut_ptr(), bytes.len()) };
        tag
    }

    fn open(&self, key: &Key, nonce: &Nonce, sealed: &[u8], tag: &Tag, plain: &mut [u8]) -> bool {
        plain.copy_from_slice(sealed);
        // SAFETY: the host writes only the bytes of this slice.
        unsafe { open_in_place(key, nonce, tag, plain.as_mut_ptr(), plain.len()) }
    }
}

fn use_host_cipher(_: &[Bytes]) -> Result<Vec<Bytes>> {
    HOST_CIPHER.get_or_init(|| &Imported);
    Ok(vec![])
}
