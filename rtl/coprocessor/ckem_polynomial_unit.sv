// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The polynomial registers, and the instructions of ckem_program_pkg that go from registers to
// registers. The other units reach the registers through it. Cycles depend on no coefficient or
// length, but addresses do.
//
// One reader gives the row g, also to `out_*`. Another gives f, which a scalar multiplies. The
// writer takes what ckem_euclid makes of the two; or f itself, perhaps with each coefficient's
// square or square root; or `in_*`.
//
//   rst_i, forget_i  the first ends a job, and the second makes every register zero
//   start_i          a pulse for every job, also another unit's. `job_i` is then held
//   done_o           a pulse, for this unit's jobs
//   coprime_o        after Invert: there is an inverse
//   ask_i, out_*     the next coefficient of g, six cycles later
//   in_*             the next coefficient to write
//   commit_i to length_o  as for ckem_row_writer
module ckem_polynomial_unit
  import ckem_program_pkg::*;
#(
    parameter int M = 13,
    parameter int T = 315,
    parameter int Stages = 8
) (
    input  logic           clk_i,
    input  logic           rst_i,
    input  logic           forget_i,
    // verilator lint_off UNUSEDSIGNAL
    input  job_t           job_i,  // Each unit reads only some of a job.
    // verilator lint_on UNUSEDSIGNAL
    input  logic           start_i,
    output logic           done_o,
    output logic           coprime_o,
    input  logic           ask_i,
    output logic           out_valid_o,
    output logic   [M-1:0] out_data_o,
    input  logic           in_valid_i,
    input  logic   [M-1:0] in_data_i,
    input  logic   [  1:0] commit_i,
    output index_t [ 15:0] lengths_o,
    output index_t         length_o
);
  import ckem_gf_pkg::*;

  localparam int DegreeWidth = $clog2(2 * T + 1);

  function automatic multiples_t roots_of_basis();
    multiples_t rows = '0;
    for (int i = 0; i < M; i++) begin
      rows[i] = element_t'(1) << i;
      for (int j = 1; j < M; j++) rows[i] = square(M, rows[i]);
    end
    return rows;
  endfunction

  // A square root is linear over GF(2).
  localparam multiples_t RootsOfBasis = roots_of_basis();

  logic start_q, write, euclid_asks, moving_q, asks_f_q, asks_g_q, f_valid;
  logic [$bits(register_t)+DegreeWidth-1:0] write_addr;
  logic [M-1:0] write_data, f;

  ckem_row_reader #(
      .M          (M),
      .DegreeWidth(DegreeWidth)
  ) u_f (
      .clk_i,
      .rst_i,
      .write_i      (write),
      .write_addr_i (write_addr),
      .write_data_i (write_data),
      .source_i     (job_i.f),
      .low_top_i    (job_i.low_top),
      .ascends_i    (1'b0),
      .interleaves_i(job_i.is[Join]),
      .start_i      (start_q),
      .step_i       (asks_f_q),
      .valid_o      (f_valid),
      .data_o       (f)
  );

  ckem_row_reader #(
      .M          (M),
      .DegreeWidth(DegreeWidth)
  ) u_g (
      .clk_i,
      .rst_i,
      .write_i      (write),
      .write_addr_i (write_addr),
      .write_data_i (write_data),
      .source_i     (job_i.g),
      .low_top_i    (job_i.low_top),
      .ascends_i    (job_i.ascends),
      .interleaves_i(1'b0),
      .start_i      (start_q),
      .step_i       (asks_g_q),
      .valid_o      (out_valid_o),
      .data_o       (out_data_o)
  );

  logic euclid_start_q, has_inverse, unused_ready, unused_tag;
  logic [1:0] valid_q;
  logic [M-1:0] inverse, scalar_q, scaled_q, moved_q;
  logic [1:0][M-1:0] g_q;
  logic [2*MaxM-2:0] wide_q;
  index_t left_q;

  ckem_gf_inverse #(
      .M(M)
  ) u_inverse (
      .clk_i,
      .rst_i,
      .in_valid_i    (valid_q[1] && job_i.is[Lead]),
      .in_ready_o    (unused_ready),
      .in_data_i     (scaled_q),
      .in_numerator_i(M'(1)),
      .in_tag_i      (1'b0),
      .out_valid_o   (has_inverse),
      .out_ready_i   (1'b1),
      .out_data_o    (inverse),
      .out_tag_o     (unused_tag)
  );

  logic moved_valid_q, soon, euclid_valid;
  logic [M-1:0] euclid_f, euclid_g, inverse_q;
  index_t delta;

  always_ff @(posedge clk_i) begin
    {start_q, euclid_start_q} <= {start_i, start_i && job_i.is_euclid};
    left_q <= moving_q ? left_q - 1'b1 : job_i.count;
    moving_q <= moving_q ? left_q != 1 : start_q && job_i.is_move;
    {asks_f_q, asks_g_q} <= {euclid_asks || moving_q, euclid_asks || ask_i};

    if (has_inverse) inverse_q <= inverse;
    scalar_q <= job_i.is_scaled ? inverse_q : M'(1);
    wide_q <= carryless(M, element_t'(f), element_t'(scalar_q));
    scaled_q <= M'(reduce(M, wide_q));
    g_q <= {g_q[0], out_data_o};
    valid_q <= {valid_q[0], f_valid};

    moved_q <= job_i.is[Join] ? M'(square(M, element_t'(scaled_q))) :
        job_i.splits ? M'(scale(M, RootsOfBasis, element_t'(scaled_q))) : scaled_q;
    moved_valid_q <= valid_q[1] && job_i.is_move && !job_i.is[Lead];
    if (rst_i) {moving_q, asks_f_q, asks_g_q, valid_q, moved_valid_q} <= '0;
  end

  ckem_euclid #(
      .M        (M),
      .Stages   (Stages),
      .MaxWindow(3 * T + 1 + Stages)
  ) u_euclid (
      .clk_i,
      .rst_i,
      .start_i    (euclid_start_q),
      .steps_i    (job_i.steps),
      .count_i    (job_i.count),
      .delta_i    (job_i.delta),
      .ask_o      (euclid_asks),
      .in_valid_i (valid_q[1] && !job_i.is_move),
      .in_f_i     (scaled_q),
      .in_g_i     (g_q[1]),
      .soon_o     (soon),
      .delta_o    (delta),
      .out_valid_o(euclid_valid),
      .out_f_o    (euclid_f),
      .out_g_o    (euclid_g)
  );

  // HalfEuclid ends with deg f + deg g = 2⌊t/2⌋ + 1, and its result is the row of the lower degree.
  logic takes_f_q, result_valid_q, is_ours_q, rewinds_q;
  logic [M-1:0] result_q;
  index_t below_half_q, top_q;

  always_ff @(posedge clk_i) begin
    below_half_q <= (delta[IndexWidth-1] ? ~delta : delta) >> 1;
    top_q <= job_i.is[HalfEuclid] ? index_t'(T / 2) - below_half_q : job_i.top;
    takes_f_q <= job_i.is[Invert] || (job_i.is[HalfEuclid] && delta[IndexWidth-1]);
    coprime_o <= delta == '1;
    rewinds_q <= start_i || soon;

    result_q <= euclid_valid ? (takes_f_q ? euclid_f : euclid_g) :
        job_i.is_move ? moved_q : in_data_i;
    result_valid_q <= euclid_valid || moved_valid_q || in_valid_i;
    is_ours_q <= euclid_valid || moved_valid_q;
    done_o <= has_inverse || (is_ours_q && !euclid_valid && !moved_valid_q);
    if (rst_i) {result_valid_q, is_ours_q, done_o} <= '0;
  end

  ckem_row_writer #(
      .M          (M),
      .DegreeWidth(DegreeWidth)
  ) u_writer (
      .clk_i,
      .rst_i        (forget_i),
      .row_i        (job_i.out),
      .top_i        (top_q),
      .low_top_i    (job_i.low_top),
      .ascends_i    (job_i.ascends),
      .interleaves_i(job_i.splits),
      .start_i      (rewinds_q),
      .adds_x_i     (job_i.is[SplitPlusX]),
      .valid_i      (result_valid_q),
      .data_i       (result_q),
      .commit_i,
      .write_o      (write),
      .write_addr_o (write_addr),
      .write_data_o (write_data),
      .lengths_o,
      .length_o
  );

endmodule
