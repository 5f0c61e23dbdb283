// SPDX-License-Identifier: MIT OR Apache-2.0
//
// In 0: two elements, at bits 0 and 16. Out 0: their product, and the first one's square.
module ckem_gf_bench #(
    parameter int M = 13
) (
    `include "ckem_bench_ports.svh"
);
  import ckem_gf_pkg::*;

  logic [M-1:0] a, product;
  assign a = in_data_i[0][M-1:0];

  ckem_gf_mul #(.M(M)) u_mul (.a_i(a), .b_i(in_data_i[0][16+:M]), .product_o(product));

  ckem_slice #(
      .Width(32)
  ) u_slice (
      .clk_i,
      .rst_i,
      .in_valid_i (in_valid_i[0]),
      .in_ready_o (in_ready_o[0]),
      .in_data_i  ({16'(square(M, element_t'(a))), 16'(product)}),
      .out_valid_o(out_valid_o[0]),
      .out_ready_i(out_ready_i[0]),
      .out_data_o (out_data_o[0][31:0])
  );

endmodule
