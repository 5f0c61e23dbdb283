// SPDX-License-Identifier: MIT OR Apache-2.0
//
// SHAKE256 (FIPS 202). It absorbs a message of at least one byte, and then gives output without
// end. A reset starts the next message, and clears the sponge.
//
// The rate is a ring that turns past one place, where words are added and read, so no multiplexer
// selects among its bytes. A block takes 136 cycles to absorb, padding included, and
// 136 / OutBytes to squeeze. A permutation then takes 25, or 3072 / Slices + 1 if Slices is below
// 64. Cycles depend only on the lengths.
//
//   OutBytes  The bytes in a beat of output, the first one lowest: 1, 2, 4 or 8.
//   Slices    The slices of the state at work in a cycle: a power of two from 2 to 64.
//
//   in        The message, with `last` on its last byte.
//   out       The output.
module ckem_shake256 #(
    parameter int OutBytes = 1,
    parameter int Slices   = 64
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  in_valid_i,
    output logic                  in_ready_o,
    input  logic [           7:0] in_data_i,
    input  logic                  in_last_i,
    output logic                  out_valid_o,
    input  logic                  out_ready_i,
    output logic [8*OutBytes-1:0] out_data_o
);
  localparam int RateBytes = 136, Rate = 8 * RateBytes, Rounds = 24, Width = 8 * OutBytes;
  // The cycles of a turn of the lanes, of a round, and of a permutation.
  localparam int Turn = 64 / Slices, Round = Turn == 1 ? 1 : 2 * Turn, Steps = Rounds * Round;

  if (OutBytes < 1 || 8 % OutBytes != 0) begin : gen_check_out_bytes
    $fatal(1, "OutBytes must be 1, 2, 4 or 8.");
  end
  if (Slices < 2 || 64 % Slices != 0) begin : gen_check_slices
    $fatal(1, "Slices must be a power of two from 2 to 64.");
  end

  // Iota's constants (Algorithms 5 and 6), and zeros up to a power of two.
  function automatic logic [31:0][63:0] round_constants();
    logic [31:0][63:0] constants = '0;
    logic [7:0] lfsr = 8'h01;
    for (int round = 0; round < Rounds; round++) begin
      for (int j = 0; j < 7; j++) begin
        constants[round][2**j-1] = lfsr[0];
        lfsr = lfsr << 1 ^ (lfsr[7] ? 8'h71 : 8'h00);
      end
    end
    return constants;
  endfunction

  localparam logic [31:0][63:0] RoundConstants = round_constants();

  typedef enum logic [1:0] {
    Message,
    Suffix,   // The first byte of padding.
    Padding,
    Squeeze
  } phase_e;

  phase_e phase_d, phase_q;
  logic permuting_q, feed, squeeze, offer, room, block_ends;
  logic [7:0] position_q, fed;
  logic [$clog2(Steps)-1:0] step_q;
  logic ending_q;

  assign in_ready_o = !permuting_q && phase_q == Message;
  assign offer = !permuting_q && phase_q == Squeeze;
  assign feed = !permuting_q && (phase_q == Message ? in_valid_i : phase_q != Squeeze);
  assign squeeze = offer && room;
  assign block_ends = position_q == 8'(phase_q == Squeeze ? RateBytes - OutBytes : RateBytes - 1);

  always_comb begin
    phase_d = phase_q;
    fed = in_data_i;
    if (phase_q == Message) begin
      if (in_last_i) phase_d = Suffix;
    end else begin
      phase_d = block_ends ? Squeeze : Padding;
      fed = {block_ends, phase_q == Suffix ? 7'h1f : 7'h00};
    end
  end

  always_ff @(posedge clk_i) begin
    if (feed) phase_q <= phase_d;
    if (feed || squeeze) begin
      position_q  <= block_ends ? '0 : position_q + 8'(phase_q == Squeeze ? OutBytes : 1);
      permuting_q <= block_ends;
    end
    step_q   <= permuting_q ? step_q + 1'b1 : '0;
    ending_q <= int'(step_q) == Steps - 1;
    if (ending_q) permuting_q <= 1'b0;
    if (rst_i) begin
      phase_q     <= Message;
      position_q  <= '0;
      permuting_q <= 1'b0;
      step_q      <= '0;
      ending_q    <= 1'b0;
    end
  end

  // The sponge works a cycle behind the control, so that what steers 1,600 bits is registered.
  logic [1599:0] sponge_q, permuted;
  logic [Slices-1:0] constant_q;
  logic [Width-1:0] word_q, added;
  logic clear_q, absorb_q, permute_q, theta_q, first_q, rho_q;

  assign added = absorb_q ? word_q : '0;

  ckem_keccak_step #(
      .Slices(Slices)
  ) u_step (
      .clk_i,
      .theta_i   (theta_q),
      .first_i   (first_q),
      .rho_i     (rho_q),
      .constant_i(constant_q),
      .lanes_i   (sponge_q),
      .lanes_o   (permuted)
  );

  always_ff @(posedge clk_i) begin
    clear_q    <= rst_i;
    absorb_q   <= !rst_i && feed && (position_q + 1'b1) % 8'(OutBytes) == '0;
    permute_q  <= !rst_i && permuting_q && !ending_q;
    theta_q    <= 32'(step_q) % Round < Turn;
    first_q    <= 32'(step_q) % Turn == 0;
    rho_q      <= 32'(step_q) % Round == Turn - 1;
    constant_q <= RoundConstants[32'(step_q)/Round][32'(step_q)%Turn*Slices+:Slices];
    if (feed) word_q <= Width'({fed, word_q} >> 8);

    if (clear_q) sponge_q <= '0;
    else if (permute_q) sponge_q <= permuted;
    else if (absorb_q || squeeze) begin
      sponge_q[Rate-1:0] <= {sponge_q[Width-1:0] ^ added, sponge_q[Rate-1:Width]};
    end
  end

  ckem_slice #(
      .Width(Width)
  ) u_out (
      .clk_i,
      .rst_i,
      .in_valid_i(offer),
      .in_ready_o(room),
      .in_data_i (sponge_q[Width-1:0]),
      .out_valid_o,
      .out_ready_i,
      .out_data_o
  );

endmodule
