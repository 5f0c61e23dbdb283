// SPDX-License-Identifier: MIT OR Apache-2.0
//
// One level of the FFT's butterflies, for several pipelines that each carry two elements a cycle.
//
// A pair comes in as (f1, f0), and becomes the values f0 + y*f1 and f0 + (y + b)*f1. The point y is
// linear in the position, so it is a sum of basis vectors and needs no table. Then a delay
// commutator trades the side of the pair for bit Depth - 1 of the time, which pairs the next
// level's f1 and f0. The latency is 2 + floor(2^Depth / 2) cycles with advance_i.
//
// Pipes     A power of two. A position is, from its low bits up: the pipeline, the side, the time.
// Basis     What each bit of a position adds to y at this depth. Bit log2(Pipes) + Depth adds b.
// Start     The cycles from the end of clear_i to the first pair.
module ckem_fft_level #(
    parameter int M = 13,
    parameter int Pipes = 1,
    parameter int Depth = 0,
    parameter logic [M-1:0][M-1:0] Basis = '1,
    parameter int Start = 0
) (
    input  logic                         clk_i,
    input  logic                         clear_i,
    input  logic                         advance_i,
    input  logic [1:0][Pipes-1:0][M-1:0] pairs_i,
    output logic [1:0][Pipes-1:0][M-1:0] pairs_o
);
  localparam int PipeBits = $clog2(Pipes);
  localparam int TimeWidth = M - 1 - PipeBits;

  function automatic logic [M-1:0] point_at(logic [M-1:0] position);
    point_at = '0;
    for (int i = 0; i < M; i++) point_at ^= Basis[i] & {M{position[i]}};
  endfunction

  // The time is that of the next pair, so that the point can come from a register.
  logic [TimeWidth-1:0] time_q;
  logic [M-1:0] point_q;

  always_ff @(posedge clk_i) begin
    if (advance_i) begin
      time_q  <= time_q + 1'b1;
      point_q <= point_at(M'(time_q) >> Depth << PipeBits + Depth + 1);
    end
    if (clear_i) {time_q, point_q} <= {TimeWidth'(1 - Start), M'(0)};
  end

  logic [1:0][Pipes-1:0][M-1:0] values;

  for (genvar pipe = 0; pipe < Pipes; pipe++) begin : gen_butterfly
    localparam logic [M-1:0] Offset = point_at(M'(pipe));

    logic [M-1:0] f0, f1, product, step, product_q, low_q, high_q;

    assign {f0, f1} = {pairs_i[1][pipe], pairs_i[0][pipe]};

    ckem_gf_mul #(.M(M)) u_mul (.a_i(point_q ^ Offset), .b_i(f1), .product_o(product));

    ckem_fft_scale #(.M(M), .Factor(Basis[PipeBits+Depth])) u_scale (.data_i(f1), .product_o(step));

    always_ff @(posedge clk_i) begin
      if (advance_i) {product_q, low_q, high_q} <= {product, f0, f0 ^ step};
    end

    assign {values[1][pipe], values[0][pipe]} = {high_q ^ product_q, low_q ^ product_q};
  end

  if (Depth == 0) begin : gen_last
    always_ff @(posedge clk_i) if (advance_i) pairs_o <= values;
  end else begin : gen_commutator
    logic [Pipes*M-1:0] late, first, second_q;
    logic [1:0] swap_q;

    ckem_fft_delay #(
        .Width (Pipes * M),
        .Cycles(2 ** (Depth - 1))
    ) u_before (
        .clk_i,
        .advance_i,
        .data_i(values[1]),
        .data_o(late)
    );

    ckem_fft_delay #(
        .Width (Pipes * M),
        .Cycles(2 ** (Depth - 1) + 1)
    ) u_after (
        .clk_i,
        .advance_i,
        .data_i(swap_q[1] ? late : values[0]),
        .data_o(first)
    );

    always_ff @(posedge clk_i) begin
      if (advance_i) begin
        swap_q   <= {swap_q[0], time_q[Depth-1]};
        second_q <= swap_q[1] ? values[0] : late;
      end
      if (clear_i) swap_q <= '0;
    end

    assign pairs_o = {second_q, first};
  end

endmodule
