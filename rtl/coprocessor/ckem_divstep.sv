// SPDX-License-Identifier: MIT OR Apache-2.0
//
// One step of Euclid's algorithm, with no division: Bernstein and Yang's divstep, on two
// polynomials f and g that stream past, highest coefficient first.
//
// With f₀ and g₀ as their first coefficients, g becomes f₀·g + g₀·f, less its first coefficient,
// which is zero. If g₀ is not zero and g had the lower degree, f becomes the old g. So f₀ stays
// nonzero, and the degrees' sum falls by one. The degree of g is nominal: it counts leading zeros.
//
// A coefficient comes out four cycles after it went in, whatever the data. There are no stalls.
//
//   first_*  marks f₀ and g₀; at most one in five cycles
//   delta_*  deg f − deg g − 1. It is held from two cycles before `first_o` until the next
module ckem_divstep
  import ckem_program_pkg::index_t, ckem_program_pkg::IndexWidth;
#(
    parameter int M = 13
) (
    input  logic           clk_i,
    input  logic           rst_i,
    input  logic           first_i,
    input  index_t         delta_i,
    input  logic   [M-1:0] f_i,
    input  logic   [M-1:0] g_i,
    output logic           first_o,
    output index_t         delta_o,
    output logic   [M-1:0] f_o,
    output logic   [M-1:0] g_o
);
  import ckem_gf_pkg::*;

  logic [M-1:0] f0_q, g0_q, f_q, g_q, kept_q, delayed_q;
  logic [2*MaxM-2:0] wide_q;
  logic [2:0] first_q;
  logic swaps_q;

  always_ff @(posedge clk_i) begin
    {f_q, g_q} <= {f_i, g_i};
    if (first_i) begin
      {f0_q, g0_q} <= {f_i, g_i};
      swaps_q <= !delta_i[IndexWidth-1] && g_i != 0;
    end

    wide_q <= carryless(M, element_t'(g_q), element_t'(f0_q)) ^
        carryless(M, element_t'(f_q), element_t'(g0_q));
    kept_q <= swaps_q ? g_q : f_q;
    if (first_q[0]) delta_o <= swaps_q ? ~delta_i : delta_i + 1'b1;

    // f takes a cycle longer than g, which thereby loses its first coefficient.
    g_o <= M'(reduce(M, wide_q));
    {f_o, delayed_q} <= {delayed_q, kept_q};
    {first_o, first_q} <= rst_i ? '0 : {first_q, first_i};
  end

endmodule
