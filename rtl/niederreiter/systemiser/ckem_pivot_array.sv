// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Gauss-Jordan elimination of one panel of columns, in a systolic array that takes a row in every
// cycle. For each row it gives a step, Panel cycles later, that tells ckem_row_adder how to do the
// same to the rest of that row.
//
// Stage k keeps the first free row that reaches it with bit k set: that row's step is "become
// pivot k". It adds that pivot to every later row that has bit k set, and leaves the bit standing as
// a record of it. So a row's bits turn, one by one, into the set of pivots, as they came in, to add
// to it. No step names a pivot that comes after it.
//
// Send the free rows, which are no earlier panel's pivots; then the others; then the unit vectors,
// whose steps are the sums that make the reduced pivots. If the free rows leave a column without a
// pivot, the later steps mean nothing.
module ckem_pivot_array #(
    parameter int Panel = 32
) (
    input  logic             clk_i,
    input  logic             rst_i,         // Also forgets the pivots.
    input  logic             row_valid_i,
    input  logic             row_free_i,
    input  logic [Panel-1:0] row_data_i,
    output logic             step_valid_o,
    output logic             step_pivot_o,  // The row becomes the one pivot in the set.
    output logic [Panel-1:0] step_set_o,
    output logic [Panel-1:0] found_o        // The columns that have a pivot.
);
  typedef struct packed {
    logic valid, free, pivot;
    logic [Panel-1:0] bits;
  } row_t;

  for (genvar k = 0; k < Panel; k++) begin : gen_stage
    localparam logic [Panel-1:0] Own = Panel'(1) << k;
    row_t row, row_q;
    logic [Panel-1:0] pivot_q;
    logic found_q;

    if (k == 0) begin : gen_first
      assign row = '{valid: row_valid_i, free: row_free_i, pivot: 1'b0, bits: row_data_i};
    end else begin : gen_later
      assign row = gen_stage[k-1].row_q;
    end

    always_ff @(posedge clk_i) begin
      row_q <= row;
      if (!found_q) pivot_q <= row.bits;
      if (row.bits[k]) begin
        row_q.bits <= found_q ? (row.bits ^ pivot_q) | Own : Own;
        if (!found_q) row_q.pivot <= 1'b1;
        if (row.valid && row.free) found_q <= 1'b1;
      end
      if (rst_i) {row_q.valid, found_q} <= '0;
    end

    assign found_o[k] = found_q;
  end

  logic unused_free;
  assign {step_valid_o, unused_free, step_pivot_o, step_set_o} = gen_stage[Panel-1].row_q;

endmodule
