// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Gives a known number of bytes as a stream, from pairs that come some cycles after they are asked
// for. It asks four pairs ahead, also beyond the end, and erases itself when it is idle.
//
//   start_i, bytes_i  a pulse, and a positive number
//   ask_o, in_*       a pulse for each pair
//   done_o            a pulse after the last byte was taken
module ckem_pair_sender #(
    parameter int LengthWidth = 15
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  logic                   start_i,
    input  logic [LengthWidth-1:0] bytes_i,
    output logic                   ask_o,
    input  logic                   in_valid_i,
    input  logic [           15:0] in_data_i,
    output logic                   out_valid_o,
    input  logic                   out_ready_i,
    output logic [            7:0] out_data_o,
    output logic                   out_last_o,
    output logic                   done_o
);
  logic [LengthWidth-1:0] left_q;
  logic [3:0][15:0] pairs_q;
  // Pairs and bytes, counted modulo twice the room.
  logic [2:0] asked_q, come_q;
  logic [3:0] sent_q;
  logic busy_q, is_last_q, asks, sends;

  assign asks  = busy_q && asked_q != (sent_q[3:1] ^ 3'd4);
  assign sends = busy_q && come_q != sent_q[3:1] && (out_ready_i || !out_valid_o);

  always_ff @(posedge clk_i) begin
    ask_o <= asks;
    if (asks) asked_q <= asked_q + 1'b1;
    if (in_valid_i) {pairs_q[come_q[1:0]], come_q} <= {in_data_i, come_q + 1'b1};

    done_o <= out_valid_o && out_ready_i && out_last_o;
    if (out_ready_i || !out_valid_o) begin
      {out_valid_o, out_last_o} <= {sends, is_last_q};
      out_data_o <= pairs_q[sent_q[2:1]][8*sent_q[0]+:8];
    end
    if (sends) begin
      {left_q, is_last_q, sent_q} <= {left_q - 1'b1, left_q == 2, sent_q + 1'b1};
      busy_q <= !is_last_q;
    end
    if (!busy_q) begin
      {pairs_q, asked_q, come_q, sent_q} <= '0;
      {left_q, is_last_q, busy_q} <= {bytes_i, bytes_i == 1, start_i};
    end
    if (rst_i) {busy_q, ask_o, out_valid_o, done_o} <= '0;
  end

endmodule
