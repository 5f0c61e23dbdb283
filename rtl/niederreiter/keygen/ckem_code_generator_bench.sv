// SPDX-License-Identifier: MIT OR Apache-2.0
//
// In 0: a byte of the seed. In 1: a verdict. Out 0: a byte of s, with `first` at bit 8.
// Out 1: alpha, its weight at bit 16, and `first` at bit 32. Out 2: a beat for each `done_o`.
module ckem_code_generator_bench #(
    parameter int M = 13,
    parameter int N = 6960,
    parameter int T = 119,
    parameter int Preset = ckem_preset_pkg::Area
) (
    `include "ckem_bench_ports.svh"
);
  logic [M-1:0] alpha, weight;
  logic first, done, done_q;

  assign out_data_o[0][127:9] = '0;
  assign out_data_o[1] = 128'({first, 16'(weight), 16'(alpha)});
  assign out_data_o[2] = '0;
  assign out_valid_o[2] = done_q;

  always_ff @(posedge clk_i) done_q <= !rst_i && (done || done_q && !out_ready_i[2]);

  ckem_code_generator #(
      .M(M),
      .N(N),
      .T(T),
      .Preset(Preset)
  ) u_code (
      .clk_i,
      .rst_i,
      .seed_valid_i   (in_valid_i[0]),
      .seed_ready_o   (in_ready_o[0]),
      .seed_data_i    (in_data_i[0][7:0]),
      .s_valid_o      (out_valid_o[0]),
      .s_ready_i      (out_ready_i[0]),
      .s_data_o       (out_data_o[0][7:0]),
      .s_first_o      (out_data_o[0][8]),
      .column_valid_o (out_valid_o[1]),
      .column_ready_i (out_ready_i[1]),
      .column_alpha_o (alpha),
      .column_weight_o(weight),
      .column_first_o (first),
      .verdict_valid_i(in_valid_i[1]),
      .verdict_ready_o(in_ready_o[1]),
      .verdict_data_i (in_data_i[1][0]),
      .done_o         (done)
  );

endmodule
