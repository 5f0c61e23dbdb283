// SPDX-License-Identifier: MIT OR Apache-2.0
//
// A Toeplitz matrix over GF(2) times a vector, in every cycle, two cycles late. Bit i of the
// product is the sum of diagonals[Width − 1 + i − j] · vector[j].
//
// Above 16 bits it takes three products of half the width in place of four, as Karatsuba does.
module ckem_mdpc_toeplitz #(
    parameter int Width = 128
) (
    input  logic               clk_i,
    input  logic [2*Width-2:0] diagonals_i,
    input  logic [  Width-1:0] vector_i,
    output logic [  Width-1:0] product_o
);
  if (Width <= 16) begin : gen_plain
    logic [2*Width-2:0] diagonals_q;
    logic [Width-1:0] vector_q, sum;

    always_comb begin
      sum = '0;
      for (int j = 0; j < Width; j++) sum ^= diagonals_q[Width-1-j+:Width] & {Width{vector_q[j]}};
    end

    always_ff @(posedge clk_i) begin
      diagonals_q <= diagonals_i;
      vector_q <= vector_i;
      product_o <= sum;
    end
  end else begin : gen_halves
    localparam int Half = Width / 2;

    // The matrix is (middle, above; below, middle).
    logic [Width-2:0] above, middle, below;
    logic [Half-1:0] low, high;
    logic [2:0][Width-2:0] matrices;
    logic [2:0][Half-1:0] vectors, products;

    assign above = diagonals_i[0+:Width-1];
    assign middle = diagonals_i[Half+:Width-1];
    assign below = diagonals_i[Width+:Width-1];
    assign {high, low} = vector_i;
    assign matrices = {middle, below ^ middle, above ^ middle};
    assign vectors = {low ^ high, low, high};
    assign product_o = products[1:0] ^ {2{products[2]}};

    for (genvar i = 0; i < 3; i++) begin : gen_product
      ckem_mdpc_toeplitz #(
          .Width(Half)
      ) u_half (
          .clk_i,
          .diagonals_i(matrices[i]),
          .vector_i   (vectors[i]),
          .product_o  (products[i])
      );
    end
  end

endmodule
