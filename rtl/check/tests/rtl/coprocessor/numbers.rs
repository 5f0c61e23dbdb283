//! The driver and the data sheet, against the packages that are the source of their numbers.

use codekem_device::coprocessor::internal::{Address, Field, Flag, Operation, StatusField};
use codekem_device::coprocessor::{Status, Step};
use std::collections::BTreeMap;

const SHARED: &str = include_str!("../../../../common/axi/ckem_axi_pkg.sv");
const OWN: &str = include_str!("../../../../coprocessor/ckem_coprocessor_pkg.sv");
const DATA_SHEET: &str = include_str!("../../../../../docs/reference/coprocessor.md");

fn number(text: &str) -> Option<u32> {
    let digits = text.rsplit('\'').next()?;
    match digits.strip_prefix('h').or(digits.strip_prefix("0x")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => digits.trim_start_matches('d').parse().ok(),
    }
}

/// The members of a package's enums.
fn members(package: &str) -> BTreeMap<String, u32> {
    let member = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [name, "=", value] => Some((name.into(), number(value.trim_end_matches(','))?)),
        _ => None,
    };
    package.lines().filter_map(member).collect()
}

#[test]
fn the_driver_has_the_packages_numbers() {
    let mut driver = BTreeMap::new();
    macro_rules! add {
        ($($prefix:literal $list:ident),*) => {$(
            driver.extend($list::ALL.iter().map(|&it| (format!("{}{it:?}", $prefix), it as u32)));
        )*};
    }
    add!("Reg" Address, "" Operation, "Field" Field, "Status" StatusField);
    add!("Flag" Flag, "" Status, "Step" Step);
    assert_eq!(driver, members(&[SHARED, OWN].concat()));
}

#[test]
fn the_data_sheet_has_the_packages_numbers() {
    // Its rows start with a number or a range, and then a name.
    let row = |line: &str| {
        let (first, rest) = line.strip_prefix("| ")?.split_once(" | `")?;
        Some((rest.split_once('`')?.0.into(), number(first.split('–').next()?)?))
    };
    assert_eq!(BTreeMap::from_iter(DATA_SHEET.lines().filter_map(row)), members(OWN));
}
