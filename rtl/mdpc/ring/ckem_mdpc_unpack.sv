// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The reverse of ckem_mdpc_pack: reads the words of one or two blocks from a memory, and gives them
// as a string of bytes. What follows a block in its last word is ignored. Its cycles do not depend
// on the data.
//
//   start_i         a pulse asks for the string
//   addr_o, word_i  a word must come three cycles after its address, and stay while that does
//   out_*           `last` marks the last byte
module ckem_mdpc_unpack
  import ckem_mdpc_pkg::*;
#(
    parameter int R = 4800,
    parameter int Width = 32,
    parameter int Blocks = 2,
    localparam int Words = divide_up(R, Width),
    localparam int AddrWidth = index_bits(2 * Words)
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 start_i,
    output logic [AddrWidth-1:0] addr_o,
    input  logic [    Width-1:0] word_i,
    output logic                 out_valid_o,
    input  logic                 out_ready_i,
    output logic [          7:0] out_data_o,
    output logic                 out_last_o
);
  localparam int Unit = unit_bits(R), Slots = Width / Unit;

  typedef logic [index_bits(Slots)-1:0] slot_t;
  localparam slot_t TailSlot = slot_t'(tail_bits(R, Width) / Unit - 1);

  logic [Slots-1:0][Unit-1:0] word_q;
  slot_t slot_q;
  // Ones enter this from the cycle in which the address changes.
  logic [2:0] settled_q;
  logic [2:0] bit_q, offset;
  logic [7:0] byte_q;
  logic empty_q, full_q, ends_block_q, ends_string_q, ends_word;

  assign offset = bit_q & 3'(8 - Unit);
  assign ends_word = slot_q == (ends_block_q ? TailSlot : '1);
  assign out_last_o = ends_word && ends_string_q;
  assign out_valid_o = full_q && (offset == 3'(8 - Unit) || out_last_o);
  assign out_data_o = (offset == 0 ? '0 : byte_q) | 8'(word_q[slot_q]) << offset;

  always_ff @(posedge clk_i) begin
    settled_q <= {settled_q[1:0], 1'b1};
    if (empty_q) word_q <= word_i;
    if (empty_q && settled_q[2]) begin
      {empty_q, full_q} <= 2'b01;
      {slot_q, settled_q} <= '0;
      addr_o <= addr_o + 1'b1;
      ends_block_q <= addr_o == AddrWidth'(Words - 1) || addr_o == AddrWidth'(2 * Words - 1);
      ends_string_q <= addr_o == AddrWidth'(Blocks * Words - 1);
    end
    if (full_q && out_ready_i) begin
      byte_q <= out_data_o;
      bit_q  <= bit_q + 3'(Unit);
      slot_q <= slot_q + 1'b1;
      if (ends_word) {empty_q, full_q} <= {!ends_string_q, 1'b0};
    end
    if (start_i) begin
      {addr_o, bit_q, settled_q} <= '0;
      empty_q <= 1'b1;
    end
    if (rst_i) {empty_q, full_q} <= '0;
  end

endmodule
