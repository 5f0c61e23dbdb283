// SPDX-License-Identifier: MIT OR Apache-2.0
//
// An AXI4-Lite subordinate for sixteen 32-bit registers. It answers every access with OKAY,
// whatever the core is doing. No output depends on an input within a cycle.
//
//   write_o       a pulse, with the register's address and data; bytes without a strobe are zero,
//                 and a write that lacks the lowest strobe gives no pulse
//   read_addr_o   the register whose value `read_data_i` must be; reading has no side effect
module ckem_axi_lite (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [ 5:0] s_axi_awaddr,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [ 5:0] s_axi_araddr,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,
    output logic        write_o,
    output logic [ 5:0] write_addr_o,
    output logic [31:0] write_data_o,
    output logic [ 5:0] read_addr_o,
    input  logic [31:0] read_data_i
);
  localparam logic [1:0] Okay = 2'b00;
  localparam logic [5:0] WordAligned = 6'b111100;

  // A write's address and data are taken together, once both are on offer.
  assign s_axi_wready = s_axi_awready;
  assign s_axi_bresp = Okay;

  always_ff @(posedge clk_i) begin
    s_axi_awready <= s_axi_awvalid && s_axi_wvalid && !s_axi_awready && !s_axi_bvalid;
    s_axi_bvalid  <= s_axi_awready || (s_axi_bvalid && !s_axi_bready);
    write_o       <= s_axi_awready && s_axi_wstrb[0];
    if (s_axi_awready) begin
      write_addr_o <= s_axi_awaddr & WordAligned;
      for (int i = 0; i < 4; i++) write_data_o[8*i+:8] <= s_axi_wdata[8*i+:8] & {8{s_axi_wstrb[i]}};
    end
    if (rst_i) {s_axi_awready, s_axi_bvalid, write_o} <= '0;
  end

  assign s_axi_arready = !s_axi_rvalid;
  assign s_axi_rresp = Okay;
  assign read_addr_o = s_axi_araddr & WordAligned;

  always_ff @(posedge clk_i) begin
    s_axi_rvalid <= s_axi_rvalid ? !s_axi_rready : s_axi_arvalid;
    if (s_axi_arready && s_axi_arvalid) s_axi_rdata <= read_data_i;
    if (rst_i) s_axi_rvalid <= 1'b0;
  end

endmodule
