// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Any number of Euclid's steps on two polynomials f and g, by passes through a chain of
// ckem_divstep. Between passes they wait in a memory, which erases itself when the chain is idle.
//
// A step needs one more coefficient than it gives. So a pass takes only as many as are wanted in
// the end, plus one for each step to come. Cycles depend on `steps_i` and `count_i` alone.
//
//   Stages     The steps in a pass, each with two multipliers.
//   MaxWindow  The most that `steps_i` and `count_i` add up to.
//   start_i    a pulse; `steps_i`, a positive multiple of Stages, and `count_i` are then held
//   delta_*    deg f − deg g − 1, before and after; held from two cycles before `soon_o`
//   ask_o      asks for the next coefficients, which come as `in_*` after any fixed delay. They
//              are zero while the core is idle
//   out_*      the first `count_i` coefficients of the results, from the cycle after `soon_o`
module ckem_euclid
  import ckem_program_pkg::index_t;
#(
    parameter int M = 13,
    parameter int Stages = 8,
    parameter int MaxWindow = 951
) (
    input  logic           clk_i,
    input  logic           rst_i,
    input  logic           start_i,
    input  index_t         steps_i,
    input  index_t         count_i,
    input  index_t         delta_i,
    output logic           ask_o,
    input  logic           in_valid_i,
    input  logic   [M-1:0] in_f_i,
    input  logic   [M-1:0] in_g_i,
    output logic           soon_o,
    output index_t         delta_o,
    output logic           out_valid_o,
    output logic   [M-1:0] out_f_o,
    output logic   [M-1:0] out_g_o
);
  // The writes never pause, and must not come round to a coefficient that is still to be read.
  localparam int AddrWidth = $clog2(MaxWindow + 16);

  // Index s is what enters stage s.
  logic first[Stages+1];
  index_t delta[Stages+1];
  logic [M-1:0] f[Stages+1], g[Stages+1];

  for (genvar s = 0; s < Stages; s++) begin : gen_stage
    ckem_divstep #(
        .M(M)
    ) u_step (
        .clk_i,
        .rst_i,
        .first_i(first[s]),
        .delta_i(delta[s]),
        .f_i    (f[s]),
        .g_i    (g[s]),
        .first_o(first[s+1]),
        .delta_o(delta[s+1]),
        .f_o    (f[s+1]),
        .g_o    (g[s+1])
    );
  end

  // A pass is due once the last one's head is back, and starts once the last one's tail has left.
  index_t steps_q, window_q, left_q, delta_q, unsent_q;
  logic started_q, due_q, is_fresh_q, has_more_q, rereads_q, launch;
  logic [AddrWidth-1:0] write_addr_q, read_addr_q;

  assign launch = due_q && !ask_o && !rereads_q && !in_valid_i;

  always_ff @(posedge clk_i) begin
    started_q <= start_i;
    window_q <= steps_q + count_i;
    has_more_q <= steps_q != 0;
    left_q <= ask_o || rereads_q ? left_q - 1'b1 : window_q;
    read_addr_q <= rereads_q ? read_addr_q + 1'b1 : '0;
    if (left_q == 1) {ask_o, rereads_q} <= '0;
    if (launch) begin
      {ask_o, rereads_q} <= {is_fresh_q, !is_fresh_q};
      {due_q, is_fresh_q} <= '0;
      steps_q <= steps_q - index_t'(Stages);
    end
    if (started_q || (first[Stages] && has_more_q)) due_q <= 1'b1;
    if (first[Stages]) delta_q <= delta_o;
    if (start_i) {is_fresh_q, steps_q, delta_q} <= {1'b1, steps_i, delta_i};
    if (rst_i) {started_q, due_q, ask_o, rereads_q} <= '0;
  end

  logic [2*M-1:0] stored, pair_q;
  logic [1:0] reading_q;
  logic was_valid_q, first_q, is_valid;

  assign is_valid = in_valid_i || reading_q[1];
  assign {first[0], delta[0], f[0], g[0]} = {first_q, delta_q, pair_q};
  assign delta_o = delta[Stages];
  assign soon_o = first[Stages] && !has_more_q;

  always_ff @(posedge clk_i) begin
    reading_q <= {reading_q[0], rereads_q};
    was_valid_q <= is_valid;
    first_q <= is_valid && !was_valid_q;
    pair_q <= reading_q[1] ? stored : {in_f_i, in_g_i};

    {out_f_o, out_g_o} <= {f[Stages], g[Stages]};
    write_addr_q <= first[Stages] ? '0 : write_addr_q + 1'b1;
    unsent_q <= out_valid_o ? unsent_q - 1'b1 : count_i;
    out_valid_o <= out_valid_o ? unsent_q != 1 : soon_o;
    if (rst_i) {reading_q, was_valid_q, first_q, out_valid_o} <= '0;
  end

  ckem_ram #(
      .Width(2 * M),
      .Depth(1 << AddrWidth)
  ) u_between (
      .clk_i,
      .write_i     (1'b1),
      .write_addr_i(write_addr_q),
      .write_data_i({out_f_o, out_g_o}),
      .read_addr_i (read_addr_q),
      .read_data_o (stored)
  );

endmodule
