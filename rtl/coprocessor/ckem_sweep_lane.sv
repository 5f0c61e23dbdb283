// SPDX-License-Identifier: MIT OR Apache-2.0
//
// One multiplier of ckem_sweep's chain, and the coefficient that stays with it. A value v and an
// element α pass in two cycles. By Horner's rule, v becomes v·α plus the coefficient. For power
// sums, v is added to the coefficient, and becomes v·α.
//
//   sums_*    selects power sums. It moves a lane a cycle, and must be ahead of the values
//   shift_i   takes the coefficient of the next lane, while no value is passing
module ckem_sweep_lane #(
    parameter int M = 13
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         sums_i,
    input  logic         valid_i,
    input  logic [M-1:0] alpha_i,
    input  logic [M-1:0] value_i,
    output logic         sums_o,
    output logic         valid_o,
    output logic [M-1:0] alpha_o,
    output logic [M-1:0] value_o,
    input  logic         shift_i,
    input  logic [M-1:0] coefficient_i,
    output logic [M-1:0] coefficient_o
);
  import ckem_gf_pkg::*;

  logic valid_q;
  logic [M-1:0] alpha_q;
  logic [2*MaxM-2:0] wide_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      wide_q  <= carryless(M, element_t'(value_i), element_t'(alpha_i));
      alpha_q <= alpha_i;
    end
    if (valid_q) begin
      value_o <= M'(reduce(M, wide_q)) ^ (sums_o ? '0 : coefficient_o);
      alpha_o <= alpha_q;
    end
    if (shift_i) coefficient_o <= coefficient_i;
    else if (valid_i && sums_o) coefficient_o <= coefficient_o ^ value_i;
    sums_o <= sums_i;
    {valid_o, valid_q} <= rst_i ? '0 : {valid_q, valid_i};
  end

endmodule
