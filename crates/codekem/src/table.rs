//! The table of schemes. Every list of them, in any language, comes from here.

use crate::family::mceliece::variant;
use crate::family::{Definition, MAX_RANDOMNESS_LEN, MAX_SEED_LEN, bike, hqc};

pub(crate) static TABLE: &[Definition] = &[
    hqc::HQC_1,
    hqc::HQC_3,
    hqc::HQC_5,
    bike::BIKE_1,
    bike::BIKE_3,
    bike::BIKE_5,
    // Classic McEliece has two fields, and a path through each.
    variant!("mceliece348864", N3488T64, 1, Size),
    variant!("mceliece348864f", N3488T64, 1, Covered),
    variant!("mceliece348864pc", N3488T64, 1, Covered),
    variant!("mceliece348864pcf", N3488T64, 1, Path),
    variant!("mceliece460896", N4608T96, 3, Covered),
    variant!("mceliece460896f", N4608T96, 3, Path),
    variant!("mceliece460896pc", N4608T96, 3, Covered),
    variant!("mceliece460896pcf", N4608T96, 3, Covered),
    variant!("mceliece6688128", N6688T128, 5, Covered),
    variant!("mceliece6688128f", N6688T128, 5, Size),
    variant!("mceliece6688128pc", N6688T128, 5, Covered),
    variant!("mceliece6688128pcf", N6688T128, 5, Covered),
    variant!("mceliece6960119", N6960T119, 5, Covered),
    variant!("mceliece6960119f", N6960T119, 5, Size),
    variant!("mceliece6960119pc", N6960T119, 5, Covered),
    variant!("mceliece6960119pcf", N6960T119, 5, Covered),
    variant!("mceliece8192128", N8192T128, 5, Covered),
    variant!("mceliece8192128f", N8192T128, 5, Covered),
    variant!("mceliece8192128pc", N8192T128, 5, Covered),
    variant!("mceliece8192128pcf", N8192T128, 5, Size),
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

/// Each row fits the buffers that the library keeps on the stack, and has a name of its own.
const _: () = {
    let mut row = 0;
    while row < TABLE.len() {
        let Definition { name, lengths, .. } = &TABLE[row];
        assert!(lengths.seed <= MAX_SEED_LEN);
        assert!(lengths.randomness[0] + lengths.randomness[1] <= MAX_RANDOMNESS_LEN);
        assert!(crate::hybrid::fits_header(crate::Scheme::ALL[row]));
        let mut earlier = 0;
        while earlier < row {
            assert!(!TABLE[earlier].name.eq_ignore_ascii_case(name));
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
