// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Sums a block's rotations by each position of the key, for both halves of a pass:
//
//   syndrome  bit j is the parity of y₀[j − k] over the k of h₀, and of y₁[j − k] over those of h₁
//   flips     bit j of block i says that the sum of s[j + k] over the k of hᵢ reaches the threshold
//
// Each lane has a copy of y₀, y₁ and s, and rotates by one position in a round. A memory carries
// the sums from round to round. With N words in a block, a sweep takes 2·⌈D / Lanes⌉·(N + 2) cycles
// whatever the data are.
//
//   key_*          from ckem_mdpc_key
//   store_*        the words of y₀, y₁ or s, as block 0, 1 or 2; see ckem_mdpc_wrap
//   start_i        a pulse starts a sweep
//   is_syndrome_i  which, from then until its last word
//   threshold_i    needed from 10 cycles after the start, and tally_latency(Lanes) more
//   soon_o         high three cycles before each word
//   valid_o to end the words in order, with zeros after a block's end; a syndrome is block 1
module ckem_mdpc_sweep
  import ckem_mdpc_pkg::*;
#(
    parameter int R = 4800,
    parameter int D = 45,
    parameter int Width = 32,
    parameter int Lanes = 9,
    localparam int Rounds = divide_up(D, Lanes),
    localparam int RoundWidth = $clog2(2 * Rounds),
    localparam int PositionWidth = $clog2(R),
    localparam int Planes = $clog2(D + 3)
) (
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  logic [        Lanes-1:0] key_write_i,
    input  logic [     RoundWidth:0] key_addr_i,
    input  logic [PositionWidth-1:0] key_data_i,
    input  logic                     store_i,
    input  logic [              1:0] store_block_i,
    input  logic                     store_first_i,
    input  logic                     store_last_i,
    input  logic [        Width-1:0] store_word_i,
    input  logic                     start_i,
    input  logic                     is_syndrome_i,
    input  logic [       Planes-1:0] threshold_i,
    output logic                     soon_o,
    output logic                     valid_o,
    output logic                     block_o,
    output logic                     is_first_o,
    output logic                     is_last_o,
    output logic [        Width-1:0] word_o
);
  localparam int Words = divide_up(R, Width), Depth = 3 * (Words + 1);
  // The stages at which a step reaches the rotators, has its windows, and has its sums.
  localparam int Rotate = 2, Window = Rotate + rotator_latency();
  localparam int Summed = Window + tally_latency(Lanes);

  typedef logic [Width-1:0] word_t;
  typedef logic [$clog2(Depth)-1:0] addr_t;
  typedef logic [$clog2(Words)-1:0] index_t;

  // What travels with a step. Its round opens the sums, ends a block of the key, or closes the
  // sums.
  typedef struct packed {
    logic   begins;
    logic   block;
    logic   opens;
    logic   ends_block;
    logic   is_first;
    logic   is_last;
    index_t index;
  } step_t;

  function automatic addr_t base_of(logic [1:0] block);
    return addr_t'(block[1] ? 2 * (Words + 1) : block[0] ? Words + 1 : 0);
  endfunction

  step_t step;
  step_t [Summed:1] step_q;
  logic [Summed:1] steps_q, closes_q;
  logic [RoundWidth-1:0] round;
  logic steps, is_final, is_middle;
  addr_t base_q;

  ckem_mdpc_rounds #(
      .Rounds(2 * Rounds),
      .Steps (Words)
  ) u_rounds (
      .clk_i,
      .rst_i,
      .start_i,
      .begin_o   (step.begins),
      .step_o    (steps),
      .round_o   (round),
      .is_final_o(is_final),
      .index_o   (step.index),
      .is_first_o(step.is_first),
      .is_last_o (step.is_last)
  );

  assign is_middle = round == RoundWidth'(Rounds - 1);
  assign step.block = round >= RoundWidth'(Rounds);
  assign step.opens = round == 0 || (round == RoundWidth'(Rounds) && !is_syndrome_i);
  assign step.ends_block = is_middle || is_final;
  assign soon_o = closes_q[Summed-2];

  always_ff @(posedge clk_i) begin
    step_q   <= {step_q[Summed-1:1], step};
    steps_q  <= {steps_q[Summed-1:1], steps};
    closes_q <= {closes_q[Summed-1:1], steps && (is_final || (is_middle && !is_syndrome_i))};
    base_q   <= base_of({!is_syndrome_i, step_q[Rotate-1].block});
    if (rst_i) {steps_q, closes_q} <= '0;
  end

  logic write;
  addr_t write_addr;
  word_t write_data;
  word_t [Lanes-1:0] windows;

  ckem_mdpc_wrap #(
      .R        (R),
      .Width    (Width),
      .AddrWidth($bits(addr_t))
  ) u_wrap (
      .clk_i,
      .rst_i,
      .valid_i     (store_i),
      .is_first_i  (store_first_i),
      .is_last_i   (store_last_i),
      .word_i      (store_word_i),
      .base_i      (base_of(store_block_i)),
      .write_o     (write),
      .write_addr_o(write_addr),
      .write_data_o(write_data)
  );

  for (genvar i = 0; i < Lanes; i++) begin : gen_lane
    // A block's last round may have no position for this lane.
    localparam bit IsShort = (Rounds - 1) * Lanes + i >= D;
    logic [PositionWidth-1:0] from;
    word_t window;

    ckem_ram #(
        .Width(PositionWidth),
        .Depth(4 * Rounds)
    ) u_positions (
        .clk_i,
        .write_i     (key_write_i[i]),
        .write_addr_i(key_addr_i),
        .write_data_i(key_data_i),
        .read_addr_i ({round, is_syndrome_i}),
        .read_data_o (from)
    );

    ckem_mdpc_rotator #(
        .R    (R),
        .Width(Width),
        .Depth(Depth)
    ) u_rotator (
        .clk_i,
        .write_i     (write),
        .write_addr_i(write_addr),
        .write_data_i(write_data),
        .begin_i     (step_q[Rotate].begins),
        .from_i      (from),
        .step_i      (steps_q[Rotate]),
        .base_i      (base_q),
        .window_o    (window)
    );

    assign windows[i] = IsShort && step_q[Window].ends_block ? '0 : window;
  end

  word_t [Planes-1:0] stored, addend_q, sums;
  word_t reached;

  ckem_mdpc_tally #(
      .Rows  (Lanes),
      .Width (Width),
      .Planes(Planes)
  ) u_tally (
      .clk_i,
      .rows_i  (windows),
      .addend_i(addend_q),
      .sums_o  (sums)
  );

  ckem_ram #(
      .Width(Planes * Width),
      .Depth(Words)
  ) u_sums (
      .clk_i,
      .write_i     (steps_q[Summed]),
      .write_addr_i(step_q[Summed].index),
      .write_data_i(sums),
      .read_addr_i (step_q[Summed-4].index),
      .read_data_o (stored)
  );

  // Each plane overrules the comparison of those below it.
  always_comb begin
    reached = '1;
    for (int i = 0; i < Planes; i++) begin
      reached = threshold_i[i] ? reached & sums[i] : reached | sums[i];
    end
  end

  localparam word_t TailMask = {Width{1'b1}} >> (Words * Width - R);

  always_ff @(posedge clk_i) begin
    addend_q <= step_q[Summed-2].opens ? '0 : stored;
    word_o <= (is_syndrome_i ? sums[0] : reached) & (step_q[Summed].is_last ? TailMask : '1);
    valid_o <= closes_q[Summed] && !rst_i;
    block_o <= step_q[Summed].block;
    is_first_o <= step_q[Summed].is_first;
    is_last_o <= step_q[Summed].is_last;
  end

endmodule
