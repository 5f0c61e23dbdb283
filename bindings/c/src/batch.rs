//! Many operations under one prepared key.

use crate::boundary::{Output, check_len, guard, handle, input};
use crate::kem::{SHARED_SECRET_LEN, STACK};
use crate::keys::{PublicKey, SecretKey};
use crate::memory::{Wiped, list, zeroed};
use crate::status::{Result, Status};
use codekem::{SysRng, kem::PreparedKey};
use std::iter::zip;

/// The length of `count` items that lie end to end.
fn total_len(count: usize, each: usize) -> Result<usize> {
    let too_many =
        || Status::ErrorLength.because(format_args!("a batch cannot have {count} items"));
    count.checked_mul(each).ok_or_else(too_many)
}

unsafe fn secrets_output(count: usize, start: *mut u8, len: usize) -> Result<Output> {
    let expected = total_len(count, SHARED_SECRET_LEN)?;
    Ok(unsafe { Output::exact("array of shared secrets", start, len, expected) }?.secret())
}

/// As `count` calls of codekem_public_key_encapsulate, but faster in HQC and Classic McEliece. The
/// results lie end to end, so each length is `count` times the scheme's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_public_key_encapsulate_batch(
    key: *const PublicKey,
    count: usize,
    ciphertexts: *mut u8,
    ciphertexts_len: usize,
    shared_secrets: *mut u8,
    shared_secrets_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        let secrets_out = secrets_output(count, shared_secrets, shared_secrets_len)?;
        let PublicKey(key) = handle("public key", key)?;
        let expected = total_len(count, key.scheme().ciphertext_len())?;
        let out = Output::exact("array of ciphertexts", ciphertexts, ciphertexts_len, expected)?;
        secrets_out.check_apart(&out)?;

        let (mut bytes, mut secrets) = (zeroed(ciphertexts_len)?, Wiped::new(shared_secrets_len)?);
        let scratch = &mut Wiped::new(key.scheme().encapsulation_batch_scratch_len(count))?;
        key.encapsulate_batch_in(&mut SysRng, &mut bytes, secrets.as_chunks_mut().0, scratch)?;
        out.fill(&bytes)?;
        secrets_out.fill(&secrets)
    })
}

/// As `count` calls of codekem_secret_key_decapsulate, but faster in HQC and Classic McEliece. The
/// ciphertexts and secrets lie end to end, so each length is `count` times the scheme's.
///
/// `statuses` has `count` entries, and gets what each call would return. A malformed ciphertext
/// spoils no other: its own secret is zeroed, and the rest is written as usual. The result is then
/// CODEKEM_ERROR_MALFORMED. Any other error is a failure of the whole batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_secret_key_decapsulate_batch(
    key: *const SecretKey,
    count: usize,
    statuses: *mut Status,
    shared_secrets: *mut u8,
    shared_secrets_len: usize,
    ciphertexts: *const u8,
    ciphertexts_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        let secrets_out = secrets_output(count, shared_secrets, shared_secrets_len)?;
        let SecretKey(key) = handle("secret key", key)?;
        let expected = total_len(count, key.scheme().ciphertext_len())?;
        let ciphertexts = input("array of ciphertexts", ciphertexts, ciphertexts_len)?;
        check_len("array of ciphertexts", ciphertexts_len, expected)?;
        let statuses_len = total_len(count, size_of::<Status>())?;
        let statuses_out = Output::new("array of statuses", statuses.cast(), statuses_len)?;
        secrets_out.check_apart(&statuses_out)?;

        let mut secrets = Wiped::new(shared_secrets_len)?;
        let statuses = decapsulate_each(key, ciphertexts, secrets.as_chunks_mut().0)?;
        statuses_out.fill(&statuses)?;
        secrets_out.fill(&secrets)?;
        // A caller who looks only at this must not take zeros for a secret.
        statuses.into_iter().find(|&status| status != Status::Ok).map_or(Ok(()), Err)
    })
}

/// Writes the secrets of the ciphertexts that are well formed, and gives the status of each.
fn decapsulate_each(
    key: &PreparedKey,
    ciphertexts: &[u8],
    secrets: &mut [[u8; SHARED_SECRET_LEN]],
) -> Result<Vec<Status>> {
    let scheme = key.scheme();
    let (mut statuses, mut sound) = (list(secrets.len())?, list(secrets.len())?);
    for ciphertext in ciphertexts.chunks_exact(scheme.ciphertext_len()) {
        let checked = scheme.check_ciphertext(ciphertext).map(|()| sound.push(ciphertext));
        statuses.push(checked.map_or_else(Status::from, |()| Status::Ok));
    }
    let places = zip(secrets, &statuses).filter(|(_, status)| **status == Status::Ok);
    let scratch = &mut Wiped::new(scheme.decapsulation_batch_scratch_len(sound.len()))?;
    key.decapsulate_batch_in(&sound, places.map(|(secret, _)| secret), scratch)?;
    Ok(statuses)
}
