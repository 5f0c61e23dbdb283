//! Bare KEMs, with the bytes that their specifications define.

use crate::boundary::{Output, guard, input, null};
use crate::memory::zeroed;
use crate::scheme::{Scheme, of_row};
use crate::status::{Result, Status};
use codekem::kem::{self, Buffers, PublicKey, SecretKey, SharedSecret};
use codekem::rand_core::{TryCryptoRng, TryRng, utils::next_word_via_fill};
use codekem::{Error, SysRng};
use std::ffi::{c_int, c_void};

/// The stack of the frames that hold a seed or a shared secret.
pub(crate) const STACK: usize = 4 << 10;

pub(crate) const SHARED_SECRET_LEN: usize = codekem::Scheme::DEFAULT.shared_secret_len();

/// A source of secret random bytes. It returns 0 if it wrote them all, and must not throw.
pub type Random =
    Option<unsafe extern "C" fn(context: *mut c_void, out: *mut u8, len: usize) -> c_int>;

struct Callback(unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> c_int, *mut c_void);

impl TryRng for Callback {
    type Error = Error;

    fn try_next_u32(&mut self) -> std::result::Result<u32, Error> {
        next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> std::result::Result<u64, Error> {
        next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> std::result::Result<(), Error> {
        let status = unsafe { self.0(self.1, out.as_mut_ptr(), out.len()) };
        if status == 0 { Ok(()) } else { Err(Error::Randomness) }
    }
}

impl TryCryptoRng for Callback {}

/// A pointer and a length.
type Buffer = (*mut u8, usize);

pub(crate) unsafe fn secret_output((start, len): Buffer) -> Result<Output> {
    Ok(unsafe { Output::exact("shared secret", start, len, SHARED_SECRET_LEN) }?.secret())
}

unsafe fn write_keys(
    scheme: *const Scheme,
    (public, public_len): Buffer,
    (secret, secret_len): Buffer,
    make: impl for<'a> FnOnce(
        codekem::Scheme,
        Buffers<'a, '_>,
    ) -> Result<(PublicKey<'a>, SecretKey<'a>)>,
) -> Result {
    let scheme = of_row(scheme)?;
    let secret =
        unsafe { Output::exact("secret key", secret, secret_len, scheme.secret_key_len()) }?
            .secret();
    let public =
        unsafe { Output::exact("public key", public, public_len, scheme.public_key_len()) }?;
    secret.check_apart(&public)?;
    let buffers = Buffers {
        public: &mut zeroed(scheme.public_key_len())?,
        secret: &mut zeroed(scheme.secret_key_len())?,
        scratch: &mut zeroed(scheme.scratch_len())?,
    };
    let (public_key, secret_key) = make(scheme, buffers)?;
    public.fill(public_key.as_bytes())?;
    secret.fill(secret_key.as_bytes())
}

/// A ciphertext and its secret.
type Encapsulation = (Box<[u8]>, SharedSecret);

pub(crate) fn encapsulate(key: &PublicKey, rng: &mut impl TryCryptoRng) -> Result<Encapsulation> {
    let mut ciphertext = zeroed(key.scheme().ciphertext_len())?;
    let secret = key.encapsulate_into(rng, &mut ciphertext)?;
    Ok((ciphertext, secret))
}

/// The same, for a key that is not yet prepared.
fn encapsulate_once(key: PublicKey, rng: &mut impl TryCryptoRng) -> Result<Encapsulation> {
    let mut prepared = zeroed(key.scheme().prepared_public_key_len())?;
    // This shortens the key's lifetime to that of the buffer.
    let mut key = key;
    key.prepare_in(&mut prepared)?;
    encapsulate(&key, rng)
}

pub(crate) unsafe fn write_encapsulation(
    (ciphertext, ciphertext_len): Buffer,
    shared_secret: Buffer,
    make: impl FnOnce() -> Result<Encapsulation>,
) -> Result {
    let secret_out = unsafe { secret_output(shared_secret) }?;
    let (bytes, secret) = make()?;
    let out = unsafe { Output::exact("ciphertext", ciphertext, ciphertext_len, bytes.len()) }?;
    secret_out.check_apart(&out)?;
    out.fill(&bytes)?;
    secret_out.fill(secret.as_bytes())
}

pub(crate) unsafe fn read_public_key<'a>(
    scheme: *const Scheme,
    start: *const u8,
    len: usize,
) -> Result<PublicKey<'a>> {
    Ok(PublicKey::from_bytes(of_row(scheme)?, unsafe { input("public key", start, len) }?)?)
}

