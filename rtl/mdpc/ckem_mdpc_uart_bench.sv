// SPDX-License-Identifier: MIT OR Apache-2.0
//
// In 0: the level of the core's receiving line for one cycle; it is high without a beat. Out 0: a
// beat in each cycle in which its sending line is low.
module ckem_mdpc_uart_bench #(
    parameter int R = 4800,
    parameter int W = 90,
    parameter int T = 84,
    parameter int Preset = ckem_preset_pkg::Area,
    parameter int HasEncoder = 1,
    parameter int HasDecoder = 1,
    parameter int EncoderWidth = 128,
    parameter int Width = 32,
    parameter int Lanes = 0,
    parameter int Passes = 0,
    parameter int Slope = 0,
    parameter int Intercept = 0,
    parameter int Floor = 0,
    parameter int ClocksPerBit = 8,
    parameter int MaxPayload = 64
) (
    `include "ckem_bench_ports.svh"
);
  logic tx, unused_busy;

  assign in_ready_o[0]  = 1'b1;
  assign out_valid_o[0] = !tx;

  ckem_mdpc_uart #(
      .R           (R),
      .W           (W),
      .T           (T),
      .Preset      (Preset),
      .HasEncoder  (HasEncoder),
      .HasDecoder  (HasDecoder),
      .EncoderWidth(EncoderWidth),
      .Width       (Width),
      .Lanes       (Lanes),
      .Passes      (Passes),
      .Slope       (Slope),
      .Intercept   (Intercept),
      .Floor       (Floor),
      .ClocksPerBit(ClocksPerBit),
      .MaxPayload  (MaxPayload)
  ) u_core (
      .clk_i,
      .rst_i,
      .rx_i  (!in_valid_i[0] || in_data_i[0][0]),
      .tx_o  (tx),
      .busy_o(unused_busy)
  );

endmodule
