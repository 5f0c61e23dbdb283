// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Walks over the coefficients of a row: hi from the degree `top_i` down, then lo from `low_top_i`
// down, and then nowhere. A part whose top is −1 is empty.
//
//   ascends_i      it walks up hi instead
//   interleaves_i  the even degrees are those of hi, and the odd ones those of lo
//   start_i        goes to the top. The other inputs are then held
//   step_i         gives a place in the next cycle, with `valid_o` if there is one
module ckem_row_cursor
  import ckem_program_pkg::*;
(
    input  logic   clk_i,
    input  index_t top_i,
    input  index_t low_top_i,
    input  logic   ascends_i,
    input  logic   interleaves_i,
    input  logic   start_i,
    input  logic   step_i,
    output logic   valid_o,
    output logic   is_lo_o,
    output index_t degree_o
);
  index_t degree_q;
  logic is_lo_q, turns;

  assign turns = start_i ? top_i[IndexWidth-1] : degree_q == 0 && !is_lo_q && !ascends_i;

  always_ff @(posedge clk_i) begin
    if (start_i || step_i) begin
      is_lo_q  <= turns || (is_lo_q && !start_i);
      degree_q <= turns ? low_top_i : start_i ? top_i : degree_q + (ascends_i ? 1 : '1);
    end
    valid_o  <= step_i && !degree_q[IndexWidth-1];
    is_lo_o  <= interleaves_i ? degree_q[0] : is_lo_q;
    degree_o <= interleaves_i ? degree_q >> 1 : degree_q;
  end

endmodule
