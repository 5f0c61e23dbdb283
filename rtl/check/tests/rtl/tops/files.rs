//! The file lists and the FuseSoC core files.

use super::{RTL, python};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Each core, and the modules of its list that no other uses.
const CORES: &[(&str, &[&str])] = &[
    ("mdpc", &["ckem_mdpc", "ckem_mdpc_uart"]),
    (
        "niederreiter",
        &["ckem_encrypt", "ckem_keygen", "ckem_niederreiter", "ckem_niederreiter_uart"],
    ),
    ("coprocessor", &["ckem_coprocessor"]),
];

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(RTL).join(path)).unwrap()
}

/// The files of a core's list, from `rtl/`.
fn listed(core: &str) -> Vec<String> {
    let list = read(&format!("{core}/ckem_{core}.f"));
    list.lines().map(|line| line.strip_prefix("../").unwrap().into()).collect()
}

fn name(path: &str) -> &str {
    Path::new(path).file_stem().unwrap().to_str().unwrap()
}

/// The modules and packages that a file names outside its comments, besides itself.
fn uses(path: &str) -> BTreeSet<String> {
    let text = read(path);
    let code = text.lines().map(|line| line.split("//").next().unwrap());
    let code = code.flat_map(|line| line.split('"').step_by(2));
    let words = code.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| word.starts_with("ckem_") && *word != name(path)).map(Into::into).collect()
}

#[test]
fn each_list_has_just_what_its_tops_need_in_order() {
    for &(core, tops) in CORES {
        let (paths, mut before, mut unused) = (listed(core), BTreeSet::new(), BTreeSet::new());
        for path in &paths {
            for used in uses(path) {
                assert!(before.contains(&*used), "{used} must be listed before {path}");
                unused.remove(&*used);
            }
            assert!(before.insert(name(path)) && unused.insert(name(path)), "{path} comes twice");
        }
        assert_eq!(Vec::from_iter(unused), tops);
    }
}

#[test]
fn each_core_file_has_its_lists_files_and_fusesoc_accepts_it() {
    for (core, _) in CORES {
        let (paths, text) = (listed(core), read(&format!("ckem_{core}.core")));
        let entries = text.lines().filter_map(|line| line.strip_prefix("      - "));
        assert_eq!(Vec::from_iter(entries.map(|entry| entry.split(':').next().unwrap())), paths);

        let work = concat!(env!("CARGO_TARGET_TMPDIR"), "/fusesoc");
        let run = "-m fusesoc.main --cores-root . run --clean --setup --target lint --work-root";
        let name = format!("codekem:rtl:{core}");
        let arguments = Vec::from_iter(run.split(' ').chain([work, &name]));
        python(&arguments, &[("XDG_CACHE_HOME", format!("{work}-cache"))]);
        let options = fs::read_to_string(format!("{work}/codekem_rtl_{core}_0.1.0.vc")).unwrap();
        assert!(paths.iter().all(|path| options.contains(path)), "{options}");
    }
}
