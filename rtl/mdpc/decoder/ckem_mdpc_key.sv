// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Reads a secret key, checks it, and deals its positions to the lanes of ckem_mdpc_sweep. Position
// i of a block goes to lane i mod Lanes, for that block's round ⌊i / Lanes⌋. A position k is
// written twice: as k at the address 2·round, and as −k mod R at the next. Its cycles depend on
// nothing.
//
//   start_i      a pulse asks for the key: two blocks of D positions
//   malformed_o  a pulse: a position is R or more, or is repeated in its block
//   done_o       a pulse after the last of those; the last writes take two more cycles
//   write_*      one enable for each lane
module ckem_mdpc_key
  import ckem_mdpc_pkg::*;
#(
    parameter int R = 4800,
    parameter int D = 45,
    parameter int Lanes = 9,
    localparam int Rounds = divide_up(D, Lanes),
    localparam int RoundWidth = $clog2(2 * Rounds),
    localparam int PositionWidth = $clog2(R)
) (
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  logic                     start_i,
    input  logic                     in_valid_i,
    output logic                     in_ready_o,
    input  logic [              7:0] in_data_i,
    output logic                     malformed_o,
    output logic                     done_o,
    output logic [        Lanes-1:0] write_o,
    output logic [     RoundWidth:0] write_addr_o,
    output logic [PositionWidth-1:0] write_data_o
);
  localparam int MarkWidth = 16;

  logic valid, ends_block, block_q, is_zero_q, negates_q;
  logic [PositionWidth-1:0] position;
  logic [RoundWidth-1:0] round_q;
  logic [Lanes-1:0] lane_q;
  logic [MarkWidth-1:0] unused_marks;

  ckem_mdpc_positions #(
      .R       (R),
      .Width   (MarkWidth),
      .Blocks  (1),
      .Count   (D),
      .IsRandom(0)
  ) u_positions (
      .start_i   (start_i || (ends_block && !block_q)),
      .valid_o   (valid),
      .position_o(position),
      .flawed_o  (malformed_o),
      .done_o    (ends_block),
      .addr_i    ('0),
      .word_o    (unused_marks),
      .*
  );

  always_ff @(posedge clk_i) begin
    done_o <= ends_block && block_q;
    negates_q <= valid;
    is_zero_q <= position == 0;
    write_o <= negates_q ? write_o : '0;
    if (negates_q) begin
      write_addr_o[0] <= 1'b1;
      write_data_o <= is_zero_q ? '0 : PositionWidth'(R) - write_data_o;
    end
    if (valid) begin
      {write_o, write_addr_o, write_data_o} <= {lane_q, round_q, 1'b0, position};
      lane_q <= lane_q << 1 | Lanes'(lane_q[Lanes-1]);
      round_q <= round_q + RoundWidth'(lane_q[Lanes-1]);
    end
    if (ends_block) {block_q, lane_q, round_q} <= {1'b1, Lanes'(1), RoundWidth'(Rounds)};
    if (start_i) {block_q, lane_q, round_q} <= {1'b0, Lanes'(1), RoundWidth'(0)};
    if (rst_i) {done_o, negates_q, write_o} <= '0;
  end

endmodule
