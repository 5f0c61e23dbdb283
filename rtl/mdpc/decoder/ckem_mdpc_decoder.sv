// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The host's bit-flipping decoder CT. It finds the syndrome s of the word y, and then, Passes
// times, flips all the bits of y whose counters reach the threshold for the weight of s, and finds
// s anew. It succeeds if s ends as zero, and y has changed in just T bits.
//
// So the two kinds of ckem_mdpc_sweep alternate, 2·Passes + 1 sweeps in all, with about 20 cycles
// between them. Its cycles depend on nothing. Addresses in the lanes depend on the key.
//
//   Width, Lanes             the bits of a word, a power of two from 16 to R/4; see ckem_mdpc_sweep
//   Slope, Intercept, Floor  see ckem_mdpc_threshold
//   load_i                   a pulse asks for the secret key
//   start_i                  a pulse asks for y
//   loaded_o                 a pulse: the key has been read
//   malformed_o              a pulse: see ckem_mdpc_key and ckem_mdpc_pack
//   failed_o                 a pulse, four cycles or more before the first byte
//   out_*                    the message, even after those two, when it must not be shown
module ckem_mdpc_decoder
  import ckem_mdpc_pkg::*;
#(
    parameter int R = 4800,
    parameter int W = 90,
    parameter int T = 84,
    parameter int Width = 32,
    parameter int Lanes = 9,
    parameter int Passes = default_passes(R, W),
    parameter int Slope = default_slope(R, W),
    parameter int Intercept = default_intercept(R, W),
    parameter int Floor = default_floor(R, W)
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       load_i,
    input  logic       start_i,
    input  logic       in_valid_i,
    output logic       in_ready_o,
    input  logic [7:0] in_data_i,
    output logic       loaded_o,
    output logic       malformed_o,
    output logic       failed_o,
    output logic       out_valid_o,
    input  logic       out_ready_i,
    output logic [7:0] out_data_o,
    output logic       out_last_o
);
  localparam int D = W / 2, Words = divide_up(R, Width);

  if (Width < 16 || Width > R / 4 || Width != 2 ** $clog2(Width)) begin : gen_check_width
    $fatal(1, "Width must be a power of two from 16 to R/4.");
  end
  if (Lanes < 1 || Lanes > D) begin : gen_check_lanes
    $fatal(1, "Lanes must be from 1 to W/2.");
  end
  if (Passes < 1 || Passes > 1000) begin : gen_check_passes
    $fatal(1, "Passes must be from 1 to 1000. It has a default only near R = 4800 and R = 9856.");
  end

  typedef logic [Width-1:0] word_t;
  typedef logic [$clog2(2*Words)-1:0] addr_t;
  typedef logic [$clog2(2*R+1)-1:0] weight_t;
  typedef logic [index_bits(Passes+1)-1:0] pass_t;

  // The phases, of which one is current. `begins_q` is high in its first cycle.
  logic is_reading_q, is_syndrome_q, is_flipping_q, is_sending_q, begins_q, ends;
  logic is_first_pass_q, is_through_q;
  pass_t passes_q;

  always_ff @(posedge clk_i) begin
    begins_q <= start_i || ends;
    is_first_pass_q <= passes_q == 0;
    is_through_q <= passes_q == pass_t'(Passes);
    if (ends) begin
      is_reading_q <= 1'b0;
      is_syndrome_q <= !is_syndrome_q;
      is_flipping_q <= is_syndrome_q && !is_through_q;
      is_sending_q <= is_syndrome_q && is_through_q;
      passes_q <= passes_q + pass_t'(is_flipping_q);
    end
    if (start_i) begin
      {is_syndrome_q, is_flipping_q, is_sending_q, passes_q} <= '0;
      is_reading_q <= 1'b1;
    end
    if (rst_i) begins_q <= 1'b0;
  end

  // A word of y or s, on its way to the lanes.
  typedef struct packed {
    logic  valid;
    logic  block;
    logic  is_first;
    logic  is_last;
    word_t word;
  } beat_t;

  beat_t read, swept, beat_q;
  logic key_ready, word_ready, is_bad_key, is_bad_word, soon;
  logic [Lanes-1:0] key_write;
  logic [$clog2(2*divide_up(D, Lanes)):0] key_addr;
  logic [$clog2(R)-1:0] key_data;
  logic [$clog2(D+3)-1:0] threshold;

  assign in_ready_o  = key_ready || word_ready;
  assign malformed_o = is_bad_key || is_bad_word;

  ckem_mdpc_key #(
      .R    (R),
      .D    (D),
      .Lanes(Lanes)
  ) u_key (
      .start_i     (load_i),
      .in_ready_o  (key_ready),
      .malformed_o (is_bad_key),
      .done_o      (loaded_o),
      .write_o     (key_write),
      .write_addr_o(key_addr),
      .write_data_o(key_data),
      .*
  );

  ckem_mdpc_pack #(
      .R     (R),
      .Width (Width),
      .Blocks(2)
  ) u_pack (
      .in_ready_o (word_ready),
      .malformed_o(is_bad_word),
      .valid_o    (read.valid),
      .block_o    (read.block),
      .is_first_o (read.is_first),
      .is_last_o  (read.is_last),
      .word_o     (read.word),
      .*
  );

  ckem_mdpc_sweep #(
      .R    (R),
      .D    (D),
      .Width(Width),
      .Lanes(Lanes)
  ) u_sweep (
      .clk_i,
      .rst_i,
      .key_write_i  (key_write),
      .key_addr_i   (key_addr),
      .key_data_i   (key_data),
      .store_i      (beat_q.valid),
      .store_block_i({is_syndrome_q, beat_q.block}),
      .store_first_i(beat_q.is_first),
      .store_last_i (beat_q.is_last),
      .store_word_i (beat_q.word),
      .start_i      (begins_q && (is_syndrome_q || is_flipping_q)),
      .is_syndrome_i(is_syndrome_q),
      .threshold_i  (threshold),
      .soon_o       (soon),
      .valid_o      (swept.valid),
      .block_o      (swept.block),
      .is_first_o   (swept.is_first),
      .is_last_o    (swept.is_last),
      .word_o       (swept.word)
  );

  // A memory has y, and the error: the bits in which y has changed. `weighed_q` is that or s.
  word_t word, error, weighed_q;
  addr_t write_addr_q, flip_addr_q, read_addr_q, send_addr;

  always_ff @(posedge clk_i) begin
    beat_q <= is_reading_q ? read : swept;
    if (is_flipping_q) beat_q.word <= swept.word ^ word;
    weighed_q <= !swept.valid ? '0 : is_flipping_q ? swept.word ^ error : swept.word;
    write_addr_q <= begins_q ? '0 : write_addr_q + addr_t'(beat_q.valid);
    flip_addr_q <= begins_q ? '0 : flip_addr_q + addr_t'(soon);
    read_addr_q <= is_sending_q ? send_addr : flip_addr_q;
    if (rst_i) beat_q.valid <= 1'b0;
  end

  ckem_ram #(
      .Width(2 * Width),
      .Depth(2 * Words)
  ) u_word (
      .clk_i,
      .write_i     (beat_q.valid && !is_syndrome_q),
      .write_addr_i(write_addr_q),
      .write_data_i({weighed_q, beat_q.word}),
      .read_addr_i (read_addr_q),
      .read_data_o ({error, word})
  );

  ckem_mdpc_unpack #(
      .R     (R),
      .Width (Width),
      .Blocks(1)
  ) u_unpack (
      .start_i(begins_q && is_sending_q),
      .addr_o (send_addr),
      .word_i (word),
      .*
  );

  // A phase ends once its last word is in the weight.
  localparam int Weighed = tally_latency(Width) + 1;

  logic [Weighed:1] is_end_q;
  logic [$clog2(Width+1)-1:0] ones;
  logic [$clog2(R+1)-1:0] syndrome_weight_q;
  weight_t weight_q;
  logic has_weight_t_q;

  assign ends = is_end_q[Weighed];

  ckem_mdpc_tally #(
      .Rows  (Width),
      .Width (1),
      .Planes($bits(ones))
  ) u_ones (
      .clk_i,
      .rows_i  (weighed_q),
      .addend_i('0),
      .sums_o  (ones)
  );

  always_ff @(posedge clk_i) begin
    is_end_q <= {is_end_q[Weighed-1:1], beat_q.valid && beat_q.is_last && beat_q.block};
    weight_q <= begins_q ? '0 : weight_q + weight_t'(ones);
    if (is_syndrome_q) syndrome_weight_q <= $bits(syndrome_weight_q)'(weight_q);
    if (is_flipping_q) has_weight_t_q <= weight_q == weight_t'(T);
    failed_o <= begins_q && is_sending_q && (syndrome_weight_q != 0 || !has_weight_t_q);
    if (rst_i) {is_end_q, failed_o} <= '0;
  end

  ckem_mdpc_threshold #(
      .R        (R),
      .D        (D),
      .Slope    (Slope),
      .Intercept(Intercept),
      .Floor    (Floor)
  ) u_threshold (
      .clk_i,
      .weight_i   (syndrome_weight_q),
      .is_first_i (is_first_pass_q),
      .threshold_o(threshold)
  );

endmodule
