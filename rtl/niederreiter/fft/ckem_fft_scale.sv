// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The product with a constant of GF(2^M), with no register. Each bit is one parity of the input,
// which is smaller than what synthesis leaves of a whole multiplier.
module ckem_fft_scale #(
    parameter int M = 13,
    parameter logic [M-1:0] Factor = 1
) (
    input  logic [M-1:0] data_i,
    output logic [M-1:0] product_o
);
  import ckem_gf_pkg::*;

  function automatic logic [M-1:0][M-1:0] matrix();
    logic [M-1:0] column = Factor, terms = M'(modulus(M));
    for (int j = 0; j < M; j++) begin
      for (int i = 0; i < M; i++) matrix[i][j] = column[i];
      column = column << 1 ^ (column[M-1] ? terms : '0);
    end
  endfunction

  localparam logic [M-1:0][M-1:0] Rows = matrix();

  always_comb for (int i = 0; i < M; i++) product_o[i] = ^(data_i & Rows[i]);

endmodule
