// SPDX-License-Identifier: MIT OR Apache-2.0
//
// A Goppa code from a seed: steps 1 to 6 of Classic McEliece's SeededKeyGen, for any parameters.
//
// An attempt expands its seed, gives s, and then sorts the field while it finds g. If two sorting
// keys are equal or g has too low a degree, the next attempt starts from the next seed. Otherwise
// the columns follow, and a verdict on them either ends the job or starts the next attempt. As in
// the standard, there is no limit on attempts.
//
// Every attempt gives s whole, and the last s counts. A verdict of 0 cuts the columns short. No
// beat is ever withdrawn, so up to two more may come, which their consumers must take and drop.
//
// Cycles depend only on how each attempt ends, and on when the verdicts come.
//
//   M, N, T  The field's degree, the code's length, and the degree of g.
//   Preset   See ckem_preset_pkg.
//
//   seed     32 bytes. It is ready for them whenever no job runs.
//   s        The string of implicit rejection, ceil(N / 8) bytes, with `first` on the first.
//   column   N beats of alpha and 1 / g(alpha), with `first` on the first.
//   verdict  0 at any time after the first column has been taken, or 1 after the last.
//   done_o   High for one cycle, after a verdict of 1.
module ckem_code_generator #(
    parameter int M = 13,
    parameter int N = 6960,
    parameter int T = 119,
    parameter int Preset = ckem_preset_pkg::Area
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         seed_valid_i,
    output logic         seed_ready_o,
    input  logic [  7:0] seed_data_i,
    output logic         s_valid_o,
    input  logic         s_ready_i,
    output logic [  7:0] s_data_o,
    output logic         s_first_o,
    output logic         column_valid_o,
    input  logic         column_ready_i,
    output logic [M-1:0] column_alpha_o,
    output logic [M-1:0] column_weight_o,
    output logic         column_first_o,
    input  logic         verdict_valid_i,
    output logic         verdict_ready_o,
    input  logic         verdict_data_i,
    output logic         done_o
);
  import ckem_gf_pkg::*;

  if (T < 2 || N <= M * T || N > 2 ** M) begin : gen_check_code
    $fatal(1, "A code needs T >= 2 and M * T < N <= 2^M.");
  end

  logic key_valid, key_ready, beta_valid, beta_ready, g_valid, g_ready, g_ok;
  logic order_valid, order_ready, distinct, column_valid, column_ready;
  logic [31:0] key;
  logic [M-1:0] beta, g, index, alpha, weight;
  logic failed, accepted, first_q;
  logic restart_q;  // Resets the blocks below between attempts, so that all start alike.

  // A beat that shows a failure is never taken. It waits until the next seed is known.
  assign failed = order_valid && !distinct || g_valid && !g_ok;
  assign accepted = verdict_valid_i && verdict_data_i;

  always_ff @(posedge clk_i) begin
    restart_q <= rst_i || seed_ready_o || verdict_ready_o && (verdict_valid_i || failed);
    done_o    <= !rst_i && verdict_ready_o && accepted;
    first_q   <= restart_q || first_q && !(column_valid && column_ready);
  end

  // Steps 1 to 3.
  ckem_seed_expander #(
      .M(M),
      .N(N),
      .T(T),
      .Slices(ckem_preset_pkg::default_slices(Preset))
  ) u_expander (
      .clk_i,
      .rst_i,
      .seed_valid_i,
      .seed_ready_o,
      .seed_data_i,
      .s_valid_o,
      .s_ready_i,
      .s_data_o,
      .s_first_o,
      .key_valid_o  (key_valid),
      .key_ready_i  (key_ready),
      .key_data_o   (key),
      .beta_valid_o (beta_valid),
      .beta_ready_i (beta_ready),
      .beta_data_o  (beta),
      .again_valid_i(verdict_valid_i || failed),
      .again_ready_o(verdict_ready_o),
      .again_data_i (!accepted)
  );

  // Step 4.
  ckem_sort #(
      .M(M),
      .N(N)
  ) u_sort (
      .clk_i,
      .rst_i           (restart_q),
      .key_valid_i     (key_valid),
      .key_ready_o     (key_ready),
      .key_data_i      (key),
      .order_valid_o   (order_valid),
      .order_ready_i   (order_ready && distinct),
      .order_index_o   (index),
      .order_distinct_o(distinct)
  );

  // Step 5.
  ckem_goppa_polynomial #(
      .M(M),
      .T(T),
      .Preset(Preset)
  ) u_polynomial (
      .clk_i,
      .rst_i       (restart_q),
      .beta_valid_i(beta_valid),
      .beta_ready_o(beta_ready),
      .beta_data_i (beta),
      .g_valid_o   (g_valid),
      .g_ready_i   (g_ready && g_ok),
      .g_data_o    (g),
      .g_ok_o      (g_ok)
  );

  // Step 6.
  ckem_weights #(
      .M(M),
      .N(N),
      .T(T),
      .Preset(Preset)
  ) u_weights (
      .clk_i,
      .rst_i          (restart_q),
      .g_valid_i      (g_valid && g_ok),
      .g_ready_o      (g_ready),
      .g_data_i       (g),
      .alpha_valid_i  (order_valid && distinct),
      .alpha_ready_o  (order_ready),
      .alpha_data_i   (M'(element_at(M, element_t'(index)))),
      .column_valid_o (column_valid),
      .column_ready_i (column_ready),
      .column_alpha_o (alpha),
      .column_weight_o(weight)
  );

  // This outlives the attempt, so that no beat is withdrawn.
  ckem_slice #(
      .Width(2 * M + 1)
  ) u_columns (
      .clk_i,
      .rst_i,
      .in_valid_i (column_valid && !restart_q),
      .in_ready_o (column_ready),
      .in_data_i  ({first_q, weight, alpha}),
      .out_valid_o(column_valid_o),
      .out_ready_i(column_ready_i),
      .out_data_o ({column_first_o, column_weight_o, column_alpha_o})
  );

endmodule
