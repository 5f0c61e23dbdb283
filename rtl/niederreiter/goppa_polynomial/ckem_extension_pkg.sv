// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The polynomials F(y) that define GF(2^mt) over GF(2^m), as the host library chooses them.
// Do not edit. This is the output of the command below; add an argument M,T for each further size.
//
//   cargo run -p codekem-rtl-check -- constants
package ckem_extension_pkg;

  // The coefficient of y^i is at bit m·i.
  typedef logic [1664-1:0] terms_t;

  function automatic terms_t term(int m, int exponent, int coefficient);
    return terms_t'(coefficient) << (m * exponent);
  endfunction

  // The terms of F(y) below y^t, or zero for a size that is not listed.
  function automatic terms_t extension(int m, int t);
    if (m == 6 && t == 2) return term(m, 1, 'h2) | term(m, 0, 'h2);
    if (m == 6 && t == 3) return term(m, 2, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h3);
    if (m == 6 && t == 4) return term(m, 2, 'h1) | term(m, 1, 'h2) | term(m, 0, 'ha);
    if (m == 6 && t == 5) return term(m, 2, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h3);
    if (m == 6 && t == 6) return term(m, 5, 'h1) | term(m, 2, 'h1) | term(m, 0, 'h12);
    if (m == 6 && t == 7) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 6 && t == 8) return term(m, 3, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h5);
    if (m == 6 && t == 9) return term(m, 5, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h11);
    if (m == 6 && t == 10) return term(m, 6, 'h1) | term(m, 5, 'h1) | term(m, 2, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h33);
    if (m == 7 && t == 2) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 7 && t == 3) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 7 && t == 4) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 7 && t == 5) return term(m, 2, 'h1) | term(m, 0, 'h2);
    if (m == 7 && t == 6) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 7 && t == 7) return term(m, 3, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h5);
    if (m == 7 && t == 8) return term(m, 3, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h5);
    if (m == 7 && t == 9) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 7 && t == 10) return term(m, 5, 'h1) | term(m, 2, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h13);
    if (m == 8 && t == 2) return term(m, 1, 'h2) | term(m, 0, 'h2);
    if (m == 8 && t == 3) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 8 && t == 4) return term(m, 3, 'h1) | term(m, 2, 'h1) | term(m, 0, 'h6);
    if (m == 8 && t == 5) return term(m, 3, 'h1) | term(m, 2, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h7);
    if (m == 8 && t == 6) return term(m, 5, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h11);
    if (m == 8 && t == 7) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 8 && t == 8) return term(m, 5, 'h1) | term(m, 2, 'h1) | term(m, 0, 'h12);
    if (m == 8 && t == 9) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 8 && t == 10) return term(m, 3, 'h1) | term(m, 2, 'h1) | term(m, 0, 'h6);
    if (m == 9 && t == 2) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 9 && t == 3) return term(m, 2, 'h1) | term(m, 0, 'h2);
    if (m == 9 && t == 4) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 9 && t == 5) return term(m, 2, 'h1) | term(m, 0, 'h2);
    if (m == 9 && t == 6) return term(m, 4, 'h1) | term(m, 2, 'h1) | term(m, 1, 'h1) | term(m, 0, 'hb);
    if (m == 9 && t == 7) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 9 && t == 8) return term(m, 5, 'h1) | term(m, 4, 'h1) | term(m, 3, 'h1) | term(m, 0, 'h1c);
    if (m == 9 && t == 9) return term(m, 3, 'h1) | term(m, 2, 'h1) | term(m, 0, 'h6);
    if (m == 9 && t == 10) return term(m, 4, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h9);
    if (m == 10 && t == 2) return term(m, 1, 'h3) | term(m, 0, 'h3);
    if (m == 10 && t == 3) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 10 && t == 4) return term(m, 3, 'h1) | term(m, 1, 'h2) | term(m, 0, 'hc);
    if (m == 10 && t == 5) return term(m, 3, 'h1) | term(m, 0, 'h4);
    if (m == 10 && t == 6) return term(m, 3, 'h1) | term(m, 2, 'h1) | term(m, 0, 'h6);
    if (m == 10 && t == 7) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 10 && t == 8) return term(m, 3, 'h1) | term(m, 2, 'h1) | term(m, 0, 'h6);
    if (m == 10 && t == 9) return term(m, 1, 'h1) | term(m, 0, 'h1);
    if (m == 10 && t == 10) return term(m, 5, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h11);
    if (m == 10 && t == 50) return term(m, 8, 'h1) | term(m, 5, 'h1) | term(m, 4, 'h1) | term(m, 2, 'h1) | term(m, 0, 'h9a);
    if (m == 11 && t == 50) return term(m, 7, 'h1) | term(m, 5, 'h1) | term(m, 4, 'h1) | term(m, 2, 'h1) | term(m, 0, 'h5a);
    if (m == 12 && t == 64) return term(m, 3, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h2);
    if (m == 12 && t == 66) return term(m, 3, 'h1) | term(m, 2, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h7);
    if (m == 13 && t == 96) return term(m, 10, 'h1) | term(m, 9, 'h1) | term(m, 6, 'h1) | term(m, 0, 'h1);
    if (m == 13 && t == 119) return term(m, 8, 'h1) | term(m, 0, 'h1);
    if (m == 13 && t == 128) return term(m, 7, 'h1) | term(m, 2, 'h1) | term(m, 1, 'h1) | term(m, 0, 'h1);
    return '0;
  endfunction

endpackage
