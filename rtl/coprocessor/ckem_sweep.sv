// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The support, and the three instructions that visit all of it: Sums, Roots and Weights.
//
// The elements pass along a chain of ckem_sweep_lane, one a cycle. A pass serves as many of the
// T + 1 coefficients as there are lanes, and leaves a value for each element in a memory, where the
// next pass takes it up. Neither cycles nor addresses depend on data.
//
//   start_i          a pulse for every job, also another unit's
//   is_sweep_i to weighs_i  the job's kind, held from before its start
//   done_o           a pulse, for this unit's jobs
//   element_*        during TakeSupport, the next element
//   ask_o, coefficient_*  the polynomial, from the degree Lanes·⌈(T + 1) / Lanes⌉ − 1 down, after
//                    any fixed delay. It is zero for Sums
//   ask_bit_o, bit_i the word's next bit, four cycles later
//   sum_*            the sums of α^k / g(α) over the word's ones, from k = 0 to at least T − 1
//   root_*           whether each element is a root, during Roots and Weights
module ckem_sweep #(
    parameter int M = 13,
    parameter int N = 8192,
    parameter int T = 315,
    parameter int Lanes = 32
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         start_i,
    input  logic         is_sweep_i,
    input  logic         sums_i,
    input  logic         weighs_i,
    output logic         done_o,
    input  logic         element_valid_i,
    input  logic [M-1:0] element_i,
    output logic         ask_o,
    input  logic         coefficient_valid_i,
    input  logic [M-1:0] coefficient_i,
    output logic         ask_bit_o,
    input  logic         bit_i,
    output logic         sum_valid_o,
    output logic [M-1:0] sum_o,
    output logic         root_valid_o,
    output logic         root_o
);
  localparam int Passes = T / Lanes + 1;
  localparam int AddrWidth = $clog2(N);
  // One for every 64 lanes, so that the inverses keep in proportion to the passes.
  localparam int Inverters = Lanes / 64 + 1;

  typedef enum logic [2:0] {
    Idle,
    Ask,
    Shift,
    Run,
    Drain,
    Offer,
    Finish
  } state_e;

  state_e state_q;
  logic [$clog2(Passes+1)-1:0] passes_q;
  logic [AddrWidth-1:0] count_q, read_addr_q, write_addr_q;
  logic is_ours_q, sums_q, weighs_q, is_first_q, is_last_q, is_over_q, at_end_q, shift_q;
  logic [2:0] fetched_q;
  logic inverter_ready, has_inverse, unused_tag, counts;

  // The memories, in this order.
  localparam int Elements = 0, Values = 1, Inverses = 2;
  logic [2:0] write_q;
  logic [2:0][M-1:0] stored;
  logic [M-1:0] write_data_q, inverse;

  // Index l is what enters lane l. Coefficients go the other way.
  logic sums[Lanes+1], valid[Lanes+1];
  logic [M-1:0] alpha[Lanes+1], value[Lanes+1], coefficient[Lanes+1];

  assign ask_o = state_q == Ask;
  assign ask_bit_o = state_q == Run && is_first_q;
  assign counts = state_q == Ask || state_q == Run || (fetched_q[2] && inverter_ready);

  always_ff @(posedge clk_i) begin
    {is_ours_q, sums_q, weighs_q} <= {is_sweep_i, sums_i, weighs_i};
    is_last_q <= passes_q == 1;
    is_over_q <= passes_q == 0;
    done_o <= 1'b0;

    if (counts) begin
      count_q  <= count_q + 1'b1;
      at_end_q <= count_q == (state_q == Ask ? AddrWidth'(Lanes - 2) : AddrWidth'(N - 2));
    end else if (state_q != Offer) begin
      {count_q, at_end_q} <= '0;
    end
    // An element's value is there three cycles after its count.
    fetched_q <= state_q == Offer && !counts ? {fetched_q[1:0], 1'b1} : '0;

    unique case (state_q)
      Idle: begin
        {passes_q, is_first_q} <= {$bits(passes_q)'(Passes), 1'b1};
        if (start_i && is_ours_q) state_q <= Ask;
      end
      Ask: if (at_end_q) state_q <= Shift;
      Shift:
      if (shift_q && !coefficient_valid_i) begin
        state_q <= is_over_q ? Idle : Run;
        done_o  <= is_over_q;
      end
      Run: if (at_end_q) state_q <= Drain;
      // The last sums leave by one more shift.
      Drain:
      if (write_q[Values] && !valid[Lanes]) begin
        {passes_q, is_first_q} <= {passes_q - 1'b1, 1'b0};
        state_q <= sums_q || !is_last_q ? Ask : weighs_q ? Offer : Idle;
        done_o <= is_last_q && !sums_q && !weighs_q;
      end
      Offer: if (counts && at_end_q) state_q <= Finish;
      Finish:
      if (write_q[Inverses] && write_addr_q == AddrWidth'(N - 1)) {state_q, done_o} <= {Idle, 1'b1};
      default: state_q <= Idle;
    endcase
    if (rst_i) {state_q, done_o, fetched_q} <= {Idle, 4'b0};
  end

  for (genvar i = 0; i < 3; i++) begin : gen_memory
    ckem_ram #(
        .Width(M),
        .Depth(N)
    ) u_memory (
        .clk_i,
        .write_i     (write_q[i]),
        .write_addr_i(write_addr_q),
        .write_data_i(write_data_q),
        .read_addr_i (read_addr_q),
        .read_data_o (stored[i])
    );
  end

  logic [4:0] running_q;
  logic [1:0][M-1:0] alpha_q, value_q;
  logic [M-1:0] coefficient_q;
  logic rewinds_q;

  assign {sums[0], valid[0], alpha[0], value[0]} = {sums_q, running_q[4], alpha_q[1], value_q[1]};
  assign coefficient[Lanes] = coefficient_q;

  always_ff @(posedge clk_i) begin
    if (state_q == Run || state_q == Offer || start_i) read_addr_q <= count_q;
    running_q <= {running_q[3:0], state_q == Run};
    alpha_q <= {alpha_q[0], stored[Elements]};
    value_q[0] <= is_first_q ? stored[Inverses] : stored[Values];
    value_q[1] <= !is_first_q || (sums_q && bit_i) ? value_q[0] : '0;

    {shift_q, coefficient_q} <= {coefficient_valid_i && is_ours_q, coefficient_i};
    {sum_valid_o, sum_o} <= {shift_q && sums_q && !is_first_q, coefficient[0]};
    {root_valid_o, root_o} <= {valid[Lanes] && is_last_q && !sums_q, value[Lanes] == 0};

    write_q <= {has_inverse, valid[Lanes], element_valid_i};
    write_data_q <= has_inverse ? inverse : valid[Lanes] ? value[Lanes] : element_i;
    rewinds_q <= start_i || (write_q[Values] && !valid[Lanes]);
    write_addr_q <= rewinds_q ? '0 : write_addr_q + AddrWidth'(write_q != 0);
    if (rst_i) {running_q, shift_q, sum_valid_o, root_valid_o, write_q} <= '0;
  end

  for (genvar l = 0; l < Lanes; l++) begin : gen_lane
    ckem_sweep_lane #(
        .M(M)
    ) u_lane (
        .clk_i,
        .rst_i,
        .sums_i       (sums[l]),
        .valid_i      (valid[l]),
        .alpha_i      (alpha[l]),
        .value_i      (value[l]),
        .sums_o       (sums[l+1]),
        .valid_o      (valid[l+1]),
        .alpha_o      (alpha[l+1]),
        .value_o      (value[l+1]),
        .shift_i      (shift_q),
        .coefficient_i(coefficient[l+1]),
        .coefficient_o(coefficient[l])
    );
  end

  ckem_gf_inverse #(
      .M     (M),
      .Stages(Inverters)
  ) u_inverse (
      .clk_i,
      .rst_i,
      .in_valid_i    (fetched_q[2]),
      .in_ready_o    (inverter_ready),
      .in_data_i     (stored[Values]),
      .in_numerator_i(M'(1)),
      .in_tag_i      (1'b0),
      .out_valid_o   (has_inverse),
      .out_ready_i   (1'b1),
      .out_data_o    (inverse),
      .out_tag_o     (unused_tag)
  );

endmodule