pub(crate) unsafe fn read_secret_key<'a>(
    scheme: *const Scheme,
    start: *const u8,
    len: usize,
) -> Result<SecretKey<'a>> {
    Ok(SecretKey::from_bytes(of_row(scheme)?, unsafe { input("secret key", start, len) }?)?)
}

/// Makes a new key pair.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_keypair(
    scheme: *const Scheme,
    public_key: *mut u8,
    public_key_len: usize,
    secret_key: *mut u8,
    secret_key_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        write_keys(
            scheme,
            (public_key, public_key_len),
            (secret_key, secret_key_len),
            |scheme, buffers| Ok(kem::generate_in(scheme, &mut SysRng, buffers)?),
        )
    })
}

/// The key pair of a secret seed: the bytes that the specification's key generation would draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_keypair_from_seed(
    scheme: *const Scheme,
    public_key: *mut u8,
    public_key_len: usize,
    secret_key: *mut u8,
    secret_key_len: usize,
    seed: *const u8,
    seed_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        write_keys(
            scheme,
            (public_key, public_key_len),
            (secret_key, secret_key_len),
            |scheme, buffers| {
                Ok(kem::from_seed_in(scheme, input("seed", seed, seed_len)?, buffers)?)
            },
        )
    })
}

/// Makes a fresh secret, and the ciphertext that carries it to the key's owner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_encapsulate(
    scheme: *const Scheme,
    ciphertext: *mut u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
    public_key: *const u8,
    public_key_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        write_encapsulation(
            (ciphertext, ciphertext_len),
            (shared_secret, shared_secret_len),
            || encapsulate_once(read_public_key(scheme, public_key, public_key_len)?, &mut SysRng),
        )
    })
}

/// The same with your own randomness, which a seeded generator makes repeatable. `random` gets the
/// requests that the reference implementation makes of `randombytes`. `context` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_encapsulate_with(
    scheme: *const Scheme,
    ciphertext: *mut u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
    public_key: *const u8,
    public_key_len: usize,
    random: Random,
    context: *mut c_void,
) -> Status {
    guard::<STACK>(|| unsafe {
        write_encapsulation(
            (ciphertext, ciphertext_len),
            (shared_secret, shared_secret_len),
            || {
                let rng =
                    &mut Callback(random.ok_or_else(|| null("source of randomness"))?, context);
                encapsulate_once(read_public_key(scheme, public_key, public_key_len)?, rng)
            },
        )
    })
}

/// The secret that a ciphertext carries. A damaged ciphertext, or one for another key, is no error:
/// it yields an unrelated secret in the same time. Only set padding bits in mceliece6960119 are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn codekem_decapsulate(
    scheme: *const Scheme,
    shared_secret: *mut u8,
    shared_secret_len: usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
    secret_key: *const u8,
    secret_key_len: usize,
) -> Status {
    guard::<STACK>(|| unsafe {
        let out = secret_output((shared_secret, shared_secret_len))?;
        let secret = {
            let key = read_secret_key(scheme, secret_key, secret_key_len)?;
            let scratch = &mut zeroed(key.scheme().decapsulation_scratch_len())?;
            key.decapsulate_in(input("ciphertext", ciphertext, ciphertext_len)?, scratch)?
        };
        out.fill(secret.as_bytes())
    })
}
