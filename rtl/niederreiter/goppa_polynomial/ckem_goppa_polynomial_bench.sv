// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Stream s has an instance of preset Preset + s, for s below Count.
// In: β. Out: g, with ok at bit 16.
module ckem_goppa_polynomial_bench #(
    parameter int M      = 8,
    parameter int T      = 7,
    parameter int Preset = 0,
    parameter int Count  = 1
) (
    `include "ckem_bench_ports.svh"
);
  for (genvar s = 0; s < Count; s++) begin : gen_instance
    logic [M-1:0] coefficient;
    logic ok;

    ckem_goppa_polynomial #(
        .M(M),
        .T(T),
        .Preset(Preset + s)
    ) u_polynomial (
        .clk_i,
        .rst_i,
        .beta_valid_i(in_valid_i[s]),
        .beta_ready_o(in_ready_o[s]),
        .beta_data_i (in_data_i[s][M-1:0]),
        .g_valid_o   (out_valid_o[s]),
        .g_ready_i   (out_ready_i[s]),
        .g_data_o    (coefficient),
        .g_ok_o      (ok)
    );

    assign out_data_o[s] = 128'({ok, 16'(coefficient)});
  end

endmodule
