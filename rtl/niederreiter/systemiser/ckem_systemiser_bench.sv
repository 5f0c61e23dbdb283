// SPDX-License-Identifier: MIT OR Apache-2.0
//
// In 0: a strip's rows, with bit 127 set in a matrix's first strip. Out 0: its verdict. Out 1: its
// rows as the systemiser left them.
module ckem_systemiser_bench #(
    parameter int Rows  = 37,
    parameter int Width = 15,
    parameter int Panel = 5
) (
    `include "ckem_bench_ports.svh"
);
  localparam int AddrWidth = $clog2(Rows);

  enum logic [1:0] {Load, Start, Reduce, Unload} state_q;
  logic [AddrWidth-1:0] row_q, read_addr, read_addr_q, write_addr, write_addr_q;
  logic [Width-1:0] read_data, write_data, write_data_q;
  logic [2:0] settled_q;
  logic first_q, strip_ready, write, write_q, loads, unloads;

  assign in_ready_o[0] = state_q == Load;
  assign out_valid_o[1] = state_q == Unload && settled_q[2];
  assign out_data_o[1][Width-1:0] = read_data;
  assign loads = in_valid_i[0] && in_ready_o[0];
  assign unloads = out_valid_o[1] && out_ready_i[1];

  always_ff @(posedge clk_i) begin
    write_q <= write || loads;
    write_addr_q <= write ? write_addr : row_q;
    write_data_q <= write ? write_data : in_data_i[0][Width-1:0];
    read_addr_q <= state_q == Unload ? row_q : read_addr;
    settled_q <= state_q == Unload && !unloads ? {settled_q[1:0], 1'b1} : '0;
    if (loads) first_q <= in_data_i[0][127];
    if (loads || unloads) begin
      row_q <= row_q + 1'b1;
      if (row_q == AddrWidth'(Rows - 1)) begin
        row_q   <= '0;
        state_q <= loads ? Start : Load;
      end
    end
    if (state_q == Start && strip_ready) state_q <= Reduce;
    if (out_valid_o[0] && out_ready_i[0]) state_q <= Unload;
    if (rst_i) begin
      state_q <= Load;
      row_q   <= '0;
    end
  end

  ckem_ram #(
      .Width(Width),
      .Depth(Rows)
  ) u_strip (
      .clk_i,
      .write_i     (write_q),
      .write_addr_i(write_addr_q),
      .write_data_i(write_data_q),
      .read_addr_i (read_addr_q),
      .read_data_o (read_data)
  );

  ckem_systemiser #(
      .Rows     (Rows),
      .Width    (Width),
      .Panel    (Panel),
      .AddrWidth(AddrWidth)
  ) u_systemiser (
      .clk_i,
      .rst_i,
      .strip_valid_i  (state_q == Start),
      .strip_ready_o  (strip_ready),
      .strip_first_i  (first_q),
      .strip_addr_i   ('0),
      .verdict_valid_o(out_valid_o[0]),
      .verdict_ready_i(out_ready_i[0]),
      .verdict_data_o (out_data_o[0][0]),
      .read_addr_o    (read_addr),
      .read_data_i    (read_data),
      .write_o        (write),
      .write_addr_o   (write_addr),
      .write_data_o   (write_data)
  );

endmodule
