//! The table of the papers' parameter sets.

use super::scheme::Code;
use codekem_goppa::research::{self as goppa, mceliece::Form};
use codekem_mdpc::research as mdpc;

const fn mdpc(n0: usize, r: usize, w: usize, t: usize) -> mdpc::Params {
    match mdpc::Params::new(n0, r, w, t) {
        Ok(params) => params,
        Err(why) => panic!("{}", why),
    }
}

const fn goppa(m: usize, n: usize, t: usize) -> goppa::Params {
    match goppa::Params::new(m, n, t) {
        Ok(params) => params,
        Err(why) => panic!("{}", why),
    }
}

pub(super) static SETS: &[(&str, Code)] = &[
    ("qcmdpc-mceliece-4800", Code::MdpcMcEliece(mdpc(2, 4800, 90, 84))),
    ("qcmdpc-mceliece-3584", Code::MdpcMcEliece(mdpc(3, 3584, 153, 53))),
    ("qcmdpc-mceliece-3072", Code::MdpcMcEliece(mdpc(4, 3072, 220, 42))),
    ("qcmdpc-mceliece-9856", Code::MdpcMcEliece(mdpc(2, 9856, 142, 134))),
    ("qcmdpc-mceliece-7424", Code::MdpcMcEliece(mdpc(3, 7424, 243, 85))),
    ("qcmdpc-mceliece-6800", Code::MdpcMcEliece(mdpc(4, 6800, 340, 68))),
    ("qcmdpc-mceliece-32768", Code::MdpcMcEliece(mdpc(2, 32768, 274, 264))),
    ("qcmdpc-mceliece-22528", Code::MdpcMcEliece(mdpc(3, 22528, 465, 167))),
    ("qcmdpc-mceliece-20480", Code::MdpcMcEliece(mdpc(4, 20480, 644, 137))),
    ("qcmdpc-niederreiter-4801", Code::MdpcNiederreiter(mdpc(2, 4801, 90, 84))),
    ("qcmdpc-niederreiter-9857", Code::MdpcNiederreiter(mdpc(2, 9857, 142, 134))),
    ("qcmdpc-niederreiter-32771", Code::MdpcNiederreiter(mdpc(2, 32771, 274, 264))),
    ("goppa-mceliece-2048-31", Code::GoppaMcEliece(goppa(11, 2048, 31), Form::Systematic)),
    ("goppa-mceliece-2048-51", Code::GoppaMcEliece(goppa(11, 2048, 51), Form::Systematic)),
    ("goppa-mceliece-2048-81", Code::GoppaMcEliece(goppa(11, 2048, 81), Form::Systematic)),
    ("goppa-mceliece-4096-41", Code::GoppaMcEliece(goppa(12, 4096, 41), Form::Systematic)),
    ("goppa-mceliece-4096-62", Code::GoppaMcEliece(goppa(12, 4096, 62), Form::Systematic)),
    ("goppa-mceliece-4096-101", Code::GoppaMcEliece(goppa(12, 4096, 101), Form::Systematic)),
    ("goppa-mceliece-8192-315", Code::GoppaMcEliece(goppa(13, 8192, 315), Form::Systematic)),
    ("goppa-niederreiter-2048-50", Code::GoppaNiederreiter(goppa(11, 2048, 50))),
    ("goppa-niederreiter-3307-66", Code::GoppaNiederreiter(goppa(12, 3307, 66))),
    ("goppa-niederreiter-6960-119", Code::GoppaNiederreiter(goppa(13, 6960, 119))),
    ("goppa-niederreiter-8192-128", Code::GoppaNiederreiter(goppa(13, 8192, 128))),
];
