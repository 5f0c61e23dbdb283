// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Holds blocks of R bits, and gives one of them rotated by any amount, a word a cycle. Window i of
// a round is the Width bits from position (from + i·Width) mod R on. Its cycles depend on nothing,
// but its addresses depend on `from_i`.
//
// A window lies in two words, of which the lower was read for the window before. Only where the
// position wraps may that be untrue. The lower word is then the block's first, which is kept.
//
//   write_*          from ckem_mdpc_wrap
//   begin_i, from_i  a pulse begins a round, at a position below R
//   step_i           high from the second cycle after that, for as many windows as are wanted
//   base_i           the block's address, all through the round
//   window_o         comes rotator_latency() cycles after its step
module ckem_mdpc_rotator #(
    parameter int R = 4800,
    parameter int Width = 32,
    parameter int Depth = 453,
    localparam int AddrWidth = $clog2(Depth),
    localparam int PositionWidth = $clog2(R)
) (
    input  logic                     clk_i,
    input  logic                     write_i,
    input  logic [    AddrWidth-1:0] write_addr_i,
    input  logic [        Width-1:0] write_data_i,
    input  logic                     begin_i,
    input  logic [PositionWidth-1:0] from_i,
    input  logic                     step_i,
    input  logic [    AddrWidth-1:0] base_i,
    output logic [        Width-1:0] window_o
);
  localparam int ShiftWidth = $clog2(Width), FineBits = ShiftWidth / 2;
  localparam int CoarseWidth = Width + 2 ** FineBits - 1;

  typedef logic [PositionWidth-1:0] position_t;
  typedef logic [ShiftWidth-1:0] shift_t;

  position_t position_q, wrapped;
  logic [AddrWidth-1:0] index, addr_q;
  logic is_early;

  assign index = AddrWidth'(position_q[PositionWidth-1:ShiftWidth]);
  assign {is_early, wrapped} = {1'b0, position_q} - (PositionWidth + 1)'(R - Width);

  // A round reads the block's first word, then its first window's lower word, then the upper ones.
  always_ff @(posedge clk_i) begin
    if (begin_i) position_q <= from_i;
    else if (step_i) position_q <= is_early ? position_q + position_t'(Width) : wrapped;
    addr_q <= begin_i ? base_i : base_i + index + AddrWidth'(step_i);
  end

  logic [Width-1:0] upper, lower_q, head_q;

  ckem_ram #(
      .Width(Width),
      .Depth(Depth)
  ) u_ram (
      .clk_i,
      .write_i,
      .write_addr_i,
      .write_data_i,
      .read_addr_i(addr_q),
      .read_data_o(upper)
  );

  // Shifts by the bits `first` to `last` of `shift`.
  // Large shifts come first, since each leaves fewer bits that matter.
  function automatic logic [2*Width-1:0] shifted(logic [2*Width-1:0] bits, shift_t shift, int first,
                                                 int last);
    for (int i = last; i >= first; i--) if (shift[i]) bits >>= 2 ** i;
    return bits;
  endfunction

  shift_t [4:1] shift_q;
  logic [3:1] began_q;
  logic [2:1] is_at_head_q;
  logic [CoarseWidth-1:0] coarse_q;

  always_ff @(posedge clk_i) begin
    shift_q <= {shift_q[3:1], shift_t'(position_q)};
    began_q <= {began_q[2:1], begin_i};
    is_at_head_q <= {is_at_head_q[1], index == 0};
    if (began_q[3]) head_q <= upper;
    lower_q  <= R % Width != 0 && is_at_head_q[2] ? head_q : upper;
    coarse_q <= CoarseWidth'(shifted({upper, lower_q}, shift_q[3], FineBits, ShiftWidth - 1));
    window_o <= Width'(shifted((2 * Width)'(coarse_q), shift_q[4], 0, FineBits - 1));
  end

endmodule
