// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Instance s, for s below Count, has Lanes·(s + 1) lanes.
// In 2s: g. In 2s + 1: the alphas. Out s: each α, with its weight at bit 16.
module ckem_weights_bench #(
    parameter int M     = 8,
    parameter int N     = 203,
    parameter int T     = 7,
    parameter int Lanes = 1,
    parameter int Count = 1
) (
    `include "ckem_bench_ports.svh"
);
  for (genvar s = 0; s < Count; s++) begin : gen_instance
    logic [M-1:0] alpha, weight;

    ckem_weights #(
        .M(M),
        .N(N),
        .T(T),
        .Lanes(Lanes * (s + 1))
    ) u_weights (
        .clk_i,
        .rst_i,
        .g_valid_i      (in_valid_i[2*s]),
        .g_ready_o      (in_ready_o[2*s]),
        .g_data_i       (in_data_i[2*s][M-1:0]),
        .alpha_valid_i  (in_valid_i[2*s+1]),
        .alpha_ready_o  (in_ready_o[2*s+1]),
        .alpha_data_i   (in_data_i[2*s+1][M-1:0]),
        .column_valid_o (out_valid_o[s]),
        .column_ready_i (out_ready_i[s]),
        .column_alpha_o (alpha),
        .column_weight_o(weight)
    );

    assign out_data_o[s] = 128'({weight, 16'(alpha)});
  end

endmodule
