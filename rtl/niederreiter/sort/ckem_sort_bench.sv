// SPDX-License-Identifier: MIT OR Apache-2.0
//
// In 0: a key. Out 0: an index, with `distinct` at bit 16.
module ckem_sort_bench #(
    parameter int M = 13,
    parameter int N = 2 ** M
) (
    `include "ckem_bench_ports.svh"
);
  logic [M-1:0] index;
  logic distinct;

  assign out_data_o[0] = 128'({distinct, 16'(index)});

  ckem_sort #(
      .M(M),
      .N(N)
  ) u_sort (
      .clk_i,
      .rst_i,
      .key_valid_i     (in_valid_i[0]),
      .key_ready_o     (in_ready_o[0]),
      .key_data_i      (in_data_i[0][31:0]),
      .order_valid_o   (out_valid_o[0]),
      .order_ready_i   (out_ready_i[0]),
      .order_index_o   (index),
      .order_distinct_o(distinct)
  );

endmodule
