//! The table of schemes. Every list of them, in any language, comes from here.

use crate::family::mceliece::variant;
use crate::family::{Definition, MAX_RANDOMNESS_LEN, MAX_SEED_LEN, bike, hqc};

/// An OID of ISO/IEC 18033-2.
macro_rules! iso {
    ($last:literal) => {
        concat!("1.0.18033.2.2.6.", $last)
    };
}

/// An OID of our own, for the size that ISO left out. It lies in Microsoft's arc for OIDs that are
/// made from a random GUID. Each has a GUID to itself, since OpenSSL takes two OIDs for the same if
/// their first 49 characters are.
macro_rules! own {
    ($guid:literal) => {
        concat!("1.2.840.113556.1.8000.2554.", $guid)
    };
}

#[rustfmt::skip]
pub(crate) static TABLE: &[Definition] = &[
    hqc::HQC_1,
    hqc::HQC_3,
    hqc::HQC_5,
    bike::BIKE_1,
    bike::BIKE_3,
    bike::BIKE_5,
    // Classic McEliece has two fields, and a path through each.
    variant!("mceliece348864", own!("16603.14668.15141.20017.47027.2144445.9585882"),
        N3488T64, 1, Size),
    variant!("mceliece348864f", own!("8547.40440.56621.18239.40665.9702046.1829110"),
        N3488T64, 1, Covered),
    variant!("mceliece348864pc", own!("37933.23233.14560.20182.37169.13011482.11844416"),
        N3488T64, 1, Covered),
    variant!("mceliece348864pcf", own!("14826.47009.40126.20185.42500.3741231.4113044"),
        N3488T64, 1, Path),
    variant!("mceliece460896", iso!(1), N4608T96, 3, Covered),
    variant!("mceliece460896f", iso!(2), N4608T96, 3, Path),
    variant!("mceliece460896pc", iso!(3), N4608T96, 3, Covered),
    variant!("mceliece460896pcf", iso!(4), N4608T96, 3, Covered),
    variant!("mceliece6688128", iso!(5), N6688T128, 5, Covered),
    variant!("mceliece6688128f", iso!(6), N6688T128, 5, Size),
    variant!("mceliece6688128pc", iso!(7), N6688T128, 5, Covered),
    variant!("mceliece6688128pcf", iso!(8), N6688T128, 5, Covered),
    variant!("mceliece6960119", iso!(9), N6960T119, 5, Covered),
    variant!("mceliece6960119f", iso!(10), N6960T119, 5, Size),
    variant!("mceliece6960119pc", iso!(11), N6960T119, 5, Covered),
    variant!("mceliece6960119pcf", iso!(12), N6960T119, 5, Covered),
    variant!("mceliece8192128", iso!(13), N8192T128, 5, Covered),
    variant!("mceliece8192128f", iso!(14), N8192T128, 5, Covered),
    variant!("mceliece8192128pc", iso!(15), N8192T128, 5, Covered),
    variant!("mceliece8192128pcf", iso!(16), N8192T128, 5, Size),
];

/// Schemes that a test has added to its process.
#[cfg(feature = "_added-schemes")]
static ADDED: once_cell::race::OnceRef<&[Definition]> = once_cell::race::OnceRef::new();

/// Puts a test's own schemes after those of the table. It works once in a process.
#[cfg(feature = "_added-schemes")]
pub fn add_schemes(definitions: &'static &[Definition]) {
    assert!(ADDED.set(definitions).is_ok(), "schemes were added before");
}

pub(crate) fn added() -> &'static [Definition] {
    #[cfg(feature = "_added-schemes")]
    if let Some(added) = ADDED.get() {
        return added;
    }
    &[]
}

/// Each row fits the buffers that the library keeps on the stack, and has a name and an OID of its own.
const _: () = {
    let mut row = 0;
    while row < TABLE.len() {
        let Definition { name, oid, lengths, .. } = &TABLE[row];
        assert!(lengths.seed <= MAX_SEED_LEN);
        assert!(lengths.randomness[0] + lengths.randomness[1] <= MAX_RANDOMNESS_LEN);
        assert!(crate::hybrid::fits_header(crate::Scheme::ALL[row]));
        let mut earlier = 0;
        while earlier < row {
            assert!(!TABLE[earlier].name.eq_ignore_ascii_case(name));
            assert!(!TABLE[earlier].oid.eq_ignore_ascii_case(oid));
            earlier += 1;
        }
        row += 1;
    }
};

#[test]
fn the_slowest_checks_take_each_revision_of_each_family() {
    let code = |row: &Definition| (row.family, row.revision);
    for row in TABLE {
        let mut paths = TABLE.iter().filter(|other| other.sample == crate::family::Sample::Path);
        assert!(paths.any(|path| code(path) == code(row)), "{}", row.name);
    }
}
