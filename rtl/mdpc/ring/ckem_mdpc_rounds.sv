// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Paces ckem_mdpc_rotator through Rounds rounds of Steps windows, in Steps + 2 cycles each.
//
//   start_i                pulses a cycle before the first round begins
//   begin_o, step_o        to the rotators
//   round_o                all through a round, its number
//   is_final_o             with a step: this is the last round
//   index_o                with a step, its number in the round
//   is_first_o, is_last_o  high only with those steps of a round
module ckem_mdpc_rounds #(
    parameter int Rounds = 10,
    parameter int Steps = 150,
    localparam int RoundWidth = $clog2(Rounds),
    localparam int IndexWidth = $clog2(Steps)
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  start_i,
    output logic                  begin_o,
    output logic                  step_o,
    output logic [RoundWidth-1:0] round_o,
    output logic                  is_final_o,
    output logic [IndexWidth-1:0] index_o,
    output logic                  is_first_o,
    output logic                  is_last_o
);
  logic began_q;

  always_ff @(posedge clk_i) begin
    begin_o <= start_i || (is_last_o && !is_final_o);
    {is_first_o, began_q} <= {began_q, begin_o};
    step_o <= began_q || (step_o && !is_last_o);
    index_o <= step_o && !is_last_o ? index_o + 1'b1 : '0;
    is_last_o <= step_o && index_o == IndexWidth'(Steps - 2);
    is_final_o <= round_o == RoundWidth'(Rounds - 1);
    if (is_last_o && !is_final_o) round_o <= round_o + 1'b1;
    if (start_i) round_o <= '0;
    if (rst_i) {begin_o, began_q, step_o, is_first_o, is_last_o} <= '0;
  end

endmodule
