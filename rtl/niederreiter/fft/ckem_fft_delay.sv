// SPDX-License-Identifier: MIT OR Apache-2.0
//
// A delay of some cycles, or of none, counting only those with advance_i.
module ckem_fft_delay #(
    parameter int Width  = 13,
    parameter int Cycles = 1
) (
    // A delay of no cycles has no use for a clock.
    // verilator lint_off UNUSEDSIGNAL
    input  logic             clk_i,
    input  logic             advance_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);
  if (Cycles == 0) begin : gen_wire
    assign data_o = data_i;
  end else begin : gen_line
    logic [Cycles-1:0][Width-1:0] line_q;

    always_ff @(posedge clk_i) if (advance_i) line_q <= (Cycles * Width)'({line_q, data_i});
    assign data_o = line_q[Cycles-1];
  end

endmodule
