//! The two structures, with the keys' raw bytes where Bouncy Castle 1.87 puts them.
//!
//! ```text
//! SubjectPublicKeyInfo: SEQUENCE { SEQUENCE { oid }, BIT STRING key }
//! PrivateKeyInfo:       SEQUENCE { 0, SEQUENCE { oid }, OCTET STRING { OCTET STRING key } }
//! ```

use super::{Found, Kind, refuse};
use crate::{Error, Scheme};
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{self, Decode, Encode, ErrorKind, Header, Length, SliceReader, Tag, Writer};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

fn oid(scheme: Scheme) -> ObjectIdentifier {
    ObjectIdentifier::new_unwrap(scheme.oid())
}

/// Whether a file starts as a key in DER does, and as no text does.
pub fn starts(file: &[u8]) -> bool {
    let Ok(mut reader) = SliceReader::new(file) else { return false };
    Header::decode(&mut reader).is_ok_and(|outer| outer.tag() == Tag::Sequence)
        && Header::decode(&mut reader).is_ok_and(|first| match first.tag() {
            Tag::Integer => true,
            Tag::Sequence => matches!(Tag::peek(&reader), Ok(Tag::ObjectIdentifier)),
            _ => false,
        })
}

pub fn read(bytes: &[u8]) -> Result<Found, Error> {
    let (kind, algorithm, key) = parse(bytes)?;
    let scheme = Scheme::all().find(|scheme| oid(*scheme) == algorithm.oid);
    let scheme = scheme.ok_or(refuse("its algorithm is not one of codekem's schemes"))?;
    if algorithm.parameters.is_some() {
        return Err(refuse("its algorithm has parameters, where there should be none"));
    }
    let key = key.ok_or(refuse("the key in it is not a plain string of bytes"))?;
    let start = key.as_ptr().addr() - bytes.as_ptr().addr();
    Ok(Found { kind, scheme, range: start..start + key.len() })
}

fn parse(bytes: &[u8]) -> Result<(Kind, AlgorithmIdentifierRef<'_>, Option<&[u8]>), Error> {
    if let Ok(info) = PrivateKeyInfoRef::from_der(bytes) {
        let key = <&OctetStringRef>::from_der(info.private_key.as_bytes());
        return Ok((Kind::Secret, info.algorithm, key.ok().map(OctetStringRef::as_bytes)));
    }
    if let Ok(info) = SubjectPublicKeyInfoRef::from_der(bytes) {
        return Ok((Kind::Public, info.algorithm, info.subject_public_key.as_bytes()));
    }
    let outer = der::AnyRef::from_der(bytes).map_err(|error| match error.kind() {
        ErrorKind::Incomplete { .. } => refuse("it is cut short"),
        ErrorKind::TrailingData { .. } => refuse("something follows the key"),
        _ => refuse("its DER is damaged"),
    })?;
    // EncryptedPrivateKeyInfo: SEQUENCE { SEQUENCE { oid, parameters }, OCTET STRING }
    let encrypted = outer.sequence(|fields| {
        AlgorithmIdentifierRef::decode(fields).and_then(|_| <&OctetStringRef>::decode(fields))
    });
    Err(match encrypted {
        Ok(_) => refuse("it is under a passphrase, which `openssl pkey` can remove"),
        Err(_) => refuse("it is neither a SubjectPublicKeyInfo nor PKCS #8"),
    })
}

/// All that comes before the key. The libraries' own structures would need an allocator to nest a
/// secret key, and a key to tell a file's length.
fn write_start(kind: Kind, scheme: Scheme, out: &mut impl Writer) -> der::Result<()> {
    let algorithm = AlgorithmIdentifierRef { oid: oid(scheme), parameters: None };
    match kind {
        Kind::Public => {
            let bits = (Length::try_from(scheme.public_key_len())? + Length::ONE)?;
            let fields = (algorithm.encoded_len()? + bits.for_tlv(Tag::BitString)?)?;
            Header::new(Tag::Sequence, fields).encode(out)?;
            algorithm.encode(out)?;
            Header::new(Tag::BitString, bits).encode(out)?;
            // The count of unused bits.
            out.write_byte(0)
        }
        Kind::Secret => {
            let (version, key) = (pkcs8::Version::V1, Length::try_from(scheme.secret_key_len())?);
            let nested = key.for_tlv(Tag::OctetString)?;
            let fields = (version.encoded_len()? + algorithm.encoded_len()?)?;
            Header::new(Tag::Sequence, (fields + nested.for_tlv(Tag::OctetString)?)?)
                .encode(out)?;
            version.encode(out)?;
            algorithm.encode(out)?;
            Header::new(Tag::OctetString, nested).encode(out)?;
            Header::new(Tag::OctetString, key).encode(out)
        }
    }
}

pub fn write(kind: Kind, scheme: Scheme, key: &[u8], out: &mut impl Writer) -> der::Result<()> {
    write_start(kind, scheme, out)?;
    out.write(key)
}

pub fn len(kind: Kind, scheme: Scheme) -> usize {
    struct Count(usize);
    impl Writer for Count {
        fn write(&mut self, bytes: &[u8]) -> der::Result<()> {
            self.0 += bytes.len();
            Ok(())
        }
    }
    let mut count = Count(match kind {
        Kind::Public => scheme.public_key_len(),
        Kind::Secret => scheme.secret_key_len(),
    });
    write_start(kind, scheme, &mut count).expect("no key is too long for DER");
    count.0
}
