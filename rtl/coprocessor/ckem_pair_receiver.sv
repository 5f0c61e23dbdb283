// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Takes a known number of bytes, one a cycle, and gives them as little-endian pairs. A zero
// completes an odd last byte.
//
//   start_i, bytes_i  a pulse, and a positive number
//   is_word_i         the bytes are N bits, and not elements of GF(2^M)
//   zeros_i           it takes zeros instead of the stream
//   out_*             a pulse for each pair, and `done_o` with the last
//   malformed_o       a pulse, a cycle after a pair with a padding bit
module ckem_pair_receiver #(
    parameter int M = 13,
    parameter int N = 8192,
    parameter int LengthWidth = 15
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  logic                   start_i,
    input  logic [LengthWidth-1:0] bytes_i,
    input  logic                   is_word_i,
    input  logic                   zeros_i,
    input  logic                   in_valid_i,
    output logic                   in_ready_o,
    input  logic [            7:0] in_data_i,
    output logic                   out_valid_o,
    output logic [           15:0] out_data_o,
    output logic                   done_o,
    output logic                   malformed_o
);
  logic [LengthWidth-1:0] left_q;
  logic is_last_q, is_high_q, take;
  logic [7:0] data;

  assign take = in_ready_o && (in_valid_i || zeros_i);
  assign data = zeros_i ? '0 : in_data_i;

  always_ff @(posedge clk_i) begin
    out_valid_o <= take && (is_high_q || is_last_q);
    done_o <= take && is_last_q;
    malformed_o <= is_word_i ? done_o && out_data_o >> ((N - 1) % 16 + 1) != 0 :
        out_valid_o && out_data_o >> M != 0;
    if (take) begin
      out_data_o <= is_high_q ? {data, out_data_o[7:0]} : 16'(data);
      {left_q, is_last_q, is_high_q} <= {left_q - 1'b1, left_q == 2, !is_high_q};
      in_ready_o <= !is_last_q;
    end
    if (start_i) {left_q, is_last_q, is_high_q, in_ready_o} <= {bytes_i, bytes_i == 1, 2'b01};
    if (rst_i) {in_ready_o, out_valid_o, done_o, malformed_o} <= '0;
  end

endmodule
