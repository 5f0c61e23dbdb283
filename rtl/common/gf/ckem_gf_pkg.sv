// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The fields GF(2^m) = GF(2)[z]/f(z), for 3 <= m <= 13. Bit i of an element is the coefficient of
// z^i. The functions work on the widest element and take m as an argument, so that they serve both
// for logic and for constants at elaboration.
package ckem_gf_pkg;

  localparam int MaxM = 13;

  typedef logic [MaxM-1:0] element_t;

  // The terms of f(z) below z^m. Those for 12 and 13 are Classic McEliece's.
  function automatic element_t modulus(int m);
    case (m)
      3, 4, 6, 7, 9: return 'h03;
      5, 11:         return 'h05;
      10, 12:        return 'h09;
      default:       return 'h1b;
    endcase
  endfunction

  // A product of two elements, modulo f(z). Two folds are enough for every f above.
  function automatic element_t reduce(int m, logic [2*MaxM-2:0] wide);
    element_t terms = modulus(m);
    for (int fold = 0; fold < 2; fold++) begin
      logic [2*MaxM-2:0] high = wide >> m;
      wide &= ~('1 << m);
      for (int i = 0; i < 5; i++) if (terms[i]) wide ^= high << i;
    end
    return element_t'(wide);
  endfunction

  // The product as polynomials, not yet reduced.
  function automatic logic [2*MaxM-2:0] carryless(int m, element_t a, element_t b);
    logic [2*MaxM-2:0] wide = '0;
    for (int i = 0; i < m; i++) wide ^= (2 * MaxM - 1)'(a & {MaxM{b[i]}}) << i;
    return wide;
  endfunction

  function automatic element_t mul(int m, element_t a, element_t b);
    return reduce(m, carryless(m, a, b));
  endfunction

  function automatic element_t square(int m, element_t a);
    logic [2*MaxM-2:0] wide = '0;
    for (int i = 0; i < m; i++) wide[2*i] = a[i];
    return reduce(m, wide);
  endfunction

  // An element times each power of z. Products that share a factor share these, and need no
  // reduction of their own.
  typedef element_t [MaxM-1:0] multiples_t;

  function automatic multiples_t multiples(int m, element_t a);
    multiples_t rows = '0;
    for (int i = 0; i < m; i++) rows[i] = reduce(m, (2 * MaxM - 1)'(a) << i);
    return rows;
  endfunction

  // The product of b and the element whose multiples these are.
  function automatic element_t scale(int m, multiples_t rows, element_t b);
    element_t sum = '0;
    for (int i = 0; i < m; i++) sum ^= rows[i] & {MaxM{b[i]}};
    return sum;
  endfunction

  // The element at a position of the field's order, which is the position with its bits reversed.
  function automatic element_t element_at(int m, element_t position);
    element_t element = '0;
    for (int i = 0; i < m; i++) element[m-1-i] = position[i];
    return element;
  endfunction

endpackage
