// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The threshold max(Floor, ⌊(Slope·S + Intercept) / 10⁶⌋) for a syndrome of weight S, and one more
// in the first pass. Above D no counter can reach it, so the maximum stops at D + 1.
//
// It counts the levels whose least S has been reached, so it needs no product and never rounds.
// It follows its inputs within 1 + tally_latency(D) cycles.
module ckem_mdpc_threshold #(
    parameter int R = 4800,
    parameter int D = 45,
    parameter int Slope = 6_000,
    parameter int Intercept = 17_000_000,
    parameter int Floor = 24,
    localparam int Planes = $clog2(D + 3)
) (
    input  logic                   clk_i,
    input  logic [$clog2(R+1)-1:0] weight_i,
    input  logic                   is_first_i,
    output logic [     Planes-1:0] threshold_o
);
  localparam int Million = 1_000_000, Levels = Floor <= D ? D + 1 - Floor : 1;

  if (Floor < 1 || Floor > D) begin : gen_check_floor
    $fatal(1, "Floor must be from 1 to W/2. It has a default only near R = 4800 and R = 9856.");
  end
  if (Slope < 0 || Slope > 256 * Million || Intercept < 0 || Intercept > 256 * Million)
  begin : gen_check_line
    $fatal(1, "Slope and Intercept are in millionths, and must be from 0 to 256 million.");
  end

  logic [Levels-1:0] reached_q;

  for (genvar i = 0; i < Levels; i++) begin : gen_level
    localparam int Gap = (Floor + 1 + i) * Million - Intercept;
    localparam int Least = Gap <= 0 ? 0 : Slope == 0 ? R + 1 : ckem_mdpc_pkg::divide_up(Gap, Slope);
    always_ff @(posedge clk_i) reached_q[i] <= Least <= R && int'(weight_i) >= Least;
  end

  ckem_mdpc_tally #(
      .Rows  (Levels),
      .Width (1),
      .Planes(Planes)
  ) u_levels (
      .clk_i,
      .rows_i  (reached_q),
      .addend_i(is_first_i ? Planes'(Floor + 1) : Planes'(Floor)),
      .sums_o  (threshold_o)
  );

endmodule
