// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Sends a frame of the protocol on a line.
//
//   valid_i, ready_o     a frame's code, number and length; ready again once its last byte starts
//   index_o, payload_i   the byte of the payload that is wanted, which may take 8 cycles to come
module ckem_frame_tx #(
    parameter int ClocksPerBit = 868,
    parameter int MaxPayload = 1024,
    localparam int IndexWidth = $clog2(MaxPayload)
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  valid_i,
    output logic                  ready_o,
    input  logic [           7:0] code_i,
    input  logic [          15:0] number_i,
    input  logic [  IndexWidth:0] length_i,
    output logic [IndexWidth-1:0] index_o,
    input  logic [           7:0] payload_i,
    output logic                  tx_o
);
  import ckem_serial_pkg::*;

  typedef enum logic [2:0] {
    Idle,
    Open,
    Header,
    Payload,
    Checksum,
    Close
  } state_e;

  state_e state_q;
  logic [23:0] header_q;
  logic [31:0] crc_q;
  logic [IndexWidth:0] left_q;
  logic [1:0] part_q;
  logic [7:0] byte_q, line_data;
  logic is_special_q, escaping_q, line_ready;

  assign ready_o = state_q == Idle;

  // These follow the state within two cycles, long before the line is ready again.
  always_ff @(posedge clk_i) begin
    byte_q <= state_q == Payload ? payload_i : state_q == Checksum ? ~crc_q[7:0] : header_q[7:0];
    is_special_q <= byte_q == SlipEnd || byte_q == SlipEscape;
  end

  always_comb begin
    if (state_q == Open || state_q == Close) line_data = SlipEnd;
    else if (escaping_q) line_data = byte_q == SlipEnd ? SlipEscapedEnd : SlipEscapedEscape;
    else line_data = is_special_q ? SlipEscape : byte_q;
  end

  always_ff @(posedge clk_i) begin
    if (state_q == Idle) begin
      {index_o, part_q, escaping_q} <= '0;
      crc_q <= '1;
      header_q <= {number_i, code_i};
      left_q <= length_i;
      if (valid_i) state_q <= Open;
    end else if (line_ready) begin
      if (state_q == Open || state_q == Close) begin
        state_q <= state_q == Open ? Header : Idle;
      end else if (is_special_q && !escaping_q) begin
        escaping_q <= 1'b1;
      end else begin
        escaping_q <= 1'b0;
        crc_q <= state_q == Checksum ? crc_q >> 8 : crc32(crc_q, byte_q);
        header_q <= header_q >> 8;
        if (state_q == Payload) begin
          index_o <= index_o + 1'b1;
          left_q  <= left_q - 1'b1;
          if (left_q == 1) state_q <= Checksum;
        end else if (state_q == Header && part_q == 2) begin
          part_q  <= '0;
          state_q <= left_q == 0 ? Checksum : Payload;
        end else begin
          part_q <= part_q + 1'b1;
          if (part_q == 3) state_q <= Close;
        end
      end
    end
    if (rst_i) state_q <= Idle;
  end

  ckem_uart_tx #(
      .ClocksPerBit(ClocksPerBit)
  ) u_uart (
      .clk_i,
      .rst_i,
      .valid_i(state_q != Idle),
      .ready_o(line_ready),
      .data_i (line_data),
      .tx_o
  );

endmodule
