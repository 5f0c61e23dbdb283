// SPDX-License-Identifier: MIT OR Apache-2.0
//
// In 0: the coefficients. Out 0: the values, packed, with `last` at bit 127.
module ckem_fft_bench #(
    parameter int M = 8,
    parameter int T = 7,
    parameter int Lanes = 2
) (
    `include "ckem_bench_ports.svh"
);
  logic [Lanes*M-1:0] values;
  logic last;

  assign out_data_o[0] = {last, 127'(values)};

  ckem_fft #(
      .M    (M),
      .T    (T),
      .Lanes(Lanes)
  ) u_fft (
      .clk_i,
      .rst_i,
      .coefficient_valid_i(in_valid_i[0]),
      .coefficient_ready_o(in_ready_o[0]),
      .coefficient_data_i (in_data_i[0][M-1:0]),
      .values_valid_o     (out_valid_o[0]),
      .values_ready_i     (out_ready_i[0]),
      .values_data_o      (values),
      .values_last_o      (last)
  );

endmodule
