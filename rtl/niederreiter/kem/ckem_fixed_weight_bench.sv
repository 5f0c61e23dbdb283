// SPDX-License-Identifier: MIT OR Apache-2.0
//
// In 0: start. In 1: random bytes. Out 0: the error's bytes, with `last` at bit 8. Out 1: stuck.
module ckem_fixed_weight_bench #(
    parameter int M = 13,
    parameter int N = 6960,
    parameter int T = 119
) (
    `include "ckem_bench_ports.svh"
);
  logic stuck;

  assign in_ready_o[0] = 1'b1;

  always_ff @(posedge clk_i) begin
    out_valid_o[1] <= !rst_i && (stuck || out_valid_o[1] && !out_ready_i[1]);
  end

  ckem_fixed_weight #(
      .M(M),
      .N(N),
      .T(T)
  ) u_fixed_weight (
      .clk_i,
      .rst_i,
      .start_i       (in_valid_i[0]),
      .random_valid_i(in_valid_i[1]),
      .random_ready_o(in_ready_o[1]),
      .random_data_i (in_data_i[1][7:0]),
      .error_valid_o (out_valid_o[0]),
      .error_ready_i (out_ready_i[0]),
      .error_data_o  (out_data_o[0][7:0]),
      .error_last_o  (out_data_o[0][8]),
      .stuck_o       (stuck)
  );

endmodule
