// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The first half of the FFT: radix conversions, which turn 2^Levels coefficients into as many
// constants. At depth d, each polynomial f(y) becomes f0(y^2 + b*y) + y * f1(y^2 + b*y), in place,
// with b = Betas[d]. Gao and Mateer first twist f so that b is 1. Leaving b as it is costs only
// products with constants, where a twist needs a whole multiplier.
//
// A step divides by (y^2 + b*y)^n = y^2n + b^n * y^n: in each run of 4n coefficients, it adds b^n
// times the fourth quarter to the third, then b^n times the third to the second. With the highest
// coefficient first, that is a filter with one tap, so all steps form one pipeline.
//
// valid_i   High for 2^Levels cycles in a row. There is no stalling.
// rank_i    Counts those cycles from 0. The coefficient's index is its complement.
// *_o       The same for the constants, Levels * (Levels - 1) / 2 cycles later.
module ckem_fft_split #(
    parameter int M = 13,
    parameter int Levels = 7,
    parameter logic [Levels-1:0][M-1:0] Betas = '1
) (
    input  logic              clk_i,
    input  logic              rst_i,
    input  logic              valid_i,
    input  logic [Levels-1:0] rank_i,
    input  logic [     M-1:0] data_i,
    output logic              valid_o,
    output logic [Levels-1:0] rank_o,
    output logic [     M-1:0] data_o
);
  import ckem_gf_pkg::*;

  localparam int Steps = Levels * (Levels - 1) / 2;

  function automatic logic [M-1:0] squared(logic [M-1:0] element, int times);
    for (int i = 0; i < times; i++) element = M'(square(M, element_t'(element)));
    return element;
  endfunction

  typedef struct packed {
    logic              valid;
    logic [Levels-1:0] rank;
    logic [M-1:0]      data;
  } beat_t;

  beat_t beats[Steps+1];

  assign beats[0] = {valid_i, rank_i, data_i};
  assign {valid_o, rank_o, data_o} = beats[Steps];

  // 2^depth polynomials are interleaved, so a quarter of n = 2^(slot - depth) spans 2^slot indices.
  for (genvar depth = 0; depth < Levels - 1; depth++) begin : gen_depth
    for (genvar slot = depth; slot < Levels - 1; slot++) begin : gen_step
      // Within a depth, the longest quarters come first.
      localparam int Step = Steps - (Levels - depth) * (Levels - depth - 1) / 2 + Levels - 2 - slot;

      beat_t beat, beat_q;
      logic [M-1:0] higher, product;

      ckem_fft_delay #(
          .Width (M),
          .Cycles(2 ** slot - 1)
      ) u_delay (
          .clk_i,
          .advance_i(1'b1),
          .data_i   (beat_q.data),
          .data_o   (higher)
      );

      ckem_fft_scale #(
          .M     (M),
          .Factor(squared(Betas[depth], slot - depth))
      ) u_scale (
          .data_i   (higher),
          .product_o(product)
      );

      assign beat = beats[Step];
      assign beats[Step+1] = beat_q;

      always_ff @(posedge clk_i) begin
        beat_q <= beat;
        if (^beat.rank[slot+:2]) beat_q.data <= beat.data ^ product;
        if (rst_i) beat_q.valid <= 1'b0;
      end
    end
  end

endmodule
