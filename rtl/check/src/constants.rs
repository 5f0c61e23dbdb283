//! Writes `ckem_extension_pkg.sv` from the host library's choices of F(y).

use codekem_goppa::research::{Params, extension};
use std::collections::BTreeSet;

/// The m and t of the standard's sets, the papers' and McEliece's. Small ones for tests are added.
const SIZES: [(usize, usize); 7] =
    [(10, 50), (11, 50), (12, 64), (12, 66), (13, 96), (13, 119), (13, 128)];

/// The package's text, for the usual sizes and for more, each written as `M,T`.
pub fn package(more: &[String]) -> Result<String, String> {
    let small = (6..=10).flat_map(|m| (2..=10).map(move |t| (m, t)));
    let mut sizes: BTreeSet<_> = small.chain(SIZES).collect();
    for size in more {
        let parsed = size.split_once(',').and_then(|(m, t)| m.parse().ok().zip(t.parse().ok()));
        sizes.insert(parsed.ok_or(format!("`{size}` is not a size such as 13,119"))?);
    }

    let mut cases = String::new();
    for &(m, t) in &sizes {
        let params = Params::new(m, 1 << m.min(16), t).map_err(|why| format!("{m},{t}: {why}"))?;
        let terms = extension(params).into_iter().map(|(i, c)| format!("term(m, {i}, 'h{c:x})"));
        let terms = terms.collect::<Vec<_>>().join(" | ");
        cases += &format!("    if (m == {m} && t == {t}) return {terms};\n");
    }
    let bits = sizes.iter().map(|(m, t)| m * t).max().unwrap_or(0);
    let more: String = more.iter().map(|size| format!(" {size}")).collect();
    Ok(format!(
        "\
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The polynomials F(y) that define GF(2^mt) over GF(2^m), as the host library chooses them.
// Do not edit. This is the output of the command below; add an argument M,T for each further size.
//
//   cargo run -p codekem-rtl-check -- constants{more}
package ckem_extension_pkg;

  // The coefficient of y^i is at bit m·i.
  typedef logic [{bits}-1:0] terms_t;

  function automatic terms_t term(int m, int exponent, int coefficient);
    return terms_t'(coefficient) << (m * exponent);
  endfunction

  // The terms of F(y) below y^t, or zero for a size that is not listed.
  function automatic terms_t extension(int m, int t);
{cases}    return '0;
  endfunction

endpackage
"
    ))
}
