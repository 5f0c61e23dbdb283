// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Writes one row to the polynomial registers, and keeps each register's length: its degree plus
// one, or 0 for zero. A reset makes every register zero, but erases nothing.
//
//   DegreeWidth  A register has 2^DegreeWidth places.
//   row_i to start_i  as for ckem_row_cursor
//   adds_x_i     adds 1 to the constant term of lo
//   valid_i      the next coefficient
//   commit_i     bit 0 sets the length of lo, and bit 1 that of hi, at least four cycles after the
//                last coefficient and one at a time
//   length_o     the length that was set last
module ckem_row_writer
  import ckem_program_pkg::*;
#(
    parameter int M = 13,
    parameter int DegreeWidth = 10,
    localparam int AddrWidth = $bits(register_t) + DegreeWidth
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  row_t                   row_i,
    input  index_t                 top_i,
    input  index_t                 low_top_i,
    input  logic                   ascends_i,
    input  logic                   interleaves_i,
    input  logic                   start_i,
    input  logic                   adds_x_i,
    input  logic                   valid_i,
    input  logic   [        M-1:0] data_i,
    input  logic   [          1:0] commit_i,
    output logic                   write_o,
    output logic   [AddrWidth-1:0] write_addr_o,
    output logic   [        M-1:0] write_data_o,
    output index_t [         15:0] lengths_o,
    output index_t                 length_o
);
  // A length is at most 2t + 1, which is odd, and so less than the places.
  typedef logic [DegreeWidth-1:0] length_t;

  logic is_somewhere, is_lo, is_lo_q, commits_q;
  index_t degree;
  register_t target, committed_q;
  logic [M-1:0] data_q;
  logic [1:0] leads_q, found;
  length_t [1:0] found_q;
  length_t above_q, length_q;

  ckem_row_cursor u_cursor (
      .step_i  (valid_i),
      .valid_o (is_somewhere),
      .is_lo_o (is_lo),
      .degree_o(degree),
      .*
  );

  assign target = is_lo ? row_i.lo : row_i.hi;
  assign found = {found_q[1] != 0, found_q[0] != 0};

  always_ff @(posedge clk_i) begin
    data_q <= data_i;

    write_o <= is_somewhere && target != None;
    write_addr_o <= {target, degree[DegreeWidth-1:0]};
    write_data_o <= data_q ^ M'(adds_x_i && is_lo && degree == 0);
    is_lo_q <= is_lo;

    // Index 0 is for lo. Downwards the first nonzero coefficient leads, and upwards the last.
    leads_q <= write_o && write_data_o != 0 ? {!is_lo_q, is_lo_q} : '0;
    above_q <= write_addr_o[DegreeWidth-1:0] + 1'b1;
    for (int i = 0; i < 2; i++) if (leads_q[i] && (ascends_i || !found[i])) found_q[i] <= above_q;
    if (start_i) found_q <= '0;

    commits_q <= commit_i != 0;
    committed_q <= commit_i[0] ? row_i.lo : row_i.hi;
    length_q <= commit_i[0] ? found_q[0] : found_q[1];
    if (commits_q && committed_q != None) length_o <= index_t'(length_q);
    if (rst_i) {commits_q, length_o} <= '0;
  end

  for (genvar r = 0; r < 16; r++) begin : gen_length
    if (r < Registers) begin : gen_stored
      length_t stored_q;
      assign lengths_o[r] = index_t'(stored_q);

      always_ff @(posedge clk_i) begin
        if (commits_q && committed_q == r) stored_q <= length_q;
        if (rst_i) stored_q <= '0;
      end
    end else begin : gen_constant
      assign lengths_o[r] = index_t'(r == One);
    end
  end

endmodule
