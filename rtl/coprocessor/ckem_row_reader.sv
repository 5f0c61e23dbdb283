// SPDX-License-Identifier: MIT OR Apache-2.0
//
// A copy of the polynomial registers' memory, from which it reads one row. Whatever lies beyond a
// register's length reads as zero, so a register need never be cleared.
//
//   DegreeWidth  A register has 2^DegreeWidth places.
//   write_*      from ckem_row_writer
//   source_i to step_i  as for ckem_row_cursor
//   valid_o      comes five cycles after `step_i`. Without it, `data_o` is zero
module ckem_row_reader
  import ckem_program_pkg::*;
#(
    parameter int M = 13,
    parameter int DegreeWidth = 10,
    localparam int AddrWidth = $bits(register_t) + DegreeWidth
) (
    input  logic                    clk_i,
    input  logic                    rst_i,
    input  logic                    write_i,
    input  logic    [AddrWidth-1:0] write_addr_i,
    input  logic    [        M-1:0] write_data_i,
    input  source_t                 source_i,
    input  index_t                  low_top_i,
    input  logic                    ascends_i,
    input  logic                    interleaves_i,
    input  logic                    start_i,
    input  logic                    step_i,
    output logic                    valid_o,
    output logic    [        M-1:0] data_o
);
  logic is_somewhere, is_lo, is_somewhere_q;
  index_t degree, degree_q, length_q;
  register_t register_q;
  logic [1:0] is_inside_q, is_one_q;
  logic [3:0] valid_q;
  logic [M-1:0] stored;

  ckem_row_cursor u_cursor (
      .top_i   (source_i.top),
      .valid_o (is_somewhere),
      .is_lo_o (is_lo),
      .degree_o(degree),
      .*
  );

  // One and None lie beyond the registers, so the memory has a place for every number.
  ckem_ram #(
      .Width(M),
      .Depth(1 << AddrWidth)
  ) u_registers (
      .read_addr_i({register_q, degree_q[DegreeWidth-1:0]}),
      .read_data_o(stored),
      .*
  );

  always_ff @(posedge clk_i) begin
    register_q <= is_lo ? source_i.row.lo : source_i.row.hi;
    length_q <= is_lo ? source_i.lo_length : source_i.hi_length;
    {is_somewhere_q, degree_q} <= {is_somewhere, degree};
    is_inside_q <= {is_inside_q[0], is_somewhere_q && degree_q < length_q};
    is_one_q <= {is_one_q[0], register_q == One};
    data_o <= !is_inside_q[1] ? '0 : is_one_q[1] ? M'(1) : stored;
    {valid_o, valid_q} <= rst_i ? '0 : {valid_q, step_i};
  end

endmodule
