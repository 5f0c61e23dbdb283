// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Reads Count distinct positions in one or two blocks of R bits, each as two bytes, and marks them
// in a memory of words. A position takes 8 cycles, whatever it is, and is used as an address.
//
//   IsRandom  1 draws them as the host does: a position is cut to the bits that it needs, and is
//             skipped if it is too large or repeated. 255 such in a row are a flaw, and the end.
//             0 reads just Count, and any that is too large or repeated is a flaw.
//
//   start_i              a pulse forgets all positions, and asks for new ones
//   valid_o, position_o  a pulse for each that counts
//   flawed_o, done_o     pulses; the last flaw may come with `done_o`
//   addr_i, word_o       once done, the marks as ckem_mdpc_unpack reads them
module ckem_mdpc_positions
  import ckem_mdpc_pkg::*;
#(
    parameter int R = 4800,
    parameter int Width = 32,
    parameter int Blocks = 2,
    parameter int Count = 84,
    parameter bit IsRandom = 1,
    localparam int Words = divide_up(R, Width),
    localparam int AddrWidth = index_bits(Blocks * Words),
    localparam int PositionWidth = $clog2(Blocks * R)
) (
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  logic                     start_i,
    input  logic                     in_valid_i,
    output logic                     in_ready_o,
    input  logic [              7:0] in_data_i,
    output logic                     valid_o,
    output logic [PositionWidth-1:0] position_o,
    output logic                     flawed_o,
    output logic                     done_o,
    input  logic [    AddrWidth-1:0] addr_i,
    output logic [        Width-1:0] word_o
);
  localparam int ShiftWidth = $clog2(Width);

  typedef logic [AddrWidth+ShiftWidth-1:0] place_t;
  typedef logic [index_bits(Count)-1:0] count_t;

  // The cycles after a position's second byte.
  localparam int Locate = 1, Test = 4, Store = 5;

  logic [Store:0] stage_q;
  logic [15:0] bytes_q, drawn;
  logic [AddrWidth-1:0] addr_q;
  logic [ShiftWidth-1:0] bit_q;
  logic [Width-1:0] marked_q;
  logic [7:0] skipped_q;
  count_t count_q;
  logic idle_q, clearing_q, is_high_q, write_q, fits_q, is_second_q, is_new_q, is_last_q;
  logic is_stuck_q, counts;

  assign position_o = PositionWidth'(bytes_q);
  assign drawn = IsRandom ? 16'(position_o) : bytes_q;
  assign counts = is_new_q || !IsRandom;

  always_ff @(posedge clk_i) begin
    {valid_o, flawed_o, done_o} <= '0;
    stage_q <= {stage_q[Store-1:0], in_valid_i && in_ready_o && is_high_q};
    fits_q <= int'(drawn) < Blocks * R;
    is_second_q <= Blocks == 2 && int'(drawn) >= R;
    is_new_q <= fits_q && !word_o[bit_q];
    marked_q <= stage_q[Test] ? word_o | Width'(1) << bit_q : '0;
    write_q <= stage_q[Test] && fits_q;
    is_last_q <= count_q == count_t'(Count - 1);
    is_stuck_q <= skipped_q == 254;

    if (idle_q) addr_q <= addr_i;
    if (clearing_q) begin
      addr_q <= addr_q + 1'b1;
      if (addr_q == AddrWidth'(Blocks * Words - 1)) {clearing_q, in_ready_o} <= 2'b01;
      else write_q <= 1'b1;
    end
    if (in_valid_i && in_ready_o) begin
      bytes_q <= {in_data_i, bytes_q[15:8]};
      {is_high_q, in_ready_o} <= {2{!is_high_q}};
    end
    if (stage_q[Locate]) begin
      // The second block starts a word.
      {addr_q, bit_q} <= place_t'(drawn) + (is_second_q ? place_t'(Words * Width - R) : '0);
    end
    if (stage_q[Store]) begin
      valid_o <= counts;
      flawed_o <= !is_new_q && (is_stuck_q || !IsRandom);
      count_q <= count_q + count_t'(counts);
      skipped_q <= counts ? '0 : skipped_q + 1'b1;
      if (counts ? is_last_q : is_stuck_q) {idle_q, done_o} <= '1;
      else in_ready_o <= 1'b1;
    end

    if (start_i) begin
      {idle_q, is_high_q, addr_q, count_q, skipped_q} <= '0;
      {clearing_q, write_q} <= '1;
    end
    if (rst_i) {stage_q, clearing_q, write_q, in_ready_o, valid_o, flawed_o, done_o} <= '0;
  end

  ckem_ram #(
      .Width(Width),
      .Depth(Blocks * Words)
  ) u_marks (
      .clk_i,
      .write_i     (write_q),
      .write_addr_i(addr_q),
      .write_data_i(marked_q),
      .read_addr_i (addr_q),
      .read_data_o (word_o)
  );

endmodule
