// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Writes a block as ckem_mdpc_rotator needs it: its R bits, and then its first Width bits again.
// That takes one word more than the block has.
//
//   valid_i to word_i  the block's words in order; none may come in the cycle after its last
//   base_i             with the first word, its address
//   write_*            to the rotators, a cycle later
module ckem_mdpc_wrap #(
    parameter int R = 4800,
    parameter int Width = 32,
    parameter int AddrWidth = 9
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 valid_i,
    input  logic                 is_first_i,
    input  logic                 is_last_i,
    input  logic [    Width-1:0] word_i,
    input  logic [AddrWidth-1:0] base_i,
    output logic                 write_o,
    output logic [AddrWidth-1:0] write_addr_o,
    output logic [    Width-1:0] write_data_o
);
  localparam int Tail = ckem_mdpc_pkg::tail_bits(R, Width);

  logic [Width-1:0] head_q;
  logic [1:0][Width-1:0] ending;
  logic is_extra_q;

  assign ending = (2 * Width)'({head_q, word_i[Tail-1:0]});

  always_ff @(posedge clk_i) begin
    is_extra_q <= valid_i && is_last_i;
    write_o <= valid_i || is_extra_q;
    write_data_o <= is_extra_q ? ending[1] : is_last_i ? ending[0] : word_i;
    if (valid_i || is_extra_q) write_addr_o <= write_addr_o + 1'b1;
    if (valid_i && is_first_i) {head_q, write_addr_o} <= {word_i, base_i};
    if (rst_i) {is_extra_q, write_o} <= '0;
  end

endmodule
