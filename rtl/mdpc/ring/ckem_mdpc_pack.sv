// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Cuts a string of one or two blocks of R bits, with no gap between them, into words. Each block
// starts a word, and zeros fill its last. It takes a byte a cycle if R is a multiple of 8, and
// otherwise 4, 2 or 1 bits. Its cycles do not depend on the data.
//
//   start_i      a pulse asks for a string
//   malformed_o  a pulse: a bit after the string's end is set
//   valid_o      a pulse for each word, never in two cycles running; the last four ports hold then
module ckem_mdpc_pack
  import ckem_mdpc_pkg::*;
#(
    parameter int R = 4800,
    parameter int Width = 32,
    parameter int Blocks = 2
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             start_i,
    input  logic             in_valid_i,
    output logic             in_ready_o,
    input  logic [      7:0] in_data_i,
    output logic             malformed_o,
    output logic             valid_o,
    output logic             block_o,
    output logic             is_first_o,
    output logic             is_last_o,
    output logic [Width-1:0] word_o
);
  localparam int Unit = unit_bits(R), Words = divide_up(R, Width);
  localparam int FinalBits = tail_bits(Blocks * R, 8);

  typedef logic [index_bits(Width/Unit)-1:0] slot_t;
  typedef logic [index_bits(Words)-1:0] index_t;

  slot_t slot_q;
  index_t index_q;
  logic [2:0] bit_q;
  logic [Unit-1:0] unit;
  logic taking_q, filling_q, block_q, is_last_q, take, ends_block, ends_string;

  assign take = taking_q && in_valid_i;
  assign unit = Unit'(in_data_i >> (bit_q & 3'(8 - Unit)));
  assign ends_block = is_last_q && slot_q == slot_t'(tail_bits(R, Width) / Unit - 1);
  assign ends_string = ends_block && block_q == 1'(Blocks - 1);
  // A byte is read where it is on offer, and taken with its last unit.
  assign in_ready_o = taking_q && (Unit == 8 || bit_q == 3'(8 - Unit) || ends_string);

  always_ff @(posedge clk_i) begin
    valid_o <= 1'b0;
    malformed_o <= take && ends_string && in_data_i >> FinalBits != 0;
    if (take) bit_q <= bit_q + 3'(Unit);
    if (take && ends_block) {taking_q, filling_q} <= 2'b01;

    if (take || filling_q) begin
      word_o <= {filling_q ? Unit'(0) : unit, word_o[Width-1:Unit]};
      slot_q <= slot_q + 1'b1;
      if (&slot_q) begin
        {valid_o, block_o, is_first_o, is_last_o} <= {1'b1, block_q, index_q == 0, is_last_q};
        index_q <= is_last_q ? '0 : index_q + 1'b1;
        is_last_q <= index_q == index_t'(Words - 2);
        if (is_last_q) {taking_q, filling_q, block_q} <= {block_q != 1'(Blocks - 1), 2'b01};
      end
    end

    if (start_i) begin
      {slot_q, index_q, bit_q, block_q, is_last_q} <= '0;
      taking_q <= 1'b1;
    end
    if (rst_i) {taking_q, filling_q, valid_o, malformed_o} <= '0;
  end

endmodule
