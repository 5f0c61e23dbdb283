//! The file list and the FuseSoC core file.

use super::{RTL, python};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const LIST: &str = include_str!("../../../../niederreiter/ckem_niederreiter.f");
const CORE: &str = include_str!("../../../../ckem_niederreiter.core");

/// The list's files, from `rtl/`.
fn listed() -> Vec<&'static str> {
    LIST.lines().map(|line| line.strip_prefix("../").unwrap()).collect()
}

fn name(path: &str) -> &str {
    Path::new(path).file_stem().unwrap().to_str().unwrap()
}

/// The modules and packages that a file names outside its comments, besides itself.
fn uses(path: &str) -> BTreeSet<String> {
    let text = fs::read_to_string(Path::new(RTL).join(path)).unwrap();
    let code = text.lines().map(|line| line.split("//").next().unwrap());
    let code = code.flat_map(|line| line.split('"').step_by(2));
    let words = code.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| word.starts_with("ckem_") && *word != name(path)).map(Into::into).collect()
}

#[test]
fn the_list_has_just_what_the_tops_need_in_order() {
    let (mut before, mut unused) = (BTreeSet::new(), BTreeSet::new());
    for path in listed() {
        for used in uses(path) {
            assert!(before.contains(&*used), "{used} must be listed before {path}");
            unused.remove(&*used);
        }
        assert!(before.insert(name(path)) && unused.insert(name(path)), "{path} is listed twice");
    }
    let tops = ["ckem_encrypt", "ckem_keygen", "ckem_niederreiter", "ckem_niederreiter_uart"];
    assert_eq!(Vec::from_iter(unused), tops);
}

#[test]
fn the_core_file_has_the_lists_files_and_fusesoc_accepts_it() {
    let entries = CORE.lines().filter_map(|line| line.strip_prefix("      - "));
    assert_eq!(Vec::from_iter(entries.map(|entry| entry.split(':').next().unwrap())), listed());

    let work = concat!(env!("CARGO_TARGET_TMPDIR"), "/fusesoc");
    let run = "-m fusesoc.main --cores-root . run --clean --setup --target lint --work-root";
    let arguments = Vec::from_iter(run.split(' ').chain([work, "codekem:rtl:niederreiter"]));
    python(&arguments, &[("XDG_CACHE_HOME", format!("{work}-cache"))]);
    let options = fs::read_to_string(format!("{work}/codekem_rtl_niederreiter_0.1.0.vc")).unwrap();
    assert!(listed().iter().all(|path| options.contains(path)), "{options}");
}
