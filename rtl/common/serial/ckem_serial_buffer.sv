// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Holds a payload until its frame proves sound, and then gives it as a stream, a byte in three
// cycles. It must be written only while it is empty.
//
//   commit_i, length_i  a pulse offers the first so many bytes, which are at least one
module ckem_serial_buffer #(
    parameter int MaxPayload = 1024,
    localparam int IndexWidth = $clog2(MaxPayload)
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  write_i,
    input  logic [IndexWidth-1:0] index_i,
    input  logic [           7:0] data_i,
    input  logic                  commit_i,
    input  logic [  IndexWidth:0] length_i,
    output logic                  empty_o,
    output logic                  valid_o,
    input  logic                  ready_i,
    output logic [           7:0] data_o
);
  logic [IndexWidth-1:0] index_q, last_q;
  logic reading_q;

  always_ff @(posedge clk_i) begin
    {valid_o, reading_q} <= {reading_q, !empty_o};
    if (valid_o && ready_i) begin
      {valid_o, reading_q} <= '0;
      index_q <= index_q + 1'b1;
      empty_o <= index_q == last_q;
    end
    if (commit_i) begin
      {index_q, empty_o} <= '0;
      last_q <= IndexWidth'(length_i - 1'b1);
    end
    if (rst_i) begin
      {valid_o, reading_q, index_q, last_q} <= '0;
      empty_o <= 1'b1;
    end
  end

  ckem_ram #(
      .Depth(MaxPayload)
  ) u_ram (
      .clk_i,
      .write_i,
      .write_addr_i(index_i),
      .write_data_i(data_i),
      .read_addr_i (index_q),
      .read_data_o (data_o)
  );

endmodule
