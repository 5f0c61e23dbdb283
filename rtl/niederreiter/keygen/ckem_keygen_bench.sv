// SPDX-License-Identifier: MIT OR Apache-2.0
//
// In 0: a byte of the seed. Out 0: a byte of the key. Out 1: alpha, its weight at bit 16, and
// `first` at bit 32.
module ckem_keygen_bench #(
    parameter int M = 13,
    parameter int N = 6960,
    parameter int T = 119,
    parameter int Preset = ckem_preset_pkg::Area
) (
    `include "ckem_bench_ports.svh"
);
  logic [M-1:0] alpha, weight;
  logic first;

  assign out_data_o[0][127:8] = '0;
  assign out_data_o[1] = 128'({first, 16'(weight), 16'(alpha)});

  ckem_keygen #(
      .M(M),
      .N(N),
      .T(T),
      .Preset(Preset)
  ) u_keygen (
      .clk_i,
      .rst_i,
      .seed_valid_i   (in_valid_i[0]),
      .seed_ready_o   (in_ready_o[0]),
      .seed_data_i    (in_data_i[0][7:0]),
      .column_valid_o (out_valid_o[1]),
      .column_ready_i (out_ready_i[1]),
      .column_alpha_o (alpha),
      .column_weight_o(weight),
      .column_first_o (first),
      .key_valid_o    (out_valid_o[0]),
      .key_ready_i    (out_ready_i[0]),
      .key_data_o     (out_data_o[0][7:0])
  );

endmodule
