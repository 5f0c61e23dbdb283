// SPDX-License-Identifier: MIT OR Apache-2.0
//
// N bits: first the received word, and then the error. They go in and out in order, sixteen at a
// time for the streams and one at a time for ckem_sweep.
//
//   start_i     a pulse for every job, which goes back to the first bit
//   in_*        the next sixteen bits
//   root_*      the next bit; zeros fill the last sixteen
//   roots_o     the ones among those bits, since the last job that had any began
//   ask_bit_i   gives `bit_o` four cycles later
//   ask_i       gives `out_*` four cycles later, as zeros if `hides_i`
module ckem_word_buffer
  import ckem_program_pkg::index_t;
#(
    parameter int N = 8192
) (
    input  logic          clk_i,
    input  logic          rst_i,
    input  logic          start_i,
    input  logic          in_valid_i,
    input  logic   [15:0] in_data_i,
    input  logic          root_valid_i,
    input  logic          root_i,
    output index_t        roots_o,
    input  logic          ask_bit_i,
    output logic          bit_o,
    input  logic          ask_i,
    input  logic          hides_i,
    output logic          out_valid_o,
    output logic   [15:0] out_data_o
);
  localparam int AddrWidth = N > 32 ? $clog2(N) - 4 : 1;
  typedef logic [AddrWidth+3:0] place_t;

  place_t written_q, read_q;
  logic write_q, is_fresh_q;
  logic [AddrWidth-1:0] write_addr_q, read_addr_q;
  logic [15:0] write_data_q, stored;
  logic [2:0][3:0] bit_q;
  logic [2:0] asked_q;

  always_ff @(posedge clk_i) begin
    write_q <= in_valid_i || root_valid_i;
    write_addr_q <= written_q[4+:AddrWidth];
    write_data_q <= in_data_i;
    if (in_valid_i) written_q <= written_q + place_t'(16);
    if (root_valid_i) begin
      written_q <= written_q + 1'b1;
      write_data_q <= (written_q[3:0] == 0 ? '0 : write_data_q) | 16'(root_i) << written_q[3:0];
      roots_o <= (is_fresh_q ? '0 : roots_o) + index_t'(root_i);
      is_fresh_q <= 1'b0;
    end

    if (ask_i || ask_bit_i) read_q <= read_q + (ask_i ? place_t'(16) : place_t'(1));
    {read_addr_q, bit_q[0]} <= read_q;
    bit_q[2:1] <= bit_q[1:0];
    bit_o <= stored[bit_q[2]];
    out_data_o <= hides_i ? '0 : stored;
    {out_valid_o, asked_q} <= rst_i ? '0 : {asked_q, ask_i};

    if (start_i) {written_q, read_q, is_fresh_q} <= {{2{place_t'(0)}}, 1'b1};
  end

  ckem_ram #(
      .Width(16),
      .Depth(1 << AddrWidth)
  ) u_bits (
      .clk_i,
      .write_i     (write_q),
      .write_addr_i(write_addr_q),
      .write_data_i(write_data_q),
      .read_addr_i (read_addr_q),
      .read_data_o (stored)
  );

endmodule
