// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Streams 1 and 3 of ckem_public_key_bench.
module ckem_encrypt_bench #(
    parameter int M = 8,
    parameter int N = 203,
    parameter int T = 7,
    parameter int Preset = 0
) (
    `include "ckem_bench_ports.svh"
);
  ckem_encrypt #(
      .M     (M),
      .N     (N),
      .T     (T),
      .Preset(Preset)
  ) u_encrypt (
      .clk_i,
      .rst_i,
      .import_valid_i  (in_valid_i[1]),
      .import_ready_o  (in_ready_o[1]),
      .import_data_i   (in_data_i[1][7:0]),
      .imported_valid_o(out_valid_o[1]),
      .imported_ready_i(out_ready_i[1]),
      .imported_data_o (out_data_o[1][0]),
      .error_valid_i   (in_valid_i[3]),
      .error_ready_o   (in_ready_o[3]),
      .error_data_i    (in_data_i[3][7:0]),
      .syndrome_valid_o(out_valid_o[3]),
      .syndrome_ready_i(out_ready_i[3]),
      .syndrome_data_o (out_data_o[3][7:0])
  );

endmodule
