// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The one memory of every core: a write port and a read port on one clock, for the tools to infer.
// To use a vendor's or a foundry's macro, replace this module.
//
// Data come two cycles after their address, through an output register, because block RAM is slow
// to give them. Reading a word in the cycle in which it is written gives something undefined, which
// must not be used; simulation gives its complement, so that such a use fails the benches.
module ckem_ram #(
    parameter int Width = 8,
    parameter int Depth = 256,
    localparam int AddrWidth = Depth > 1 ? $clog2(Depth) : 1
) (
    input  logic                 clk_i,
    input  logic                 write_i,
    input  logic [AddrWidth-1:0] write_addr_i,
    input  logic [    Width-1:0] write_data_i,
    input  logic [AddrWidth-1:0] read_addr_i,
    output logic [    Width-1:0] read_data_o
);
  (* no_rw_check *) logic [Width-1:0] words[Depth];
  logic [Width-1:0] read_q;

  always_ff @(posedge clk_i) begin
    if (write_i) words[write_addr_i] <= write_data_i;
    read_q <= words[read_addr_i];
`ifdef VERILATOR
    if (write_i && write_addr_i == read_addr_i) read_q <= ~words[read_addr_i];
`endif
    read_data_o <= read_q;
  end

endmodule
