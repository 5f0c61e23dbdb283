// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Makes the word (m ‖ m·q) + e from a message m, the public key q, and an error e that it draws.
//
// Round j sums word j of m·q. Each word of m meets a square of q's circulant matrix, whose
// diagonals are two neighbouring windows of q. With N words in a block, that takes N·(N + 3)
// cycles. The error is drawn meanwhile, and adds cycles only if it takes longer, which depends on
// the skipped draws.
//
//   Width          a power of two from 16 to R/4
//   load_i         a pulse asks for q
//   start_i        a pulse asks for m, and then for random bytes
//   loaded_o       a pulse: q has been read
//   malformed_o    a pulse: a padding bit is set
//   stuck_o        a pulse: the random bytes gave no error
//   out_*          the word, even after those two, when it must not be shown
module ckem_mdpc_encoder
  import ckem_mdpc_pkg::*;
#(
    parameter int R = 4800,
    parameter int T = 84,
    parameter int Width = 128
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       load_i,
    input  logic       start_i,
    input  logic       in_valid_i,
    output logic       in_ready_o,
    input  logic [7:0] in_data_i,
    input  logic       random_valid_i,
    output logic       random_ready_o,
    input  logic [7:0] random_data_i,
    output logic       loaded_o,
    output logic       malformed_o,
    output logic       stuck_o,
    output logic       out_valid_o,
    input  logic       out_ready_i,
    output logic [7:0] out_data_o,
    output logic       out_last_o
);
  localparam int Words = divide_up(R, Width), Padding = Words * Width - R;

  if (Width < 16 || Width > R / 4 || Width != 2 ** $clog2(Width)) begin : gen_check_width
    $fatal(1, "EncoderWidth must be a power of two from 16 to R/4.");
  end

  typedef logic [Width-1:0] word_t;
  typedef logic [$clog2(R)-1:0] position_t;
  typedef logic [$clog2(Words+1)-1:0] index_t;
  typedef logic [$clog2(2*Words)-1:0] addr_t;

  // Input. The key goes to the rotator, and the message to the first half of the word's memory.
  logic packed_valid, is_first_packed, is_last_packed, unused_block, is_key_q, key_write;
  word_t packed_word, key_data;
  index_t key_addr;

  ckem_mdpc_pack #(
      .R     (R),
      .Width (Width),
      .Blocks(1)
  ) u_pack (
      .start_i   (load_i || start_i),
      .valid_o   (packed_valid),
      .block_o   (unused_block),
      .is_first_o(is_first_packed),
      .is_last_o (is_last_packed),
      .word_o    (packed_word),
      .*
  );

  ckem_mdpc_wrap #(
      .R        (R),
      .Width    (Width),
      .AddrWidth($bits(index_t))
  ) u_wrap (
      .clk_i,
      .rst_i,
      .valid_i     (packed_valid && is_key_q),
      .is_first_i  (is_first_packed),
      .is_last_i   (is_last_packed),
      .word_i      (packed_word),
      .base_i      ('0),
      .write_o     (key_write),
      .write_addr_o(key_addr),
      .write_data_o(key_data)
  );

  // The product. A step's window comes at stage Window, and its square's product two cycles later.
  localparam int Window = 1 + rotator_latency(), Product = Window + 2;

  logic compute_q, begins, steps, is_final, is_first, is_last, begins_q, steps_q;
  logic [Product+1:1] is_first_q, is_last_q, is_end_q;
  logic [$clog2(Words)-1:0] round;
  index_t unused_index;
  position_t from_q;
  word_t window, previous_q, stored, product, sum_q;

  ckem_mdpc_rounds #(
      .Rounds(Words),
      .Steps (Words + 1)
  ) u_rounds (
      .clk_i,
      .rst_i,
      .start_i   (compute_q),
      .begin_o   (begins),
      .step_o    (steps),
      .round_o   (round),
      .is_final_o(is_final),
      .index_o   (unused_index),
      .is_first_o(is_first),
      .is_last_o (is_last)
  );

  ckem_mdpc_rotator #(
      .R    (R),
      .Width(Width),
      .Depth(Words + 1)
  ) u_key (
      .clk_i,
      .write_i     (key_write),
      .write_addr_i(key_addr),
      .write_data_i(key_data),
      .begin_i     (begins_q),
      .from_i      (from_q),
      .step_i      (steps_q),
      .base_i      ('0),
      .window_o    (window)
  );

  ckem_mdpc_toeplitz #(
      .Width(Width)
  ) u_square (
      .clk_i,
      .diagonals_i((2 * Width - 1)'({window, previous_q} >> 1)),
      .vector_i   (stored),
      .product_o  (product)
  );

  always_ff @(posedge clk_i) begin
    {begins_q, steps_q} <= {begins, steps};
    is_first_q <= {is_first_q[Product:1], is_first};
    is_last_q <= {is_last_q[Product:1], is_last};
    is_end_q <= {is_end_q[Product:1], is_last && is_final};
    // Round j starts at (j − N)·Width mod R, so that its second window meets the last word of m.
    from_q <= position_t'(round == 0 ? (R - Padding) % R : int'(round) * Width - Padding);
    previous_q <= window;
    sum_q <= is_first_q[Product] ? '0 : sum_q ^ product;
    if (rst_i) {is_last_q, is_end_q} <= '0;
  end

  // The error, and the output.
  logic drawn, has_error_q, has_product_q, send_q, is_sending_q, unused_valid;
  logic [$clog2(2*R)-1:0] unused_position;
  addr_t write_addr_q, read_addr_q, send_addr;
  word_t error;

  always_ff @(posedge clk_i) begin
    {compute_q, loaded_o} <= packed_valid && is_last_packed ? {!is_key_q, is_key_q} : '0;
    send_q <= has_error_q && has_product_q && !is_sending_q;
    if (drawn) has_error_q <= 1'b1;
    if (is_end_q[Product+1]) has_product_q <= 1'b1;
    is_sending_q <= has_error_q && has_product_q;

    if (packed_valid || is_last_q[Product+1]) write_addr_q <= write_addr_q + 1'b1;
    if (is_sending_q) read_addr_q <= send_addr;
    else if (is_first_q[Window-2]) read_addr_q <= addr_t'(Words - 1);
    else if (read_addr_q != 0) read_addr_q <= read_addr_q - 1'b1;

    if (load_i || start_i) begin
      is_key_q <= load_i;
      {write_addr_q, has_error_q, has_product_q} <= '0;
    end
    if (rst_i) {compute_q, loaded_o, send_q, has_error_q, has_product_q} <= '0;
  end

  ckem_ram #(
      .Width(Width),
      .Depth(2 * Words)
  ) u_word (
      .clk_i,
      .write_i     (packed_valid || is_last_q[Product+1]),
      .write_addr_i(write_addr_q),
      .write_data_i(packed_valid ? packed_word : sum_q),
      .read_addr_i (read_addr_q),
      .read_data_o (stored)
  );

  ckem_mdpc_positions #(
      .R       (R),
      .Width   (Width),
      .Blocks  (2),
      .Count   (T),
      .IsRandom(1)
  ) u_error (
      .clk_i,
      .rst_i,
      .start_i   (compute_q),
      .in_valid_i(random_valid_i),
      .in_ready_o(random_ready_o),
      .in_data_i (random_data_i),
      .valid_o   (unused_valid),
      .position_o(unused_position),
      .flawed_o  (stuck_o),
      .done_o    (drawn),
      .addr_i    (send_addr),
      .word_o    (error)
  );

  ckem_mdpc_unpack #(
      .R     (R),
      .Width (Width),
      .Blocks(2)
  ) u_unpack (
      .start_i(send_q),
      .addr_o (send_addr),
      .word_i (stored ^ error),
      .*
  );

endmodule
