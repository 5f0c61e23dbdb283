// SPDX-License-Identifier: MIT OR Apache-2.0
//
// One multiplier of GF(2^M), with no register.
module ckem_gf_mul #(
    parameter int M = 13
) (
    input  logic [M-1:0] a_i,
    input  logic [M-1:0] b_i,
    output logic [M-1:0] product_o
);
  import ckem_gf_pkg::*;

  if (M < 3 || M > MaxM) begin : gen_check_m
    $fatal(1, "The field's degree M must be from 3 to 13.");
  end

  assign product_o = M'(mul(M, element_t'(a_i), element_t'(b_i)));

endmodule
